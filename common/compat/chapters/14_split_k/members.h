/** @file
 * Layer 14, the stack: a third coordinate for the grid, which says which problem a block works on.
 */
#pragma once

#include "chapters/01_coords/grid.h"
#include "common/stack.h"

/** The bytes in `count` elements of C or D. */
HOST_DEVICE_INLINE int64_t output_bytes(const Gemm *problem, int64_t count) {
  return problem->out_type == OUT_S8 ? count : 4 * count;
}

// [member]
/** One member of a stack, as a problem of its own. */
HOST_DEVICE_INLINE Gemm member_of(const Gemm *first, const Spacing *spacing, int32_t number) {
  const int32_t k = number * spacing->slice_k;
  const int64_t d_bytes = output_bytes(first, number * spacing->d);
  Gemm member = *first;
  member.k = spacing->slice_k > 0 ? min(spacing->slice_k, first->k - k) : first->k;
  member.a += number * spacing->a + k;
  member.b += number * spacing->b + k;
  member.d = (int8_t *)first->d + d_bytes;
  member.c = first->c ? (const int8_t *)first->c + d_bytes : NULL;
  return member;
}
// [member]

// [assignment]
/** What one block is to do. */
typedef struct {
  int32_t member;
  Coord origin; ///< Of its tile, in that member's D.
} Assignment;

/** Blocks count down each column of tiles, then across, and then through the members. */
DEVICE_INLINE Assignment assignment_of_block(const Gemm *first, Coord tile) {
  const Coord grid = tile_grid(first, tile);
  const uint32_t tiles = (uint32_t)coord_count(grid);
  const Coord turned = coord_from_index(blockIdx.x % tiles, coord2(grid.at[COL], grid.at[ROW]));
  return (Assignment){(int32_t)(blockIdx.x / tiles),
                      coord_mul(coord2(turned.at[COL], turned.at[ROW]), tile)};
}

/** A block for each tile of each member. */
static inline int64_t block_count(const Stack *stack, Coord tile) {
  return coord_count(tile_grid(&stack->problem, tile)) * stack->spacing.count;
}
// [assignment]
