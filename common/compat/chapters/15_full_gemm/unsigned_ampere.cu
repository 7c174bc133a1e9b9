/** @file
 * The kernel of chapter 10, for unsigned A.
 */
#define UNSIGNED_A
#define async_copy_kernel unsigned_ampere
#include "chapters/10_async_copy/kernel.cu"
