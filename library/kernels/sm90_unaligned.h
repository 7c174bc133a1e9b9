/** @file
 * The persistent family, for plain s32 in rows of D that the TMA cannot store.
 */
#pragma once

enum { UNALIGNED_ROWS = true };

#include "library/kernels/persistent.h"
