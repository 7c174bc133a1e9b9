/** @file
 * What wgmma_async.h must be told, to multiply signed bytes.
 */
#pragma once

#include "common/isa/packed_dot.h"

/** They wrap modulo 2³². */
typedef int32_t WgmmaAccumulator;
#define WGMMA_TYPES "k32.s32.s8.s8" ///< As the instruction spells them.
#define WGMMA_FLAGS ""              ///< Its last operands.
#define WGMMA_REGISTER "+r"         ///< How `asm` takes an accumulator.
#define WGMMA_OPERATION OP_WGMMA    ///< What the inspector counts.
/** For the simulator: `sum` plus the products of a row of A and a column of B. */
#define WGMMA_ADD_PRODUCTS(a, b, sum) dot_meaning(a, b, 32, sum)
