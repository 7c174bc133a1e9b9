/** @file
 * A choice of kernels for floats, as the harness takes it.
 */
#pragma once

#include "chapters/16_fp32/floats.h"

/** Describes one variant, whose default type is `type`. It uses nothing newer than `newest`. */
const Kernel *float_variant(KernelChoice choose, InType type, Architecture newest);
