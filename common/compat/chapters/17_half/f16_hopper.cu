/** @file
 * The kernel of chapter 13, on f16.
 */
#define HALF_IS_F16
#include "chapters/17_half/tensor_halves.h"

#define persistent_kernel f16_hopper
#include "chapters/13_persistent/kernel.cu"
