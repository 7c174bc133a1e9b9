#include "chapters/03_load_store/load_store.h"
#include "tests/faulty/mistakes.h"

enum { THREADS = 64, SHARED_BYTES = 60 * 1024 }; // more than a block gets without asking

// Passes a value to the thread opposite and back, twice over, through shared memory.
static __device__ __forceinline__ int32_t round_trip(Mistake mistake, int32_t value) {
  volatile int32_t *slots = (int32_t *)dynamic_shared_memory() + SHARED_BYTES / 4 - THREADS;
  for (int pass = 0; pass < 4; ++pass) {
    slots[threadIdx.x] = value;
    if (mistake != NO_BARRIER_BEFORE_READ) {
      __syncthreads();
    }
    value = slots[THREADS - 1 - threadIdx.x];
    if (mistake != NO_BARRIER_BEFORE_WRITE) {
      __syncthreads();
    }
  }
  return value;
}

// What thread 5 does before the work begins. Returns whether it goes on.
static __device__ __forceinline__ bool stray(Mistake mistake, const Gemm *problem) {
  volatile int32_t *d = (int32_t *)problem->d;
  const int64_t end = (int64_t)(problem->m - 1) * problem->ldc + problem->n;
  if (mistake == WRITE_PAST || mistake == WRITE_BEFORE || mistake == WRITE_PADDING) {
    d[mistake == WRITE_PAST ? end : mistake == WRITE_BEFORE ? -1 : problem->n] = 0;
  } else if (mistake == WILD_ADDRESS) {
    d[INT64_C(1) << 50] = 0;
  } else if (mistake == MISALIGNED || mistake == READ_PAST) {
    const int8_t *from =
        problem->a + (mistake == MISALIGNED ? 4 : (int64_t)problem->m * problem->lda);
    d[0] = bytes_dot(load_fragment(GLOBAL, 16, from), load_fragment(GLOBAL, 16, problem->a), 0);
  } else if (mistake == DEADLOCK) {
    __syncthreads();
  }
  while (mistake == ENDLESS_LOOP && d[0] != 0) {
  }
  return mistake != EARLY_RETURN;
}

static __device__ __forceinline__ void write_element(Mistake mistake, const Gemm *problem,
                                                     int32_t index, int32_t sum) {
  const bool victim = index == problem->m * problem->n - 2;
  const int64_t offset = (int64_t)(index / problem->n) * problem->ldc + index % problem->n;
  if (victim && mistake == UNWRITTEN) {
    return;
  }
  if (problem->out_type == OUT_F32) {
    ((float *)problem->d)[offset] = victim && mistake == NOT_A_NUMBER ? NAN : (float)sum;
  } else {
    ((int32_t *)problem->d)[offset] = sum + (victim && mistake == WRONG_VALUE);
  }
}

static __global__ void gemm(const Gemm problem) {
  const Mistake mistake = mistake_of(&problem);
  if (threadIdx.x == 5 && !stray(mistake, &problem)) {
    return;
  }
  while (mistake == ENDLESS_BARRIERS) { // NOLINT(bugprone-infinite-loop)
    __syncthreads();
  }
  const int32_t count = problem.m * problem.n;
  for (int32_t first = 0; first < count; first += THREADS) {
    const int32_t index = min(first + (int32_t)threadIdx.x, count - 1);
    int32_t sum = 0;
    for (int32_t k = 0; k < problem.k + (mistake == READ_PADDING && index == 0); ++k) {
      sum += problem.a[index / problem.n * problem.lda + k] *
             problem.b[index % problem.n * problem.ldb + k];
    }
    write_element(mistake, &problem, index, round_trip(mistake, sum));
  }
}

bool launch_with_mistake(const Gemm *marked) {
  const Mistake mistake = mistake_of(marked);
  return launch_kernel(gemm, 1, mistake == TOO_MANY_THREADS ? 2048 : THREADS,
                       mistake == TOO_MUCH_SHARED ? 1 << 20 : SHARED_BYTES, marked);
}
