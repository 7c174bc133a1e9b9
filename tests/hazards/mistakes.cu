// One mistake to a kernel. tests/hazards_test.sh finds the lines to blame by their comments.
#include "chapters/03_load_store/load_store.h"
#include "common/isa/cp_async.h"
#include "common/isa/ldmatrix.h"
#include "common/isa/mbarrier.h"
#include "tests/hazards/scenes.h"

#include <string.h>

#define OPPOSITE (THREADS - 1 - threadIdx.x)

__shared__ int32_t slots[THREADS];
__shared__ ByteFragment fragments[THREADS];

static __device__ __forceinline__ void use(int32_t value) {
  (void)value;
}

static __device__ __forceinline__ int8_t *dynamic(uint32_t offset) {
  return (int8_t *)dynamic_shared_memory() + offset;
}

static __global__ void read_before_write(NO_PROBLEM) {
  slots[threadIdx.x] = 1; // read_before_write 1
  use(slots[OPPOSITE]);   // read_before_write 2
}

static __global__ void write_before_read(NO_PROBLEM) {
  for (int step = 0; step < 2; ++step) {
    slots[threadIdx.x] = 1; // write_before_read 2
    __syncthreads();
    use(slots[OPPOSITE]); // write_before_read 1
  }
}

static __global__ void two_writers(NO_PROBLEM) {
  slots[threadIdx.x / 2] = 1; // two_writers 1, two_writers 2
}

static __global__ void within_a_warp(NO_PROBLEM) {
  slots[threadIdx.x] = 1;      // within_a_warp 1
  use(slots[threadIdx.x ^ 1]); // within_a_warp 2
}

static __global__ void barrier_too_small(NO_PROBLEM) {
  slots[threadIdx.x] = 1; // barrier_too_small 1
  __syncwarp();
  use(slots[OPPOSITE]); // barrier_too_small 2
}

static __global__ void one_slow_reader(NO_PROBLEM) {
  slots[threadIdx.x] = 1;
  __syncthreads();
  use(slots[0]); // one_slow_reader 1
  __syncwarp();
  if (threadIdx.x == 0) {
    slots[0] = 2; // one_slow_reader 2
  }
}

static __global__ void whole_structs(const Gemm problem) {
  fragments[threadIdx.x] = load_fragment(GLOBAL, 16, problem.a); // whole_structs 1
  use(byte_at(fragments[OPPOSITE], 0));                          // whole_structs 2
}

static __global__ void through_libc(NO_PROBLEM) {
  int32_t value = 0;
  memset(&slots[threadIdx.x], 0, sizeof value);   // through_libc 1
  memcpy(&value, &slots[OPPOSITE], sizeof value); // through_libc 2
}

static __global__ void unwritten(NO_PROBLEM) {
  if (threadIdx.x < THREADS - 1) {
    slots[threadIdx.x] = 1;
  }
  __syncthreads();
  use(slots[OPPOSITE]); // unwritten 1
}

static __global__ void copy_not_awaited(const Gemm problem) {
  cp_async(dynamic(threadIdx.x * 16), problem.a); // copy_not_awaited 1
  cp_async_commit();
  __syncthreads();
  use(*dynamic(threadIdx.x * 16)); // copy_not_awaited 2
}

static __global__ void copy_of_another(const Gemm problem) {
  cp_async(dynamic(threadIdx.x * 16), problem.a); // copy_of_another 1
  cp_async_commit();
  __syncthreads();
  cp_async_wait(0);
  use(*dynamic((threadIdx.x ^ 1) * 16)); // copy_of_another 2
}

static __global__ void past_a(const Gemm problem) {
  use(problem.a[problem.m * problem.lda]); // past_a 1
}

static __global__ void wide_past_a(const Gemm problem) {
  load_fragment(GLOBAL, 16, problem.a + problem.m * problem.lda); // wide_past_a 1
}

static __global__ void before_d(const Gemm problem) {
  ((int32_t *)problem.d)[-1] = 0; // before_d 1
}

static __global__ void padding_of_d(const Gemm problem) {
  ((int32_t *)problem.d)[problem.ldc + problem.n] = 0; // padding_of_d 1
}

static __global__ void into_b(const Gemm problem) {
  *(int8_t *)problem.b = *problem.b; // into_b 1
}

