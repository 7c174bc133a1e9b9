// Correct kernels of two warps, whose counts tests/counts_test.sh works out by hand. They need A to
// have 64 rows of 64 bytes.
#include "chapters/02_fragments/fragment.h"
#include "tests/hazards/scenes.h"

void plain_product(Gemm problem) {
  for (int32_t i = (int32_t)threadIdx.x; i < problem.m * problem.n; i += THREADS) {
    int32_t sum = 0;
    for (int32_t k = 0; k < problem.k; ++k) {
      sum +=
          problem.a[i / problem.n * problem.lda + k] * problem.b[i % problem.n * problem.ldb + k];
    }
    ((int32_t *)problem.d)[i / problem.n * problem.ldc + i % problem.n] = sum;
  }
}

// Each lane loads on one iteration in four, so counting its visits would merge all four.
static __global__ void staggered_lanes(const Gemm problem) {
  int32_t sum = 0;
  for (int32_t iteration = 0; iteration < 8; ++iteration) {
    if (lane_index() % 4 != iteration % 4) {
      continue;
    }
    sum += problem.a[iteration * 32 + lane_index()]; // staggered_lanes
  }
}

// Lanes leave the inner loop at different times, and are together again after it.
static __global__ void uneven_loops(const Gemm problem) {
  int32_t sum = 0;
  for (int32_t outer = 0; outer < 3; ++outer) {
    int32_t inner = 0;
    while (true) {
      sum += problem.a[lane_index()]; // uneven_loops inside
      if (++inner > lane_index() % 4) {
        break;
      }
    }
    sum += problem.a[lane_index()]; // uneven_loops after
  }
}

// Loops in which two jumps go back to the same place.
static __global__ void odd_loops(const Gemm problem) {
  int32_t sum = 0;
  for (int32_t iteration = 0; iteration < problem.k / 16 || iteration < problem.k / 8;
       ++iteration) {
    sum += problem.a[lane_index()]; // odd_loops or
  }
  int32_t outer = 0;
  int32_t inner = 0;
  do {
    do {
      sum += problem.a[lane_index()]; // odd_loops inner
    } while (++inner <= lane_index() % 4);
    sum += problem.a[lane_index()]; // odd_loops outer
    inner = 0;
  } while (++outer < 3);
}

BULKY_INLINE int32_t fetch(const int8_t *from) {
  return from[min(lane_index(), 31)]; // two_callers
}

// Both sides of a branch call one function, which the warp then runs twice.
static __global__ void two_callers(const Gemm problem) {
  for (int32_t iteration = 0; iteration < 3; ++iteration) {
    if (lane_index() < 16) {
      fetch(problem.a);
    } else {
      fetch(problem.a + 32);
    }
  }
}

static __global__ void strides(NO_PROBLEM) {
  __shared__ int32_t tile[THREADS][32];
  __shared__ int32_t padded[THREADS][33];
  tile[threadIdx.x][0] = 0;                          // strides column
  padded[threadIdx.x][0] = 0;                        // strides padded
  tile[threadIdx.x / 16][lane_index() % 16 + 1] = 0; // strides halves
  __syncthreads();
  padded[threadIdx.x][0] += tile[0][0]; // strides update
}

// A struct that is aligned only as its words are, is loaded from A a word at a time.
static __global__ void structs(const Gemm problem) {
  __shared__ ByteFragment loose[THREADS];
  __shared__ uint4 aligned[THREADS];
  loose[threadIdx.x] = ((const ByteFragment *)problem.a)[threadIdx.x];    // structs loose
  aligned[threadIdx.x] = make_uint4(loose[threadIdx.x].word[0], 0, 0, 0); // structs aligned
  (void)aligned;
}

const Scene patterns[] = {
    {"staggered_lanes", staggered_lanes},
    {"uneven_loops", uneven_loops},
    {"two_callers", two_callers},
    {"odd_loops", odd_loops},
    {"strides", strides},
    {"structs", structs},
    {NULL, NULL},
};
