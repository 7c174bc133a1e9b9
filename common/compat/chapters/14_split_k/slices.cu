/** @file
 * Layer 14, split K. See slices.h.
 */
#include "chapters/14_split_k/slices.h"

#include "chapters/06_epilogue/output.h"

enum { THREADS = 128, AT_ONCE = 8 /**< Slices whose loads are under way together. */ };

/** Partial sums are kept in whole quads, so that every access to them is wide. */
HOST_DEVICE_INLINE Coord quad_grid(const Gemm *problem) {
  return tile_grid(problem, coord2(1, FRAGMENT_WORDS));
}

static int32_t slice_count(const Gemm *problem, int32_t slice_k) {
  return (problem->k - 1) / slice_k + 1;
}

EXPORTED size_t bytes_of_slices(const Gemm *problem, int32_t slice_k) {
  return (size_t)(coord_count(quad_grid(problem)) * slice_count(problem, slice_k) * FRAGMENT_BYTES);
}

// [finish]
/** A thread adds up one quad of every slice. Only then comes the epilogue, and only once. */
static __global__ void finish(const Stack stack) {
  const Gemm *problem = &stack.problem;
  const int64_t quads = coord_count(quad_grid(problem));
  const uint32_t quad = blockIdx.x * THREADS + threadIdx.x;
  if (quad >= quads) {
    return;
  }
  IntFragment total = ints_fill(0);
  for (int32_t first = 0; first < stack.spacing.count; first += AT_ONCE) {
    const int8_t *from =
        (const int8_t *)problem->workspace + (first * quads + quad) * FRAGMENT_BYTES;
    IntFragment parts[AT_ONCE];
    UNROLL
    for (int i = 0; i < AT_ONCE; ++i) {
      const int32_t last = stack.spacing.count - 1 - first;
      parts[i] = load_fragment(GLOBAL, 16, from + min(i, last) * quads * FRAGMENT_BYTES).ints;
    }
    UNROLL
    for (int i = 0; i < AT_ONCE; ++i) {
      total = first + i < stack.spacing.count ? ints_add(total, parts[i]) : total;
    }
  }
  const Coord place = coord_from_index(quad, quad_grid(problem));
  const LinearScaling scaling = linear_scaling(problem);
  finish_quad(problem, &scaling, coord_mul(place, coord2(1, FRAGMENT_WORDS)), total);
}
// [finish]

// [split]
EXPORTED bool launch_in_slices(const Kernel *kernel, const Gemm *problem, int32_t slice_k) {
  const int64_t quads = coord_count(quad_grid(problem));
  const Spacing spacing = {
      .count = slice_count(problem, slice_k), .slice_k = slice_k, .d = quads * FRAGMENT_WORDS};
  const Gemm plain_sums = {.m = problem->m,
                           .n = problem->n,
                           .k = problem->k,
                           .a = problem->a,
                           .b = problem->b,
                           .d = problem->workspace,
                           .lda = problem->lda,
                           .ldb = problem->ldb,
                           .ldc = quad_grid(problem).at[COL] * FRAGMENT_WORDS,
                           .alpha = 1};
  const Stack slices = {plain_sums, spacing, {false}};
  const Stack whole = {*problem, spacing, {false}};
  return kernel->launch_stack(&slices) &&
         launch_stacked(finish, (quads + THREADS - 1) / THREADS, THREADS, &whole);
}
// [split]
