// gcc's sanitizers put calls to these functions into the kernels, and expect a library of their own
// to answer. The inspector answers instead. common/programs.mk has the flags.
#include "common/inspect/accesses.h"
#include "common/inspect/events.h"
#include "common/inspect/trail.h"
#include "common/sim/faults.h"
#include "common/inspect/source.h"

#include <inttypes.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#define CALLER __builtin_return_address(0)

// A struct with no alignment of its own moves a word at a time, as nvcc moves it.
enum { WORD_BYTES = 4 };

#define ACCESS_HOOKS(bytes)                                                                        \
  void __tsan_read##bytes(void *address) {                                                         \
    watch_access(CALLER, address, bytes, bytes, false);                                            \
  }                                                                                                \
  void __tsan_write##bytes(void *address) {                                                        \
    watch_access(CALLER, address, bytes, bytes, true);                                             \
  }                                                                                                \
  void __tsan_volatile_read##bytes(void *address) {                                                \
    watch_volatile(CALLER, address, bytes, false);                                                 \
  }                                                                                                \
  void __tsan_volatile_write##bytes(void *address) {                                               \
    watch_volatile(CALLER, address, bytes, true);                                                  \
  }
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

void __tsan_read_range(void *address, size_t bytes) {
  watch_access(CALLER, address, bytes, WORD_BYTES, false);
}

void __tsan_write_range(void *address, size_t bytes) {
  watch_access(CALLER, address, bytes, WORD_BYTES, true);
}

void *watched_memcpy(void *to, const void *from, size_t bytes) {
  if (!is_model(CALLER)) {
    watch_access(CALLER, from, bytes, WORD_BYTES, false);
    watch_access(CALLER, to, bytes, WORD_BYTES, true);
  }
  return memcpy(to, from, bytes);
}

void *watched_memset(void *to, int value, size_t bytes) {
  if (!is_model(CALLER)) {
    watch_access(CALLER, to, bytes, WORD_BYTES, true);
  }
  return memset(to, value, bytes);
}

void __tsan_vptr_update(void *address, void *table) {
  watch_access(CALLER, address, sizeof table, sizeof table, true);
}

void __tsan_init(void) {
  watch_host();
}

// gcc may put one more step after a function's exit. It is known by the depth of the stack.
static _Thread_local const void *exited_at;

void __tsan_func_entry(void *caller) {
  exited_at = NULL;
  trail_call(caller);
}

void __tsan_func_exit(void *unused) {
  (void)unused;
  exited_at = __builtin_frame_address(0);
  trail_return();
}

void __sanitizer_cov_trace_pc(void) {
  // Before version 12, gcc cannot be told to leave the models out.
  if (__builtin_frame_address(0) != exited_at && !is_model(CALLER)) {
    trail_step(CALLER);
  }
}

// The records that come with a failed check, as libubsan defines them.
typedef struct {
  const char *file;
  uint32_t line, column;
} Location;

typedef struct {
  uint16_t kind, info; // of an integer: twice the logarithm of its bits, plus 1 if it has a sign
  char name[];
} Type;

typedef struct {
  Location location;
  const Type *type;
  uint8_t alignment_logarithm;
} Mismatch;

typedef struct {
  Location location;
  const Type *array, *index;
} Overrun;

// The host is left alone: it may read a file's header at any address, as a CPU allows.
void __ubsan_handle_type_mismatch_v1(const Mismatch *check, uintptr_t address) {
  const uintptr_t alignment = (uintptr_t)1 << check->alignment_logarithm;
  if (!watched) {
    return;
  }
  require_reachable((const void *)address); // NOLINT(performance-no-int-to-ptr)
  kernel_fault("thread %s made a misaligned access: its type needs a multiple of %" PRIuPTR
               " bytes, and the address is %" PRIuPTR " past one. The usual cause is a row length, "
               "a padding or a column that is not a multiple of the width.",
               sim_thread_name(), alignment, address % alignment);
}

void __ubsan_handle_out_of_bounds(const Overrun *check, uintptr_t index) {
  const int unused_bits = 64 - (1 << (check->index->info >> 1));
  const bool has_sign = check->index->info & 1;
  if (!watched) {
    return;
  }
  kernel_fault("out of bounds: thread %s uses index %" PRId64 " in an array of type %s. The usual "
               "cause is a loop that goes one too far, or a row and a column that are swapped.",
               sim_thread_name(),
               has_sign ? (int64_t)(index << unused_bits) >> unused_bits : (int64_t)index,
               check->array->name);
}
// NOLINTEND(bugprone-reserved-identifier)
