/** @file
 * Variant: every band runs from left to right, and every tile from k = 0.
 */
#define ZIGZAG false
#define persistent_kernel persistent_one_way
#include "chapters/13_persistent/kernel.cu"
