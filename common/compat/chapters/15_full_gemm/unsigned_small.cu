/** @file
 * The small tile of wgmma, for unsigned A.
 */
#define UNSIGNED_A
#define small_kernel unsigned_small
#include "chapters/14_split_k/small.cu"
