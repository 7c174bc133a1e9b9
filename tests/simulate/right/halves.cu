// Conversions, arithmetic, shuffles and atomics on the two 16-bit floats, checked bit for bit.
#include "../check.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Case {
  const char *name;
  unsigned short half_bits, bfloat_bits;
};

const Case cases[] = {
    {"0.1", 0x2e66, 0x3dcd},
    {"0.3 toward zero", 0x34cc, 0x3e99},
    {"2049, a tie in half", 0x6800, 0x4500},
    {"100000", 0x7c00, 0x47c3},
    {"2 to the -20", 0x0010, 0x3580},
    {"(a + b) * a - b / 2", 0x4540, 0x40a8},
    {"-a / b", 0xb800, 0xbf00},
    {"the greater", 0x4200, 0x4040},
    {"by way of float", 0x4480, 0x4090},
    {"low of pair operators", 0x4380, 0x4070},
    {"high of pair operators", 0x4a00, 0x4140},
    {"low of __hfma2", 0x4600, 0x40c0},
    {"high of __hfma2", 0x4780, 0x40f0},
    {"shuffle", 0x4500, 0x40a0},
    {"shuffle of a pair", 0x4200, 0x4040},
    {"atomicAdd", 0x5200, 0x4240},
    {"atomicAdd of a pair", 0x5600, 0x42c0},
};
constexpr int CASES = sizeof cases / sizeof *cases;

__device__ void toward_zero(float value, __half *out) {
  *out = __float2half_rz(value);
}
__device__ void toward_zero(float value, __nv_bfloat16 *out) {
  *out = __float2bfloat16_rz(value);
}

template <typename T, typename Pair> __global__ void compute(T *out, T a, T b) {
  __shared__ T sum;
  __shared__ Pair pair_sum;
  int lane = threadIdx.x;
  T zero = 0.0f, mine = float(lane);
  Pair ab(a, b), ba(b, a);
  if (lane == 0) {
    sum = zero;
    pair_sum = Pair(zero, zero);
  }
  __syncthreads();
  atomicAdd(&sum, a);
  atomicAdd(&pair_sum, ab);
  T fifth = __shfl_sync(0xffffffff, mine, 5);
  Pair third = __shfl_xor_sync(0xffffffff, Pair(a, mine), 3);
  __syncthreads();
  if (lane != 0)
    return;

  *out++ = T(0.1f);
  toward_zero(0.3f, out++);
  *out++ = T(2049.0f);
  *out++ = T(100000.0f);
  *out++ = T(1.0f / (1 << 20));
  *out++ = (a + b) * a - __hmul(b, T(0.5f));
  *out++ = -a / b;
  *out++ = a > b ? a : b;
  *out++ = T(float(a) + __high2float(ab));
  Pair by_operators = ab * ab + ab, fused = __hfma2(ab, ba, ab);
  *out++ = by_operators.x;
  *out++ = by_operators.y;
  *out++ = fused.x;
  *out++ = fused.y;
  *out++ = fifth;
  *out++ = third.y;
  *out++ = sum;
  *out++ = pair_sum.y;
}

int main() {
  __half *halves;
  __nv_bfloat16 *bfloats;
  CHECK(cudaMallocManaged(&halves, CASES * sizeof(__half)));
  CHECK(cudaMallocManaged(&bfloats, CASES * sizeof(__nv_bfloat16)));
  compute<half, half2><<<1, 32>>>(halves, __float2half(1.5f), __float2half(3));
  compute<nv_bfloat16, nv_bfloat162>
      <<<1, 32>>>(bfloats, __float2bfloat16(1.5f), __float2bfloat16(3));
  wait_for_kernels();

  int wrong = 0;
  for (int i = 0; i < CASES; i++) {
    unsigned half_bits = __half_as_ushort(halves[i]),
             bfloat_bits = __bfloat16_as_ushort(bfloats[i]);
    printf("%s: half %04x (%g), bfloat16 %04x (%g)\n", cases[i].name, half_bits,
           __half2float(halves[i]), bfloat_bits, __bfloat162float(bfloats[i]));
    wrong += half_bits != cases[i].half_bits || bfloat_bits != cases[i].bfloat_bits;
  }
  CHECK(cudaFree(halves));
  CHECK(cudaFree(bfloats));
  return wrong != 0;
}
