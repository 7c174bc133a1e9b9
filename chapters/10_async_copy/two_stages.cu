/** @file
 * Variant: a ring of two, so a copy has only one step in which to land.
 */
#define STAGES 2
#define async_copy_kernel async_copy_two_stages
#include "kernel.cu"
