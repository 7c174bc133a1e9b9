/** @file
 * The family for Hopper's large problems: chapter 13's kernel, for any type and width.
 */
#pragma once

enum { UNALIGNED_ROWS = false };

#include "library/kernels/persistent.h"
