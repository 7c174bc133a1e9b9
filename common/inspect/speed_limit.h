/** @file
 * The most that a kernel could reach on a GPU, from its counts alone.
 *
 * Each part of an SM needs so many clocks for its share of the work. Even if they all overlap,
 * every SM is busy and nothing ever waits, the kernel takes as long as the slowest of them.
 */
#pragma once

#include "common/inspect/peaks.h"
#include "common/inspect/tally.h"

/** The work that a kernel's speed is a measure of. */
typedef struct {
  double products; ///< That the problem needs. If 0, those that were counted are taken.
  bool of_floats;  ///< With `products`.
} UsefulWork;

/** Those products. */
static inline double useful_products(const Tally *tally, UsefulWork work) {
  return work.products > 0 ? work.products : (double)counted_products(tally);
}

/** One kernel on one GPU. Clocks are summed over the SMs. */
typedef struct {
  const Peaks *gpu;
  const char *lacks; ///< An instruction that the kernel has, and the GPU has not; or NULL.
  double operations; ///< Two for each product. With none, there is no limit.
  bool of_floats;
  bool is_by_count;     ///< Whether they are the products that were counted.
  bool misses_products; ///< Whether fewer were counted than the problem needs.
  uint64_t sectors, global_wavefronts, shared_wavefronts;
  double l1_clocks;
  Unit busiest; ///< Of those that multiply.
  double unit_products, unit_clocks;
  double tops;
} SpeedLimit;

/** Works it out. */
SpeedLimit speed_limit(const Tally *tally, UsefulWork work, const Peaks *gpu);

/** The speed that the operations would have, if they took these clocks. */
double tops_in(const SpeedLimit *limit, double clocks);

/** "TOPS" or "TFLOPS". */
const char *speed_unit_of(const SpeedLimit *limit);

/** The name of a part that multiplies. */
const char *unit_name(Unit unit);

/** What sets it, such as "L1 sectors". */
const char *limited_by(const SpeedLimit *limit);

/** Prints it, with the sum that gives it. */
void print_limit(FILE *stream, const SpeedLimit *limit);

/** Prints the H100's in that way, and the other GPUs' on one line. */
void print_limits(FILE *stream, const Tally *tally, UsefulWork work);
