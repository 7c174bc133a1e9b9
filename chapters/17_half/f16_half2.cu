/** @file
 * Variant: the kernel of chapter 16, summing in pairs of f16.
 */
#define HALF_TYPE HALF_F16
#define KERNEL_NAME f16_half2
#include "chapters/17_half/half2_simt.h"
