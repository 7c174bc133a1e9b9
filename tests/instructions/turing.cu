#include "common/isa/convert.h"
#include "common/isa/ldmatrix.h"
#include "common/isa/mma_s8.h"
#include "common/isa/wmma.h"
#include "tests/instructions/trial.h"

enum { SHARED_BYTES = 4096 };

// A fragment's layout is secret, so only what comes back to memory can be compared.
static __global__ void try_wmma(const Gemm problem) {
  int8_t *shared = random_shared(&problem, SHARED_BYTES);
  __syncthreads();
  int32_t d[WMMA_SHARE];
  for (int i = 0; i < WMMA_SHARE; ++i) {
    d[i] = INT32_MAX; // so that about half of them wrap
  }
  wmma_mma(d, wmma_load_a(&shared[32], 48), wmma_load_b(&shared[1024], 16));
  wmma_store((int32_t *)&shared[2048], 24, d);
  dump_shared(&problem, SHARED_BYTES);
}

static __global__ void try_ldmatrix(const Gemm problem) {
  const int8_t *shared = random_shared(&problem, SHARED_BYTES);
  __syncthreads();
  ldmatrix_x4((uint32_t *)own_output(&problem, 4),
              &shared[*own_input(&problem, 1) % SHARED_BYTES & ~15U]);
}

static __global__ void try_mma_sync(const Gemm problem) {
  const uint32_t *in = own_input(&problem, 12);
  int32_t d[6];
  for (int i = 0; i < 6; ++i) {
    d[i] = i % 2 == 0 ? (int32_t)in[6 + i] : INT32_MIN;
  }
  mma_16x8x32(&d[0], &in[0], &in[4]);
  mma_8x8x16(&d[4], in[1], in[5]);
  for (int i = 0; i < 6; ++i) {
    own_output(&problem, 6)[i] = d[i];
  }
}

// Every half from −160 to 160, beside values that are too large, or no number at all.
static __global__ void try_round_pair(const Gemm problem) {
  const float strange[] = {NAN, INFINITY, -INFINITY, 3e9F, -3e9F};
  const float half = 0.5F * (float)threadIdx.x - 160;
  own_output(&problem, 2)[0] = round_pair_to_s8(half, strange[threadIdx.x % 5]);
  own_output(&problem, 2)[1] = round_pair_to_s8(strange[threadIdx.x % 5], half);
}

EXPORTED const Trial wmma_trial = {try_wmma, NULL, 1, 32, SHARED_BYTES, SM_75};
EXPORTED const Trial ldmatrix_trial = {try_ldmatrix, NULL, 1, 64, SHARED_BYTES, SM_75};
EXPORTED const Trial mma_sync_trial = {try_mma_sync, NULL, 1, 64, 0, SM_75};
EXPORTED const Trial round_pair_trial = {try_round_pair, NULL, 1, 640, 0, SM_75};
