/** @file
 * What wgmma_async.h must be told, to multiply unsigned bytes of A by signed bytes of B. See
 * wgmma_s8.h. Only CUDA 12.4 and later can assemble it.
 */
#pragma once

#include "common/isa/mma_u8.h"

typedef int32_t WgmmaAccumulator;
#define WGMMA_TYPES "k32.s32.u8.s8"
#define WGMMA_FLAGS ""
#define WGMMA_REGISTER "+r"
#define WGMMA_OPERATION OP_WGMMA
#define WGMMA_ADD_PRODUCTS add_u8_products
