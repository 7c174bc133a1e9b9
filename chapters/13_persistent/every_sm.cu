/** @file
 * Variant: a block for every multiprocessor, however the jobs divide.
 */
#define EVEN_SHARES false
#define persistent_kernel persistent_every_sm
#include "chapters/13_persistent/kernel.cu"
