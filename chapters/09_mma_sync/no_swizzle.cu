/** @file
 * Variant: every row keeps its fragments in order, so ldmatrix meets eightfold conflicts.
 */
#define SWIZZLE_ORDERS 1
#define mma_sync_kernel mma_sync_no_swizzle
#include "kernel.cu"
