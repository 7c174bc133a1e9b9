/** @file
 * The kernel for unaligned rows, for unsigned A.
 */
#define UNSIGNED_A
#define persistent_kernel unsigned_loose
#include "chapters/14_split_k/loose.cu"
