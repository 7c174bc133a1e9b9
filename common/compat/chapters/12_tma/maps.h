/** @file
 * Layer 12, on the host: describing A, B and D to the copy engine.
 */
#pragma once

#include "chapters/12_tma/box_store.h"

// [maps]
/** Encodes the maps that the problem will use. A box of B has `b_box_rows` of its columns. */
static inline bool map_problem(MappedGemm *mapped, const Gemm *problem, int32_t b_box_rows) {
  const int32_t size = out_bytes(problem->out_type);
  const int64_t d_pitch = (int64_t)problem->ldc * size;
  const BoxedMatrix a = {problem->a, problem->lda, 1, problem->m, problem->k, TILE_M};
  const BoxedMatrix b = {problem->b, problem->ldb, 1, problem->n, problem->k, b_box_rows};
  const BoxedMatrix d = {problem->d, d_pitch, size, problem->m, problem->n, STRIP_ROWS};

  // An empty matrix has no map, and the kernel will ask for no box of it.
  const bool runs = problem->m > 0 && problem->n > 0;
  const bool loads = runs && problem->k > 0;
  const bool stores = runs && store_path(problem) != IN_SLABS;
  mapped->problem = *problem;
  return (!loads || (encode_tensor_map(&mapped->a, a) && encode_tensor_map(&mapped->b, b))) &&
         (!stores || encode_tensor_map(&mapped->d, d));
}
// [maps]
