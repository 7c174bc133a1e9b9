/** @file
 * Variant: the threads store D themselves, in chapter 8's slabs.
 */
#define BOX_STORES false
#define tma_kernel tma_slab_stores
#include "chapters/12_tma/kernel.cu"
