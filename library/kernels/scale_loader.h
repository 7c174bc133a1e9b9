/** @file
 * The third producer, a whole warp, which brings each stage its scales.
 *
 * Include stage_loader.h first.
 */
#pragma once

#include "common/isa/small_copies.h"

// [load]
/** As load_steps(), for a tile's scales. Past A's edge it loads none, and past B's, the last. */
static __device__ __forceinline__ void load_scales(RingPosition *at, const Batch *batch, Tile tile,
                                                   int32_t steps, int32_t k, int32_t stride) {
  const QuantizedLayer *layer = &batch->layer;
  const int32_t m = batch->problem.m;
  const int32_t n = batch->problem.n;
  const int32_t lane = lane_index();
#pragma unroll 1
  for (; !layer->a_scales && steps > 0; --steps, step_along(at)) {
    acquire_stage(at, 0);
  }
  if (steps == 0) {
    return;
  }
  const int32_t rows = min(m - tile.row, TILE_M) - lane; // from this lane's first on
  const int64_t blocks = (batch->problem.k + SCALE_BLOCK - 1) / SCALE_BLOCK;
  const int64_t a_entry = batch->spacing.a > 0 ? tile.entry : 0;
  const int64_t b_entry = batch->spacing.b > 0 ? tile.entry : 0;
  const int32_t col = min(tile.col + lane * STRIP_COLS, n - 1);
  const int64_t b_row = b_entry * ((n + SCALE_BLOCK - 1) / SCALE_BLOCK) + col / SCALE_BLOCK;
  const float *of_a = layer->a_scales + (a_entry * blocks + k / SCALE_BLOCK) * m + tile.row + lane;
  const float *of_b = layer->b_scales + b_row * blocks + k / SCALE_BLOCK;
  const int64_t direction = stride > 0 ? 1 : -1;
#pragma unroll 1
  for (; steps > 0; --steps, step_along(at), of_a += direction * m, of_b += direction) {
    StageScales *scales = &at->barriers->scales;
    mbarrier_wait(&at->barriers->empty, at->lap - 1);
#pragma unroll
    for (int32_t top = 0; top < TILE_M; top += WARP_THREADS) {
      if (top < rows) {
        cp_async_float(&scales->of_row[lane] + top, of_a + top);
      } else if (top + lane < TILE_M) {
        promise_unused(&scales->of_row[top + lane], sizeof(float));
      }
    }
    if (lane < TILE_N / STRIP_COLS) {
      cp_async_float(&scales->of_strip[lane], of_b);
    }
    arrive_after_copies(&at->barriers->full);
  }
}
// [load]
