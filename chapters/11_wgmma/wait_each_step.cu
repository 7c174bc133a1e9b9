/** @file
 * Variant: each step is finished before the next one starts.
 */
#define OVERLAP_STEPS false
#define wgmma_kernel wgmma_wait_each_step
#include "kernel.cu"
