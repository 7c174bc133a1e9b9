/** @file
 * The square tile, for unsigned A.
 */
#define UNSIGNED_A
#define small_kernel unsigned_square
#include "chapters/14_split_k/square.cu"
