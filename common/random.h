/** @file
 * Seeded random numbers that are the same on every machine.
 */
#pragma once

#include <stdint.h>

/** The next 64 bits of the SplitMix64 sequence. Any value of `state` is a good seed. */
static inline uint64_t random_next(uint64_t *state) {
  uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31);
}
