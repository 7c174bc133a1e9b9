/** @file
 * Variant: no padding. The conflicts that chapter 3 could hide now have less work to hide behind.
 */
#define ROW_PADDING 0
#define dp4a_kernel dp4a_bank_conflicts
#include "chapters/05_dp4a/kernel.cu"
