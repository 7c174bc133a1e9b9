/** @file
 * The kernel of chapter 13, for unsigned A.
 */
#define UNSIGNED_A
#define persistent_kernel unsigned_wide
#include "chapters/13_persistent/kernel.cu"
