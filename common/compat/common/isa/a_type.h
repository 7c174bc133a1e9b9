/** @file
 * Whether mma.sync and wgmma read the bytes of A as signed. A kernel's file may define UNSIGNED_A
 * before all else; chapter 15's are the first that do.
 */
#pragma once

#include "common/isa/packed_dot.h"

#ifdef UNSIGNED_A
#define A_TYPE "u8"
#define A_BYTE uint8_t
#define A_DP4A dp4a_us
#else
#define A_TYPE "s8"   ///< As the instruction spells it,
#define A_BYTE int8_t ///< and C,
#define A_DP4A dp4a   ///< and the dp4a that reads it so.
#endif
