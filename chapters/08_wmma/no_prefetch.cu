/** @file
 * Variant: each pair of tiles is fetched only when it is needed, as in chapter 6.
 */
#define PREFETCH false
#define wmma_kernel wmma_no_prefetch
#include "chapters/08_wmma/kernel.cu"
