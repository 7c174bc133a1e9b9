/** @file
 * Loads in flight: the bytes that are on their way to a block's shared memory while it multiplies.
 */
#pragma once

#include "common/sim/watch.h"

/** Forgets the last run. */
void flight_restart(void);

/** Begins a cluster, with nothing in flight. */
void flight_cluster(int32_t blocks, int32_t block_threads);

/** A thread loads from a streamed area into its registers, ... */
void flight_fetch(int32_t thread, size_t bytes);

/** ... and all that it has loaded must have come by the time that it stores to shared memory. */
void flight_deliver(int32_t thread);

/** A thread starts an asynchronous operation that writes these bytes of shared memory, ... */
void flight_start(int32_t thread, Operation operation, size_t bytes);

/** ... and it finishes. */
void flight_land(int32_t thread, Operation operation, size_t bytes);

/** A thread makes some products. */
void flight_multiply(int32_t thread, int32_t products);

/** A block's bytes in flight, averaged over every product of the run. */
double bytes_in_flight(void);
