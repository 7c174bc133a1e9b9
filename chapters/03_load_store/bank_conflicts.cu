/** @file
 * Variant: no padding, so every row of a tile begins in the same bank.
 */
#define ROW_PADDING 0
#define load_store_kernel load_store_bank_conflicts
#include "kernel.cu"
