/** @file
 * The kernel of chapter 10, on f16.
 */
#define HALF_IS_F16
#include "chapters/17_half/tensor_halves.h"

#define async_copy_kernel f16_ampere
#include "chapters/10_async_copy/kernel.cu"
