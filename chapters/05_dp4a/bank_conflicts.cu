/** @file
 * Variant: no padding, so the tiles cannot be read as fast as dp4a uses them.
 */
#define ROW_PADDING 0
#define dp4a_kernel dp4a_bank_conflicts
#include "kernel.cu"
