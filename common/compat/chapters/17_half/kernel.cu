/** @file
 * Chapter 17: the kernel of chapter 13, on bf16.
 *
 *     make build/cpu/17_half && build/cpu/17_half
 */
#include "chapters/17_half/tensor_halves.h"

#define persistent_kernel bf16_hopper
#include "chapters/13_persistent/kernel.cu"
