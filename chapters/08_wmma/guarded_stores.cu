/** @file
 * Variant: every subtile goes out by chapter 6's guarded loop.
 */
#define GUARDS GUARD_ALL
#define wmma_kernel wmma_guarded_stores
#include "kernel.cu"
