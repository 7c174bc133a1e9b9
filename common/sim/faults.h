/** @file
 * Ending a simulated kernel that has gone wrong: a bad address, a crash, or a loop without end.
 */
#pragma once

#include "common/status.h"

/** Calls `run`. Returns false, with the cause printed, if it faults or is stopped by the watchdog.
 */
bool run_catching_faults(void (*run)(void));

/** Gives the next block its allowance of CPU time, which grows with the K of its problem. */
void restart_watchdog(int32_t k);

/** Prints a fault of the running block, and abandons the kernel. */
PRINTF_LIKE(1) __attribute__((noreturn)) void kernel_fault(const char *format, ...);
