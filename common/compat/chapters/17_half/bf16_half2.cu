/** @file
 * Variant: the kernel of chapter 16, summing in pairs of bf16.
 */
#include "chapters/17_half/half2.h"

#define RESIDENT_BLOCKS 1 // with 128 registers it would spill
#define fp32_kernel bf16_half2
#include "chapters/16_fp32/kernel.cu"
