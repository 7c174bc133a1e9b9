/** @file
 * `asm` wants every one of a wgmma's registers named, twice. Define WGMMA_N first.
 */
#pragma once

/** 8 and 32 of the array `d`, from `i` on, as operands. */
#define SUMS_8(i)                                                                                  \
  "+r"(d[i]), "+r"(d[(i) + 1]), "+r"(d[(i) + 2]), "+r"(d[(i) + 3]), "+r"(d[(i) + 4]),              \
      "+r"(d[(i) + 5]), "+r"(d[(i) + 6]), "+r"(d[(i) + 7])
#define SUMS_32(i) SUMS_8(i), SUMS_8((i) + 8), SUMS_8((i) + 16), SUMS_8((i) + 24)

/** The numbers by which the instruction's text refers to them. */
#define FIRST_64                                                                                   \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, "     \
  "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "                                   \
  "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "               \
  "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define FIRST_128                                                                                  \
  FIRST_64 ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, "    \
           "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, "      \
           "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, "      \
           "%110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, "  \
           "%124, %125, %126, %127"

#if WGMMA_N == 256
#define WGMMA_SHAPE "m64n256"
#define ALL_SUMS SUMS_32(0), SUMS_32(32), SUMS_32(64), SUMS_32(96)
#define SUMS_AND_TILES "{" FIRST_128 "}, %128, %129"
#define ACCUMULATE_FLAG "%130"
#elif WGMMA_N == 128
#define WGMMA_SHAPE "m64n128"
#define ALL_SUMS SUMS_32(0), SUMS_32(32)
#define SUMS_AND_TILES "{" FIRST_64 "}, %64, %65"
#define ACCUMULATE_FLAG "%66"
#else
#error "WGMMA_N must be 128 or 256"
#endif
