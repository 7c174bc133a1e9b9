// Reverses an array, reading it through a texture object.
#include "../check.h"

__global__ void reverse(cudaTextureObject_t in, float *out) { // unsupported
  out[threadIdx.x] = tex1Dfetch<float>(in, 31 - threadIdx.x);
}

int main() {
  float in[32], wanted[32], *d_in, *out;
  for (int i = 0; i < 32; i++)
    in[i] = wanted[31 - i] = i;
  CHECK(cudaMalloc(&d_in, sizeof in));
  CHECK(cudaMallocManaged(&out, sizeof in));
  CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));

  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = d_in;
  resource.res.linear.desc = cudaCreateChannelDesc<float>();
  resource.res.linear.sizeInBytes = sizeof in;
  cudaTextureDesc description = {};
  description.readMode = cudaReadModeElementType;
  cudaTextureObject_t object;
  CHECK(cudaCreateTextureObject(&object, &resource, &description, nullptr));
  reverse<<<1, 32>>>(object, out);
  wait_for_kernels();
  expect_array("reversed", out, wanted, 32);

  CHECK(cudaDestroyTextureObject(object));
  CHECK(cudaFree(d_in));
  CHECK(cudaFree(out));
  return 0;
}
