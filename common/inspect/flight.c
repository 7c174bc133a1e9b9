// The simulator has no clock, so products stand for time. A thread weighs its own loads by its own
// products, and stands for the whole block; that keeps the order of the threads out of the count.
#include "common/inspect/flight.h"

#include "common/sim/fiber.h"

#include <string.h>

typedef struct {
  uint64_t fetched, copying; // bytes, by loads into registers and by cp.async
  uint64_t overlap;          // fetched bytes × products; it counts only if they are delivered
} Loads;

static Loads of_thread[MAX_FIBERS];
static struct {
  uint64_t blocks, block_threads;
  uint64_t boxes;       // bytes that the TMA has been asked for, and that have not landed
  uint64_t older_boxes; // those of them that were asked for before the last landing
} cluster;
static uint64_t all_overlap, all_products;

void flight_restart(void) {
  all_overlap = all_products = 0;
}

void flight_cluster(int32_t blocks, int32_t block_threads) {
  memset(of_thread, 0, (size_t)blocks * (size_t)block_threads * sizeof *of_thread);
  cluster.blocks = (uint64_t)blocks;
  cluster.block_threads = (uint64_t)block_threads;
  cluster.boxes = cluster.older_boxes = 0;
}

void flight_fetch(int32_t thread, size_t bytes) {
  of_thread[thread].fetched += bytes;
}

void flight_deliver(int32_t thread) {
  Loads *loads = &of_thread[thread];
  all_overlap += loads->overlap * cluster.block_threads;
  loads->fetched = loads->overlap = 0;
}

void flight_start(int32_t thread, Operation operation, size_t bytes) {
  of_thread[thread].copying += operation == OP_CP_ASYNC ? bytes : 0;
  cluster.boxes += operation == OP_TMA_LOAD ? bytes : 0;
}

void flight_land(int32_t thread, Operation operation, size_t bytes) {
  if (operation == OP_CP_ASYNC) {
    of_thread[thread].copying -= bytes;
  } else if (operation == OP_TMA_LOAD) {
    // A box lands only when no thread can go on, so the producer is as far ahead as it may be.
    cluster.older_boxes = cluster.boxes -= bytes;
  }
}

void flight_multiply(int32_t thread, int32_t products) {
  Loads *loads = &of_thread[thread];
  loads->overlap += loads->fetched * (uint64_t)products;
  all_overlap += (loads->copying * cluster.block_threads + cluster.older_boxes / cluster.blocks) *
                 (uint64_t)products;
  all_products += (uint64_t)products;
}

double bytes_in_flight(void) {
  return all_products > 0 ? (double)all_overlap / (double)all_products : 0;
}
