#include "chapters/03_load_store/load_store.h"
#include "tests/layers/expect.h"

enum { UNTOUCHED = 0x33, SLOT = 64 };

// The address is a multiple of the width and of nothing larger, so a wider access would fault.
static __device__ __forceinline__ void check_width(Verdict *verdict, MemorySpace space, int width,
                                                   int8_t *slot, const int8_t *source,
                                                   int32_t valid) {
  int8_t *at = slot + width;
  for (int i = 0; i < SLOT; ++i) {
    slot[i] = UNTOUCHED;
  }
  store_guarded(space, width, at, load_fragment(GLOBAL, width, source + width), valid);
  const ByteFragment loaded = load_guarded(space, width, at, valid);
  for (int i = 0; i < FRAGMENT_BYTES; ++i) {
    EXPECT(at[i] == (i < valid ? source[width + i] : UNTOUCHED));
    EXPECT(byte_at(loaded, i) == (i < valid ? source[width + i] : 0));
  }
  EXPECT(at[-1] == UNTOUCHED && at[FRAGMENT_BYTES] == UNTOUCHED);
}

static __device__ __forceinline__ void check_space(Verdict *verdict, MemorySpace space,
                                                   int8_t *memory, const int8_t *source) {
  const int32_t valid = (int32_t)threadIdx.x - 2; // from below none to above all
  int8_t *slot = memory + (size_t)SLOT * threadIdx.x;
  check_width(verdict, space, 1, slot, source, valid);
  check_width(verdict, space, 4, slot, source, valid);
  check_width(verdict, space, 8, slot, source, valid);
  check_width(verdict, space, 16, slot, source, valid);
}

static __global__ void probe(const Gemm problem) {
  __shared__ uint4 shared[WARP_THREADS * SLOT / 16];
  check_space(VERDICT(problem), GLOBAL, (int8_t *)problem.d, problem.a);
  check_space(VERDICT(problem), SHARED, (int8_t *)shared, problem.a);
}

EXPORTED const Probe load_store_probe = {probe, WARP_THREADS};
