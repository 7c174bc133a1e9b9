/** @file
 * Variant: chapter 7's shapes, tiles and outer product, as they are. Only the instruction is new.
 */
enum { THREAD_M = 14, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2 };
enum { TILE_K = 64, RESIDENT_BLOCKS = 3 };

#include "chapters/07_pipeline/seating.h"

#include "chapters/16_fp32/fma.h"

#define ALONG_K
#define fp32_kernel fp32_along_k
#include "chapters/16_fp32/kernel.cu"
