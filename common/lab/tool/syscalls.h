/** @file
 * Seccomp filters: the system calls that a student's running code may make.
 */
#pragma once

#include "common/text.h"

/** What the simulator needs, and no more: no new process or thread, no socket, no signal. */
Bytes simulator_filter(void);

/** All but a new process. CUDA's driver needs threads, and much else that is not written down. */
Bytes gpu_filter(void);
