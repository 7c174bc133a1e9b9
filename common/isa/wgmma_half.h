/** @file
 * What wgmma_async.h must be told, to multiply floats of 16 bits. See wgmma_s8.h. The disassembly
 * calls it HGMMA.
 *
 * Define HALF_TYPE, a HalfType, and HALF_NAME, its spelling in PTX.
 */
#pragma once

#include "common/isa/mma_half.h"

// [wgmma]
typedef float WgmmaAccumulator;
#define WGMMA_TYPES "k16.f32." HALF_NAME "." HALF_NAME
#define WGMMA_FLAGS ", 1, 1, 0, 0" ///< Neither operand is negated, and neither is transposed.
// [wgmma]
#define WGMMA_REGISTER "+f"
#define WGMMA_OPERATION OP_HALF_WGMMA
#define WGMMA_ADD_PRODUCTS(a, b, sum) add_half_products(HALF_TYPE, a, b, sum)
