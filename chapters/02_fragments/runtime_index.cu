/** @file
 * Variant: the kernel's loops over its arrays are not unrolled, so their indices are known only at
 * run time, and the arrays must live in local memory.
 */
// [variant]
#define ROLLED_LOOPS
#define fragments_kernel fragments_runtime_index
#include "kernel.cu"
// [variant]
