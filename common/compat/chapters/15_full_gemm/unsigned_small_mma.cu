/** @file
 * The small tile of mma.sync, for unsigned A.
 */
#define UNSIGNED_A
#define small_mma_kernel unsigned_small_mma
#include "chapters/14_split_k/kernel.cu"
