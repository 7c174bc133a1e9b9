// swapcontext() makes a system call at every switch. So makecontext() only lays out each stack, and
// _setjmp() and _longjmp() do the switching; the fortified longjmp would refuse to change stacks.
#undef _FORTIFY_SOURCE

#include "common/sim/fiber.h"

#include "common/sim/memory.h"
#include "common/status.h"

#include <setjmp.h>
#include <ucontext.h>

enum { STAGGER_BYTES = 576 /* or every stack's top would compete for the same few cache sets */ };

typedef struct {
  jmp_buf resume;
  const void *stack;
  size_t stack_bytes;
  void (*body)(void);
  bool idle; // parked between two bodies
} Fiber;

static Fiber fibers[MAX_FIBERS];
static Fiber scheduler;
static Fiber *running;

// AddressSanitizer must hear of each change of stack. It must not see the jump: it would take that
// for the end of the frames that are left, and clear their marks, which is slow and hides
// overflows.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

#define SWITCHES __attribute__((no_sanitize_address, noinline))
#define mark(buffer) __builtin_setjmp((void **)(buffer))
#define jump_to(buffer) __builtin_longjmp((void **)(buffer), 1)
#define forget_frames(fiber) __asan_unpoison_memory_region((fiber)->stack, (fiber)->stack_bytes)

static void leaving_for(const Fiber *to) {
  __sanitizer_start_switch_fiber(NULL, to->stack, to->stack_bytes);
}

static void arrived_from(Fiber *from) {
  __sanitizer_finish_switch_fiber(NULL, &from->stack, &from->stack_bytes);
}
#else
#define SWITCHES
#define mark(buffer) _setjmp(buffer)
#define jump_to(buffer) _longjmp(buffer, 1)
#define forget_frames(fiber) ((void)0)
#define leaving_for(to) ((void)0)
#define arrived_from(from) ((void)0)
#endif

SWITCHES static void switch_fibers(Fiber *from, Fiber *to) {
  if (mark(from->resume) == 0) {
    leaving_for(to);
    jump_to(to->resume);
  }
  arrived_from(to);
}

static void fiber_main(void) {
  arrived_from(&scheduler);
  for (;;) {
    running->idle = true;
    fiber_yield();
    running->idle = false;
    running->body();
  }
}

// Starts fiber_main() on the fiber's stack, and comes back when it has parked.
SWITCHES static void boot(Fiber *fiber) {
  static ucontext_t context;
  if (getcontext(&context) != 0) {
    fail(STATUS_FAILED, "the simulator cannot start a thread: getcontext() failed");
  }
  forget_frames(fiber);
  context.uc_stack = (stack_t){.ss_sp = (void *)fiber->stack, .ss_size = fiber->stack_bytes};
  makecontext(&context, fiber_main, 0);
  running = fiber;
  if (mark(scheduler.resume) == 0) {
    leaving_for(fiber);
    setcontext(&context);
  }
  arrived_from(fiber);
}

void fiber_restart(int32_t index, void (*body)(void)) {
  Fiber *fiber = &fibers[index];
  if (!fiber->stack) {
    fiber->stack = map_fenced(STACK_BYTES);
    if (!fiber->stack) {
      fail(STATUS_FAILED, "the host has no room for the stack of thread %d", index);
    }
    fiber->stack_bytes = STACK_BYTES - (size_t)index % 64 * STAGGER_BYTES;
  }
  fiber->body = body;
  if (!fiber->idle) { // new, or abandoned in the middle of a kernel that failed
    boot(fiber);
  }
}

void fiber_run(int32_t index) {
  running = &fibers[index];
  switch_fibers(&scheduler, running);
}

void fiber_yield(void) {
  switch_fibers(running, &scheduler);
}
