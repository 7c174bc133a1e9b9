/** @file
 * The kernel of chapter 10, on bf16.
 */
#include "chapters/17_half/tensor_halves.h"

#define async_copy_kernel bf16_ampere
#include "chapters/10_async_copy/kernel.cu"
