/** @file
 * The work that kernels have done. And a limit on the inspector's work, so that a problem meant for
 * a GPU is turned away in a second.
 */
#pragma once

#include "common/base.h"

/** The steps that kernels have taken: accesses, to local variables too, and branches. */
extern uint64_t steps_taken;

/** The launch's multiplies of floats by `*` and `fmaf`. See common/translate/products.c. */
extern _Thread_local uint64_t sim_float_products;

/** Named multiplies, counting each lane's instruction. */
extern uint64_t named_multiplies;

/** Both. */
static inline uint64_t multiplies_made(void) {
  return sim_float_products + named_multiplies;
}

/** Sets the most steps that all launches together may take. Until then there is no limit. */
void limit_work(uint64_t steps);

/** A block begins, of `blocks` in its launch. */
void begin_block_work(uint64_t block, uint64_t blocks);

/** Exits 2 if a limit has been passed, or if the launch is on course to pass one. */
void check_work(void);
