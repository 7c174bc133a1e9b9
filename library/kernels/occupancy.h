/** @file
 * How many clusters a GPU runs at once. A cluster's SMs must be in one GPC, a graphics processing
 * cluster, and GPCs differ in size: even between two GPUs of one model. So it has to be asked.
 */
#pragma once

#include "library/kernel_table.h"

/** For each size of cluster: with one block on an SM, and with two. The GPU must have clusters. */
EXPORTED void count_resident_clusters(int32_t resident[2][MOST_CLUSTER_BLOCKS + 1]);
