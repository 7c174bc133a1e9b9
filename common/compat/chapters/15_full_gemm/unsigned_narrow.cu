/** @file
 * The narrow persistent kernel, for unsigned A.
 */
#define UNSIGNED_A
#define persistent_kernel unsigned_narrow
#include "chapters/14_split_k/narrow.cu"
