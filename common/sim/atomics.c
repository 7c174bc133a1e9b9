#include "common/sim/atomics.h"

#include "common/sim/models.h"
#include "common/sim/threads.h"

#include <string.h>

enum { IDLE_TRIES = 64 /* that change nothing, after which a thread is taken to be waiting */ };

static uint64_t bits_at(const void *address, size_t bytes) {
  uint64_t bits = 0;
  memcpy(&bits, address, bytes);
  return bits;
}

static uint64_t integer_result(SimAtomic kind, uint64_t old, uint64_t value, uint64_t sign_bit) {
  const bool is_less = (value ^ sign_bit) < (old ^ sign_bit);
  return (const uint64_t[]){[SIM_ADD] = old + value,
                            [SIM_SUB] = old - value,
                            [SIM_MIN] = is_less ? value : old,
                            [SIM_MAX] = is_less ? old : value,
                            [SIM_INC] = old >= value ? 0 : old + 1,
                            [SIM_DEC] = old == 0 || old > value ? value : old - 1,
                            [SIM_AND] = old & value,
                            [SIM_OR] = old | value,
                            [SIM_XOR] = old ^ value,
                            [SIM_EXCH] = value,
                            [SIM_CAS] = value}[kind];
}

static void add_floats(SimNumber number, size_t bytes, char *sum, const char *more) {
  const size_t each = number == SIM_FLOAT ? bytes : 2;
  for (size_t at = 0; at < bytes; at += each) {
    sim_set_number(number, each, sum + at,
                   sim_number_at(number, each, sum + at) + sim_number_at(number, each, more + at));
  }
}

void sim_atomic(SimAtomic kind, SimNumber number, size_t bytes, void *address, void *operands) {
  if ((uintptr_t)address % bytes != 0) {
    sim_check_access(false, address, bytes);
  }
  WATCH(watch_atomic(__builtin_return_address(0), address, bytes,
                     kind == SIM_CAS    ? SIM_BY_CAS
                     : kind == SIM_EXCH ? SIM_BY_EXCHANGE
                                        : SIM_BY_ATOMIC));
  const uint64_t old = bits_at(address, bytes);
  if (kind == SIM_ADD && number >= SIM_FLOAT) {
    add_floats(number, bytes, address, operands);
  } else if (kind != SIM_CAS || old == bits_at((const char *)operands + bytes, bytes)) {
    const uint64_t sign_bit = (uint64_t)(number == SIM_SIGNED) << (8 * bytes - 1);
    const uint64_t result = integer_result(kind, old, bits_at(operands, bytes), sign_bit);
    memcpy(address, &result, bytes);
  }
  memcpy(operands, &old, bytes);
  if (old == bits_at(address, bytes) && count_idle_try() % IDLE_TRIES == 0) {
    sim_yield();
  }
}

void sim_fence(bool beyond_block) {
  WATCH(watch_fence(beyond_block));
}
