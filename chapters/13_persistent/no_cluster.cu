/** @file
 * Variant: every block loads all of its B for itself.
 */
#define CLUSTER_BLOCKS 1
#define persistent_kernel persistent_no_cluster
#include "kernel.cu"
