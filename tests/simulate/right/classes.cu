// Ordinary C++ on both sides: constructors, operators, functors, lambdas, recursion, containers.
#include "../check.h"
#include <iostream>
#include <vector>

constexpr int N = 64;

struct Complex {
  float re, im;
  Complex() = default;
  __host__ __device__ Complex(float re, float im) : re(re), im(im) {}
  __host__ __device__ Complex operator+(const Complex &other) const {
    return Complex(re + other.re, im + other.im);
  }
  __host__ __device__ Complex operator*(const Complex &other) const {
    return Complex(re * other.re - im * other.im, re * other.im + im * other.re);
  }
};

struct Rotate {
  Complex factor;
  __host__ __device__ Complex operator()(Complex z) const {
    return z * factor;
  }
};

__host__ __device__ Complex power(Complex z, int exponent) {
  return exponent == 0 ? Complex(1, 0) : z * power(z, exponent - 1);
}

__host__ __device__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__host__ __device__ float3 operator*(float scale, float3 v) {
  return make_float3(scale * v.x, scale * v.y, scale * v.z);
}

__host__ __device__ float4 describe(Complex z, int n) {
  float3 v = 0.5f * make_float3(z.re, z.im, fibonacci(n));
  return make_float4(v.x, v.y, v.z, v.x + v.y + v.z);
}

template <typename Function>
__global__ void transform(const Complex *in, Complex *out, float4 *points, Function function) {
  __shared__ Complex powers[N];
  int t = threadIdx.x;
  auto mirrored = [&](int i) { return powers[N - 1 - i]; };
  powers[t] = power(in[t], t % 4);
  __syncthreads();
  out[t] = function(mirrored(t)) + in[t];
  points[t] = describe(out[t], t % 8);
}

template <typename T> T *allocate(size_t count) {
  T *pointer;
  CHECK(cudaMalloc(&pointer, count * sizeof(T)));
  return pointer;
}

int main() {
  std::vector<Complex> in, out(N);
  std::vector<float4> points(N);
  for (int i = 0; i < N; i++)
    in.emplace_back(i % 5 - 2, i % 7 + 1);

  Complex *d_in = allocate<Complex>(N);
  Complex *d_out = allocate<Complex>(N);
  float4 *d_points = allocate<float4>(N);
  CHECK(cudaMemcpy(d_in, in.data(), N * sizeof(Complex), cudaMemcpyHostToDevice));
  Rotate rotate{Complex(0, 2)};
  transform<<<1, N>>>(d_in, d_out, d_points, rotate);
  wait_for_kernels();
  CHECK(cudaMemcpy(out.data(), d_out, N * sizeof(Complex), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(points.data(), d_points, N * sizeof(float4), cudaMemcpyDeviceToHost));

  int wrong = 0;
  for (int i = 0; i < N; i++) {
    Complex z = rotate(power(in[N - 1 - i], (N - 1 - i) % 4)) + in[i];
    float4 got = points[i], wanted = describe(z, i % 8);
    wrong += out[i].re != z.re || out[i].im != z.im;
    wrong += got.x != wanted.x || got.y != wanted.y || got.z != wanted.z || got.w != wanted.w;
    if (i % 13 == 0)
      std::cout << i << ": (" << out[i].re << ", " << out[i].im << "), " << got.w << std::endl;
  }
  CHECK(cudaFree(d_in));
  CHECK(cudaFree(d_out));
  CHECK(cudaFree(d_points));
  return wrong != 0;
}
