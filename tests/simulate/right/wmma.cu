// One warp computes c = 2ab + c on tensor cores, in several types, shapes and layouts.
#include "../check.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda;
using wmma::col_major;
using wmma::row_major;

// Every matrix sits in a square of this side, which aligns its rows to 32 bytes in any type.
constexpr int SIDE = 32, CELLS = SIDE * SIDE;

template <int M, int N, int K, typename Operand, typename LayoutA, typename LayoutB, typename In,
          typename Out>
__global__ void multiply(const In *a, const In *b, Out *c, wmma::layout_t layout_c, bool staged) {
  __shared__ __align__(32) In a_tile[CELLS];
  __shared__ __align__(32) In b_tile[CELLS];
  if (staged) {
    for (int i = threadIdx.x; i < CELLS; i += 32) {
      a_tile[i] = a[i];
      b_tile[i] = b[i];
    }
    __syncthreads();
    a = a_tile;
    b = b_tile;
  }

  wmma::fragment<wmma::matrix_a, M, N, K, Operand, LayoutA> a_part;
  wmma::fragment<wmma::matrix_b, M, N, K, Operand, LayoutB> b_part;
  wmma::fragment<wmma::accumulator, M, N, K, Out> product, c_part;
  wmma::fill_fragment(product, Out(0));
  for (int k = 0; k < SIDE; k += K) {
    wmma::load_matrix_sync(a_part, a + (std::is_same_v<LayoutA, row_major> ? k : k * SIDE), SIDE);
    wmma::load_matrix_sync(b_part, b + (std::is_same_v<LayoutB, row_major> ? k * SIDE : k), SIDE);
    if constexpr (std::is_same_v<Operand, wmma::precision::tf32>) {
      for (int i = 0; i < a_part.num_elements; i++)
        a_part.x[i] = wmma::__float_to_tf32(a_part.x[i]);
      for (int i = 0; i < b_part.num_elements; i++)
        b_part.x[i] = wmma::__float_to_tf32(b_part.x[i]);
    }
    wmma::mma_sync(product, a_part, b_part, product);
  }
  wmma::load_matrix_sync(c_part, c, SIDE, layout_c);
  for (int i = 0; i < c_part.num_elements; i++)
    c_part.x[i] += 2 * product.x[i];
  wmma::store_matrix_sync(c, c_part, SIDE, layout_c);
}

template <typename Layout> int at(int row, int column) {
  return std::is_same_v<Layout, row_major> ? row * SIDE + column : column * SIDE + row;
}

template <int M, int N, int K, typename In, typename Out, typename LayoutA, typename LayoutB,
          typename LayoutC = row_major, typename Operand = In>
void test(const char *name, bool staged = false) {
  In *a, *b;
  Out *c, wanted[CELLS];
  CHECK(cudaMallocManaged(&a, CELLS * sizeof(In)));
  CHECK(cudaMallocManaged(&b, CELLS * sizeof(In)));
  CHECK(cudaMallocManaged(&c, CELLS * sizeof(Out)));
  for (int i = 0; i < CELLS; i++) {
    a[i] = In(float(i % 11 - 4));
    b[i] = In(float(i % 13 - 5));
    c[i] = wanted[i] = i % 3;
  }
  for (int m = 0; m < M; m++)
    for (int n = 0; n < N; n++)
      for (int k = 0; k < SIDE; k++)
        wanted[at<LayoutC>(m, n)] += 2 * float(a[at<LayoutA>(m, k)]) * float(b[at<LayoutB>(k, n)]);

  auto layout_c = std::is_same_v<LayoutC, row_major> ? wmma::mem_row_major : wmma::mem_col_major;
  multiply<M, N, K, Operand, LayoutA, LayoutB><<<1, 32>>>(a, b, c, layout_c, staged);
  wait_for_kernels();
  expect_array(name, c, wanted, CELLS);
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
  CHECK(cudaFree(c));
}

int main() {
  test<16, 16, 16, half, float, row_major, row_major>("half, rows");
  test<16, 16, 16, half, float, col_major, col_major, col_major>("half, columns");
  test<16, 16, 16, half, float, row_major, col_major>("half, from shared memory", true);
  test<32, 8, 16, half, float, row_major, col_major>("half, 32x8x16");
  test<16, 16, 16, __nv_bfloat16, float, col_major, row_major>("bfloat16");
  test<16, 16, 16, signed char, int, col_major, row_major>("signed char");
  test<16, 16, 8, float, float, row_major, row_major, col_major, wmma::precision::tf32>("tf32");
  return 0;
}
