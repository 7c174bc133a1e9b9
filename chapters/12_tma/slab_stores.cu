/** @file
 * Variant: the threads store D themselves, in chapter 8's subtiles.
 */
#define TMA_STORES false
#define tma_kernel tma_slab_stores
#include "kernel.cu"
