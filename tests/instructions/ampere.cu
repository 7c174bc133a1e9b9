#include "common/isa/cp_async.h"
#include "tests/instructions/trial.h"

enum { THREADS = 34, GROUPS = 5, SHARED_BYTES = GROUPS * THREADS * 16 };

// Every count of groups that can be left unfinished.
static __global__ void try_cp_async(const Gemm problem) {
  int8_t *shared = (int8_t *)dynamic_shared_memory();
  for (size_t group = 0; group < GROUPS; ++group) {
    const size_t offset = (group * THREADS + threadIdx.x) * 16;
    cp_async(&shared[offset], &problem.a[3 * offset]);
    cp_async_commit();
  }
  for (size_t group = 0; group < GROUPS; ++group) {
    const size_t offset = (group * THREADS + threadIdx.x) * 16;
    cp_async_wait(GROUPS - 1 - (int)group);
    *(uint4 *)((int8_t *)problem.d + offset) = *(const uint4 *)&shared[offset];
  }
}

EXPORTED const Trial cp_async_trial = {.function = try_cp_async,
                                       .blocks = 1,
                                       .threads = THREADS,
                                       .shared_bytes = SHARED_BYTES,
                                       .needs = SM_80};
