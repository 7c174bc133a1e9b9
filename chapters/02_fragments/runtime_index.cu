/** @file
 * Variant: no loop over a fragment is unrolled, so its indices are known only at run time and the
 * fragment must live in local memory.
 */
#include "chapters/01_coords/grid.h" // first, so that coordinates stay unrolled

// [variant]
#undef UNROLL
#define UNROLL KEEP_ROLLED
#define fragments_kernel fragments_runtime_index
#include "chapters/02_fragments/kernel.cu"
// [variant]
