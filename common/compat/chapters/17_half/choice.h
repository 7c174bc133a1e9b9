/** @file
 * Which kernel multiplies halves on which card.
 */
#pragma once

#include "chapters/16_fp32/floats.h"

/** A KernelChoice, for IN_F16 and IN_BF16. */
const Kernel *choose_half(InType type, Architecture has);
