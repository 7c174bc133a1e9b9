/** @file
 * Variant: the kernel of chapter 16, summing in pairs of bf16.
 */
#define HALF_TYPE HALF_BF16
#define KERNEL_NAME bf16_half2
#include "chapters/17_half/half2_simt.h"
