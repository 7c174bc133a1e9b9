/** @file
 * Variant: a block for every multiprocessor, however the work divides.
 */
#define CLUSTERS resident_clusters
#define persistent_kernel persistent_every_sm
#include "kernel.cu"
