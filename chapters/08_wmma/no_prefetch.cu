/** @file
 * Variant: each pair of tiles is loaded only when it is needed, as in chapter 6.
 */
#define PREFETCH false
#define wmma_kernel wmma_no_prefetch
#include "kernel.cu"
