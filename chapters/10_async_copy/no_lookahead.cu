/** @file
 * Variant: the plain ring, which loads each set of operands only when it needs them.
 */
#define MAIN_LOOP multiply_staged
#define async_copy_kernel async_copy_no_lookahead
#include "chapters/10_async_copy/kernel.cu"
