/** @file
 * Chapter 7's idea with one buffer: the next tiles wait in registers, as cargo.
 *
 * Include a multiplier first: Tiles, outer_product() and MULTIPLY_K.
 */
#pragma once

#ifndef PREFETCH
#define PREFETCH true ///< Whether the next tiles are fetched before these are multiplied.
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#define UNROLL_AFTER_TURING KEEP_ROLLED
#else
#define UNROLL_AFTER_TURING UNROLL ///< Unrolled on Turing, it would run out of registers.
#endif

// [prefetch]
/** Adds up all of K for the tile of D at `origin`. The ragged end goes first, as in chapter 7. */
DEVICE_INLINE void multiply_prefetched(Sums *sums, Tiles *tiles, const Gemm *problem,
                                       Coord origin) {
  if (problem->k == 0) {
    return;
  }
  const Route route = plan_route(problem, origin);
  int32_t k = (problem->k - 1) / TILE_K * TILE_K;
  Cargo cargo = fetch_tiles(&route, k, problem->k - k);

  KEEP_ROLLED
  while (k >= 0) {
    deliver_tiles(tiles, &cargo);
    __syncthreads();
    k -= TILE_K;
    if (PREFETCH && k >= 0) {
      cargo = fetch_tiles(&route, k, TILE_K); // not used until the next turn
    }
    UNROLL_AFTER_TURING
    for (int i = 0; i < TILE_K; i += MULTIPLY_K) {
      outer_product(sums, tiles, i);
    }
    __syncthreads();
    if (!PREFETCH && k >= 0) {
      cargo = fetch_tiles(&route, k, TILE_K);
    }
  }
}
// [prefetch]
