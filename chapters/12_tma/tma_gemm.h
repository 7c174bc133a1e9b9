/** @file
 * Layer 12, the parameters: a problem, with the tensor maps that describe it to the TMA.
 */
#pragma once

#include "common/gemm.h"
#include "common/isa/tensor_map.h"
#include "common/launch.h"

// [parameters]
/** A kernel takes it as `__grid_constant__`, so that the TMA can read the maps where they lie. */
typedef struct {
  TensorMap a, b, d;
  Gemm problem;
} TmaGemm;

DEFINE_LAUNCHER(launch_with_tma, TmaGemm)
// [parameters]

// [maps]
/** Encodes the maps, for boxes of so many rows. With no rows for D, it gets none. */
static inline bool encode_maps(TmaGemm *tma, const Gemm *problem, int32_t a_rows, int32_t b_rows,
                               int32_t d_rows) {
  const int32_t size = out_bytes(problem->out_type);
  const int64_t d_pitch = (int64_t)problem->ldc * size;
  const BoxedMatrix a = {problem->a, problem->lda, 1, problem->m, problem->k, a_rows};
  const BoxedMatrix b = {problem->b, problem->ldb, 1, problem->n, problem->k, b_rows};
  const BoxedMatrix d = {problem->d, d_pitch, size, problem->m, problem->n, d_rows};

  // An empty matrix has no map, and the kernel will ask for no box of it.
  const bool runs = problem->m > 0 && problem->n > 0;
  const bool loads = runs && problem->k > 0;
  const bool stores = runs && d_rows > 0;
  tma->problem = *problem;
  return (!loads || (encode_tensor_map(&tma->a, a) && encode_tensor_map(&tma->b, b))) &&
         (!stores || encode_tensor_map(&tma->d, d));
}
// [maps]
