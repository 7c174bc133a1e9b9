/** @file
 * Variant: blocks take tiles along the rows of D, as in earlier chapters.
 */
#define TILE_ORIGIN tile_origin
#define wgmma_kernel wgmma_across
#include "kernel.cu"
