// nvcuda::wmma, on f16, bf16, tf32 and bytes. common/sim/fragments.h does the work.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#include "common/sim/fragments.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  static constexpr bool is_tf32 = std::is_same_v<T, precision::tf32>;
  static constexpr bool is_accumulator = std::is_same_v<Use, accumulator>;
  static constexpr int rows = std::is_same_v<Use, matrix_b> ? K : M;
  static constexpr int cols = std::is_same_v<Use, matrix_a> ? K : N;
  typedef std::conditional_t<is_tf32, float, T> element_type, storage_element_type;
  static_assert(M * N == 256 && M >= 8 && N >= 8 && sizeof(element_type) <= 4 &&
                    (is_accumulator || K == (is_tf32 ? 8 : 16)),
                "the simulator's wmma has 16x16x16, 32x8x16 and 8x32x16, and 16x16x8 for tf32");
  static_assert(is_accumulator == std::is_void_v<Layout>,
                "matrix_a and matrix_b need a layout, and an accumulator has none");

  // On a GPU an f16 operand has 16 whatever its shape, some of them twice over.
  static constexpr int num_elements =
      std::is_same_v<T, half> && !is_accumulator ? 16 : rows * cols / 32;
  static constexpr int num_storage_elements = num_elements;
  alignas(4) element_type x[num_elements];

  SIM_INLINE SimFragment described(bool is_col_major = std::is_same_v<Layout, col_major>) const {
    return {(void *)x,   SimScalar<element_type>::number, sizeof *x, rows, cols, is_accumulator,
            is_col_major};
  }
};

template <class Fragment>
SIM_INLINE void fill_fragment(Fragment &filled, typename Fragment::element_type value) {
  for (int i = 0; i < Fragment::num_elements; ++i) {
    filled.x[i] = value;
  }
}

template <class Fragment>
SIM_INLINE void load_matrix_sync(Fragment &to, const typename Fragment::element_type *from,
                                 unsigned stride) {
  static_assert(!Fragment::is_accumulator, "an accumulator needs mem_row_major or mem_col_major");
  const SimFragment described = to.described();
  fill_fragment(to, 0); // those that it has twice over
  sim_load_fragment(&described, from, stride);
}

template <int M, int N, int K, class T>
SIM_INLINE void load_matrix_sync(fragment<accumulator, M, N, K, T> &to, const T *from,
                                 unsigned stride, layout_t layout) {
  const SimFragment described = to.described(layout == mem_col_major);
  sim_load_fragment(&described, from, stride);
}

template <int M, int N, int K, class T>
SIM_INLINE void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &from,
                                  unsigned stride, layout_t layout) {
  const SimFragment described = from.described(layout == mem_col_major);
  sim_store_fragment(&described, to, stride);
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
SIM_INLINE void mma_sync(fragment<accumulator, M, N, K, D> &d,
                         const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                         const fragment<accumulator, M, N, K, C> &c, bool saturate = false) {
  const SimFragment all[] = {d.described(), a.described(), b.described(), c.described()};
  sim_multiply_fragments(&all[0], &all[1], &all[2], &all[3], saturate);
}

// Ties go away from zero.
SIM_INLINE float __float_to_tf32(float value) {
  return __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1FFFU);
}

} // namespace nvcuda::wmma
