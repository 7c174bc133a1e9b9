/** @file
 * Variant: every slab goes out by chapter 6's guarded loop.
 */
#define WHOLE_SLABS false
#define wmma_kernel wmma_guarded_stores
#include "chapters/08_wmma/kernel.cu"
