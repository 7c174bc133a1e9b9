/** @file
 * Ending a simulated kernel that has gone wrong: a bad address, a crash, or a loop without end.
 */
#pragma once

#include "common/sim/language.h"
#include "common/status.h"

SIM_BEGIN_C
/** How a launch ended. */
typedef enum { SIM_FINISHED, SIM_REFUSED, SIM_FAULTED } SimOutcome;

/** Calls `run`. Unless that finishes, the cause is printed. */
SimOutcome run_catching_faults(void (*run)(void));

/** Gives the next block its allowance of CPU time, and so many seconds more. */
void restart_watchdog(int32_t extra_seconds);

/** Prints a fault of the running block, and abandons the kernel. */
PRINTF_LIKE(1) __attribute__((noreturn)) void kernel_fault(const char *format, ...);

/** Prints why a GPU would not have started the kernel, and abandons it. */
PRINTF_LIKE(1)
__attribute__((noreturn)) void refuse_launch(const char *format, ...);

/** The running thread's index, for a message. */
const char *sim_thread_name(void);
SIM_END_C

/** Set when the watchdog's time is up, under the inspector. That raises SIGVTALRM again at the
 * thread's next step: a tick can land where there is no source line to name.
 */
extern volatile int sim_is_overdue;
