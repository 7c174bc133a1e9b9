#include "common/sim/names.h"

#include "common/sim/faults.h"

enum { NAME_ROOM = 48 };

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

uint3 index_of(uint64_t number, dim3 size) {
  if (number < size.x) {
    return (uint3){(uint32_t)number, 0, 0};
  }
  const uint64_t row = number / size.x;
  return (uint3){(uint32_t)(number % size.x), (uint32_t)(row % size.y), (uint32_t)(row / size.y)};
}

void set_block(uint64_t number) {
  blockIdx = index_of(number, gridDim);
}

static char *next_name(void) {
  static char names[4][NAME_ROOM];
  static uint32_t made;
  return names[made++ % 4];
}

static const char *index_name(uint3 index, dim3 size) {
  char *name = next_name();
  snprintf(name, NAME_ROOM,
           size.z != 1   ? "(%u, %u, %u)"
           : size.y != 1 ? "(%u, %u)"
                         : "%u",
           index.x, index.y, index.z);
  return name;
}

const char *thread_name(int32_t number) {
  return index_name(index_of((uint64_t)number, blockDim), blockDim);
}

const char *block_name(uint64_t number) {
  return index_name(index_of(number, gridDim), gridDim);
}

const char *sim_thread_name(void) {
  return index_name(threadIdx, blockDim);
}

const char *size_name(dim3 size) {
  char *name = next_name();
  snprintf(name, NAME_ROOM,
           size.z != 1   ? "%u x %u x %u"
           : size.y != 1 ? "%u x %u"
                         : "%u",
           size.x, size.y, size.z);
  return name;
}
