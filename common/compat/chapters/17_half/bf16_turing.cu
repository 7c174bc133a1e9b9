/** @file
 * The kernel of chapter 16, on bf16, which Turing's tensor cores do not take.
 */
#include "chapters/17_half/widening.h"

#define RESIDENT_BLOCKS 1 // widened operands take twice the registers
#define fp32_kernel bf16_turing
#include "chapters/16_fp32/kernel.cu"
