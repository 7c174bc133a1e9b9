// [example]
// cc multiply.c $(pkg-config --cflags --libs layergemm) -I$CUDA/include -L$CUDA/lib64 -lcudart
#include <cuda_runtime_api.h>
#include <layergemm.h>
#include <stdio.h>
#include <stdlib.h>

static void check_cuda(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    exit(1);
  }
}

static void check(LayergemmStatus status) {
  if (status != LAYERGEMM_OK) {
    fprintf(stderr, "layergemm: %s\n", layergemm_message(status));
    exit(1);
  }
}

static void *on_device(const void *contents, size_t bytes) {
  void *memory = NULL;
  check_cuda(cudaMalloc(&memory, bytes));
  if (contents) {
    check_cuda(cudaMemcpy(memory, contents, bytes, cudaMemcpyHostToDevice));
  }
  return memory;
}

int main(void) {
  const int8_t a[2][3] = {{1, 2, 3}, {4, 5, 6}};
  const int8_t b[3][2] = {{7, 8}, {9, 10}, {11, -12}};
  int32_t d[2][2];

  LayergemmProblem problem = layergemm_problem(LAYERGEMM_RR, 2, 2, 3); // as C keeps its arrays
  size_t bytes = 0;
  check(layergemm_workspace_bytes(&problem, &bytes));
  problem.a = on_device(a, sizeof a);
  problem.b = on_device(b, sizeof b);
  problem.d = on_device(NULL, sizeof d);
  check(layergemm_multiply(&problem, on_device(NULL, bytes), bytes, NULL));

  check_cuda(cudaMemcpy(d, problem.d, sizeof d, cudaMemcpyDeviceToHost));
  printf("%d %d\n%d %d\n", d[0][0], d[0][1], d[1][0], d[1][1]); // 58 -8, and 139 10
  return 0;
}
// [example]
