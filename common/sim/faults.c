#undef _FORTIFY_SOURCE // see fiber.c

#include "common/sim/faults.h"

#include "common/cuda_c.h"
#include "common/sim/memory.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

// The watchdog ticks on CPU time, so neither a busy machine nor a debugger's pause sets it off.
static const int caught_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGVTALRM};
enum { SIGNAL_COUNT = sizeof caught_signals / sizeof *caught_signals, NO_SIGNAL = -1 };

static sigjmp_buf escape;
static volatile sig_atomic_t seconds_spent, seconds_allowed;
static int32_t base_seconds;

static void on_signal(int number) {
  if (number != SIGVTALRM || ++seconds_spent > seconds_allowed) {
    WATCH(watch_fault());
    siglongjmp(escape, number);
  }
}

static void explain_signal(int number) {
  if (number == SIGVTALRM) {
    complain("block %u has run for %d s without finishing, and thread %u is still going. Look for "
             "a loop whose exit never comes, or a wait for a flag that nobody sets. If the kernel "
             "is only slow, set LAYERGEMM_PATIENCE to more seconds.",
             blockIdx.x, (int)seconds_allowed, threadIdx.x);
  } else {
    complain("block %u: thread %u %s", blockIdx.x, threadIdx.x,
             number == SIGFPE ? "divided by zero"
                              : "touched an illegal address. Look for a missing edge guard, or an "
                                "offset that overflowed 32 bits.");
  }
}

static int32_t patience_in_seconds(void) {
  const char *text = getenv("LAYERGEMM_PATIENCE");
  char *end = NULL;
  const long seconds = text ? strtol(text, &end, 10) : INSPECTED ? 30 : 10;
  if (seconds < 1 || seconds > 1000000 || (end && *end)) {
    fail(STATUS_BAD_INPUT, "LAYERGEMM_PATIENCE takes 1 to 1000000 seconds, not '%s'", text);
  }
  return (int32_t)seconds;
}

static void tick_every(time_t seconds) {
  const struct itimerval timer = {.it_interval = {seconds, 0}, .it_value = {seconds, 0}};
  setitimer(ITIMER_VIRTUAL, &timer, NULL);
}

bool run_catching_faults(void (*run)(void)) {
  static char handler_stack[256 * 1024]; // the fault may be an overflow of the fiber's own
  stack_t usual_stack;
  struct sigaction usual[SIGNAL_COUNT];
  const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
  base_seconds = patience_in_seconds();
  restart_watchdog(0);
  sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &usual_stack);
  for (int i = 0; i < SIGNAL_COUNT; ++i) {
    sigaction(caught_signals[i], &action, &usual[i]);
  }

  const int ending = sigsetjmp(escape, 1);
  if (ending == 0) {
    tick_every(1);
    run();
  }

  tick_every(0);
  for (int i = 0; i < SIGNAL_COUNT; ++i) {
    sigaction(caught_signals[i], &usual[i], NULL);
  }
  sigaltstack(&usual_stack, NULL);
  if (ending > 0) {
    explain_signal(ending);
  }
  if (ending != 0) {
    WATCH(watch_fault_told());
  }
  return ending == 0;
}

void restart_watchdog(int32_t k) {
  seconds_spent = 0;
  seconds_allowed = base_seconds + k / 1000;
}

void kernel_fault(const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  complain("block %u: %s", blockIdx.x, message);
  WATCH(watch_fault());
  siglongjmp(escape, NO_SIGNAL);
}

void sim_check_access(bool shared, const void *address, size_t width) {
  const char *space = shared ? "shared" : "global";
  const size_t misalignment = (uintptr_t)address & (width - 1);
  if (misalignment != 0) {
    kernel_fault("thread %u made a misaligned access: %zu bytes of %s memory, at an address %zu "
                 "past a multiple of %zu. Look at the row length, the padding and the column.",
                 threadIdx.x, width, space, misalignment, width);
  }
  if (!(shared ? is_shared(address, width) : allocation_of(address, width) != NULL)) {
    WATCH(watch_stray(address, width));
    kernel_fault("thread %u touched an illegal address: its %zu-byte access at %p is not in %s "
                 "memory. Look for a missing edge guard, or the wrong space.",
                 threadIdx.x, width, address, space);
  }
}

void sim_check_copy(const void *global, int32_t bytes) {
  if (!allocation_of(global, (size_t)bytes)) {
    kernel_fault("an asynchronous copy touched an illegal address: its %d bytes at %p are not in "
                 "global memory",
                 bytes, global);
  }
}
