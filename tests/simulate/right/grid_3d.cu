// A three-dimensional launch, with a struct, null pointers and a default among its arguments.
#include "../check.h"

struct Box {
  int width, height, depth;
};

__global__ void label(int *cells, Box box, const int *offset, int scale = 1) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= box.width || y >= box.height || z >= box.depth)
    return;
  int grid_shape = gridDim.x * 100 + gridDim.y * 10 + gridDim.z;
  cells[(z * box.height + y) * box.width + x] =
      scale * (z * 10000 + y * 100 + x) + (offset ? *offset : grid_shape);
}

constexpr Box box = {13, 10, 3};
constexpr int count = box.width * box.height * box.depth;

void verify(const char *name, const int *d_cells, int scale, int offset) {
  int cells[count], wanted[count], i = 0;
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(cells, d_cells, sizeof cells, cudaMemcpyDeviceToHost));
  for (int z = 0; z < box.depth; z++)
    for (int y = 0; y < box.height; y++)
      for (int x = 0; x < box.width; x++)
        wanted[i++] = scale * (z * 10000 + y * 100 + x) + offset;
  expect_array(name, cells, wanted, count);
}

int main() {
  int *d_cells, *d_offset, offset = 7;
  CHECK(cudaMalloc(&d_cells, count * sizeof(int)));
  CHECK(cudaMalloc(&d_offset, sizeof(int)));
  CHECK(cudaMemcpy(d_offset, &offset, sizeof(int), cudaMemcpyHostToDevice));

  dim3 block(4, 4, 2), grid;
  grid.x = 4;
  grid.y = 3;
  grid.z = 2;
  label<<<grid, block>>>(d_cells, box, NULL);
  verify("NULL", d_cells, 1, 432);
  label<<<dim3(2, 5, 1), dim3(7, 2, 3)>>>(d_cells, box, 0, 2);
  verify("0", d_cells, 2, 251);
  label<<<grid, block>>>(d_cells, {13, 10, 3}, d_offset, 3);
  verify("pointer", d_cells, 3, offset);

  CHECK(cudaFree(d_cells));
  CHECK(cudaFree(d_offset));
  return 0;
}
