/** @file
 * Variant: a ring of two, which leaves the producer no room to run ahead.
 */
#define STAGES 2
#define tma_kernel tma_two_stages
#include "kernel.cu"