static __global__ void null_c(const Gemm problem) {
  use(((const int32_t *)problem.c)[threadIdx.x]); // null_c 1
}

static __global__ void into_next_row(NO_PROBLEM) {
  __shared__ int32_t tile[THREADS][4];
  tile[threadIdx.x][threadIdx.x == 5 ? 4 : 0] = 1; // into_next_row 1
  use(tile[threadIdx.x][0]);
}

static __global__ void into_next_array(NO_PROBLEM) {
  int32_t *slot = &slots[threadIdx.x];
  slot[1] = 1; // into_next_array 1
}

static __global__ void past_dynamic(NO_PROBLEM) {
  *dynamic(DYNAMIC_BYTES - THREADS + threadIdx.x + 1) = 1; // past_dynamic 1
}

static __global__ void too_many_variables(NO_PROBLEM) {
  __shared__ volatile int8_t large[47 * 1024];
  __shared__ int8_t more[2048]; // too_many_variables 1
  more[threadIdx.x] = large[threadIdx.x] = 1;
  use(more[threadIdx.x]);
}

static __global__ void misaligned_cast(const Gemm problem) {
  const uint4 loaded = *(const uint4 *)(problem.a + 4); // misaligned_cast 1
  use((int32_t)loaded.x);
}

static __global__ void misaligned_fragment(NO_PROBLEM) {
  int8_t *row = dynamic(threadIdx.x * 12);
  store_fragment(SHARED, 8, row, (ByteFragment){{0}}); // misaligned_fragment 1
}

static __global__ void early_return(NO_PROBLEM) {
  if (threadIdx.x != 5) {
    __syncthreads(); // early_return 1
  }
}

static __global__ void two_barriers(NO_PROBLEM) {
  if (threadIdx.x < 40) {
    __syncthreads(); // two_barriers 1
    return;
  }
  __syncthreads(); // two_barriers 2
}

static __global__ void half_a_warp(NO_PROBLEM) {
  uint32_t words[4];
  if (lane_index() < 16) {
    ldmatrix_x4(words, dynamic(0)); // half_a_warp 1
  }
}

static __global__ void two_halves(NO_PROBLEM) {
  uint32_t words[4];
  if (lane_index() < 16) {
    ldmatrix_x4(words, dynamic(0)); // two_halves 1
  } else {
    ldmatrix_x4(words, dynamic(16)); // two_halves 2
  }
}

static __global__ void endless_phase(NO_PROBLEM) {
  Mbarrier *barrier = dynamic_shared_memory();
  if (threadIdx.x == 0) {
    mbarrier_init(barrier, THREADS + 1);
  }
  __syncthreads();
  mbarrier_arrive(barrier);
  mbarrier_wait(barrier, 0); // endless_phase 1
}

static __global__ void endless_loop(const Gemm problem) {
  while (problem.a[0] == problem.a[threadIdx.x / THREADS]) { // endless_loop 1
  }
}

static __global__ void by_zero(const Gemm problem) {
  use(problem.m / (problem.n - problem.k)); // by_zero 1
}

#define SCENE(kernel)                                                                              \
  { #kernel, kernel }
const Scene mistakes[] = {
    SCENE(read_before_write),
    SCENE(write_before_read),
    SCENE(two_writers),
    SCENE(within_a_warp),
    SCENE(barrier_too_small),
    SCENE(one_slow_reader),
    SCENE(whole_structs),
    SCENE(through_libc),
    SCENE(unwritten),
    SCENE(copy_not_awaited),
    SCENE(copy_of_another),
    SCENE(past_a),
    SCENE(wide_past_a),
    SCENE(before_d),
    SCENE(padding_of_d),
    SCENE(into_b),
    SCENE(null_c),
    SCENE(into_next_row),
    SCENE(into_next_array),
    SCENE(past_dynamic),
    SCENE(too_many_variables),
    SCENE(misaligned_cast),
    SCENE(misaligned_fragment),
    SCENE(early_return),
    SCENE(two_barriers),
    SCENE(half_a_warp),
    SCENE(two_halves),
    SCENE(endless_phase),
    SCENE(endless_loop),
    SCENE(by_zero),
    {NULL, NULL},
};
