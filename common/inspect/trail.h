/** @file
 * How far each thread has got: inside which calls, and on which iteration of which loops.
 *
 * The simulator runs a warp's lanes one after another, where a GPU runs them together. Lanes that
 * reach an instruction with the same trail are those that the GPU would have run it for at once,
 * however they diverged before.
 */
#pragma once

#include "common/base.h"

/** A place in a thread's run. */
typedef struct {
  uint64_t place; ///< The same whenever it is reached through the same calls.
  uint64_t visit; ///< The same only on the same iteration of every loop around it, too.
} Spot;

/** Gives a thread of the cluster an empty trail. */
void trail_restart(int32_t thread);

/** Follows this thread from now on; or, with −1, none. */
void trail_follow(int32_t thread);

/** It calls a function from `caller`. */
void trail_call(const void *caller);

/** It returns. */
void trail_return(void);

/** It enters the straight run of code at `code`. A jump backward is a loop's next iteration. */
void trail_step(const void *code);

/** Its innermost loop has `#pragma unroll`, by this factor, or with 0 completely. */
void trail_unroll(int32_t factor);

/** How often it has gone round a loop of the machine code, as far as that can be told. */
uint32_t trail_machine_iterations(void);

/** The spot of an instruction in its present run of code. */
Spot trail_spot(const void *code);
