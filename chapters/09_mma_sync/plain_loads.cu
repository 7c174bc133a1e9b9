/** @file
 * Variant: each lane loads its four words for itself, with no ldmatrix.
 */
#define OPERAND_LOAD PLAIN_LOADS
#define mma_sync_kernel mma_sync_plain_loads
#include "kernel.cu"
