// gcc's sanitizer turns the host's atomics, such as those of std::shared_ptr, into calls too. These
// just do them.
#include "common/base.h"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, *-non-const-parameter)
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#define UPDATE(bits, name, builtin)                                                                \
  uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value) {     \
    return builtin(address, value, __ATOMIC_SEQ_CST);                                              \
  }

#define COMPARE_EXCHANGE(bits, name)                                                               \
  bool __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t *expected,             \
                                    uint##bits##_t value) {                                        \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,          \
                                       __ATOMIC_SEQ_CST);                                          \
  }

// Each is also given an order of memory, for which the strongest will always do.
#define ATOMICS(bits)                                                                              \
  uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address) {                       \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                             \
  }                                                                                                \
  UPDATE(bits, store, __atomic_exchange_n)                                                         \
  UPDATE(bits, exchange, __atomic_exchange_n)                                                      \
  UPDATE(bits, fetch_add, __atomic_fetch_add)                                                      \
  UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                      \
  UPDATE(bits, fetch_and, __atomic_fetch_and)                                                      \
  UPDATE(bits, fetch_or, __atomic_fetch_or)                                                        \
  UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                      \
  COMPARE_EXCHANGE(bits, compare_exchange_strong)                                                  \
  COMPARE_EXCHANGE(bits, compare_exchange_weak)
ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(void) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(void) {}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, *-non-const-parameter)
