/** @file
 * The kernel of chapter 9, for unsigned A.
 */
#define UNSIGNED_A
#define mma_sync_kernel unsigned_turing
#include "chapters/09_mma_sync/kernel.cu"
