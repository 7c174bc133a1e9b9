/** @file
 * Variant: the plain ring, which loads each set of operands only when it needs them.
 */
#define LOOKAHEAD false
#define async_copy_kernel async_copy_no_lookahead
#include "kernel.cu"
