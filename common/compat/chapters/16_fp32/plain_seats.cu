/** @file
 * Variant: lanes sit in plain order, so those that load the same columns of B are far apart.
 */
#define PAIRED_SEATS false
#define fp32_kernel fp32_plain_seats
#include "chapters/16_fp32/kernel.cu"
