/** @file
 * wgmma_u8.h with its operands the other way round: the first is signed, and the second is not.
 */
#pragma once

#include "common/isa/mma_u8.h"

typedef int32_t WgmmaAccumulator;
#define WGMMA_TYPES "k32.s32.s8.u8"
#define WGMMA_FLAGS ""
#define WGMMA_REGISTER "+r"
#define WGMMA_OPERATION OP_WGMMA
#define WGMMA_ADD_PRODUCTS(a, b, sum) add_u8_products(b, a, sum)
