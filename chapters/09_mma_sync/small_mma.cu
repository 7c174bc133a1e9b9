/** @file
 * Variant: small_tile, with four of Turing's small multiplies for each large one.
 */
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 1000 // Blackwell only imitates them, and spills
#define MMA_SHAPE M8N8K16
#endif
#define SMALL_TILE
#define mma_sync_kernel mma_sync_small_mma
#include "kernel.cu"
