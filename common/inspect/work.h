/** @file
 * A limit on the inspector's work, so that a problem meant for a GPU is turned away in a second.
 */
#pragma once

#include "common/base.h"

/** The steps that kernels have taken: accesses, to local variables too, and branches. */
extern uint64_t steps_taken;

/** Sets the most steps that all launches together may take. Until then there is no limit. */
void limit_work(uint64_t steps);

/** A block begins, of `blocks` in its launch. */
void begin_block_work(uint64_t block, uint64_t blocks);

/** Exits 2 if a limit has been passed, or if the launch is on course to pass one. */
void check_work(void);
