/** @file
 * The intrinsics by which lanes of a warp meet: shuffles, votes, matches and reductions.
 *
 * Each waits for the lanes of its mask that have not returned. Only `__syncwarp()` orders memory.
 */
#pragma once

#include "common/sim/language.h"

SIM_BEGIN_C
/** How a shuffle finds the lane that it reads. */
typedef enum { SIM_FROM_LANE, SIM_FROM_BELOW, SIM_FROM_ABOVE, SIM_FROM_XOR } SimShuffle;

/** How a reduction joins its values. */
typedef enum { SIM_SUM, SIM_LEAST, SIM_MOST, SIM_ALL_BITS, SIM_ANY_BITS, SIM_ODD_BITS } SimJoin;

enum { SIM_SLOT_BYTES = 32 /**< The most that one thread can hand to another. */ };

/** Replaces `*value` by another lane's. That of a lane which takes no part is 0. */
void sim_shuffle(SimShuffle kind, unsigned mask, void *value, size_t bytes, unsigned lane,
                 int width);

/** A bit for each lane whose predicate holds. */
unsigned sim_ballot(unsigned mask, bool predicate);

/** A bit for each lane that has the same value. */
unsigned sim_match(unsigned mask, const void *value, size_t bytes);

/** Joins every lane's value, and gives the low 32 bits. */
unsigned sim_reduce(SimJoin join, unsigned mask, int64_t value);

/** A barrier for the lanes of a mask. */
void sim_syncwarp(unsigned mask);

/** A bit for each lane that reaches this call together. */
unsigned sim_activemask(void);

/** This thread's number in its block. */
int sim_thread_rank(void);

/** A barrier for a tile of `threads` neighbours, a power of two. */
void sim_sync_tile(int threads);

/** Waits for such a tile, and gives every thread's value, ... */
const void *sim_gather_tile(int threads, const void *value, size_t bytes);

/** ... of which this reads one. They last until this thread next waits. */
void sim_read_slot(void *value, size_t bytes, const void *slots, unsigned rank);
SIM_END_C

// NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's
#define __ballot_sync(mask, ...) sim_ballot(mask, (__VA_ARGS__) != 0)
#define __any_sync(mask, ...) (__ballot_sync(mask, __VA_ARGS__) != 0)
#define __all_sync(mask, ...) (__ballot_sync(mask, !(__VA_ARGS__)) == 0)
#define __activemask() sim_activemask()
#define __reduce_add_sync(mask, value) SIM_REDUCE(SIM_SUM, mask, value)
#define __reduce_min_sync(mask, value) SIM_REDUCE(SIM_LEAST, mask, value)
#define __reduce_max_sync(mask, value) SIM_REDUCE(SIM_MOST, mask, value)
#define __reduce_and_sync(mask, value) sim_reduce(SIM_ALL_BITS, mask, value)
#define __reduce_or_sync(mask, value) sim_reduce(SIM_ANY_BITS, mask, value)
#define __reduce_xor_sync(mask, value) sim_reduce(SIM_ODD_BITS, mask, value)
/** A reduction whose result has the type of its value. */
#define SIM_REDUCE(join, mask, value) ((__typeof__(+(value)))sim_reduce(join, mask, value))

#ifdef __cplusplus
#define SIM_SHUFFLE(name, kind)                                                                    \
  template <class T> SIM_INLINE T name(unsigned mask, T value, unsigned lane, int width = 32) {    \
    sim_shuffle(kind, mask, &value, sizeof value, lane, width);                                    \
    return value;                                                                                  \
  }
SIM_SHUFFLE(__shfl_sync, SIM_FROM_LANE)
SIM_SHUFFLE(__shfl_up_sync, SIM_FROM_BELOW)
SIM_SHUFFLE(__shfl_down_sync, SIM_FROM_ABOVE)
SIM_SHUFFLE(__shfl_xor_sync, SIM_FROM_XOR)

template <class T> SIM_INLINE unsigned __match_any_sync(unsigned mask, T value) {
  return sim_match(mask, &value, sizeof value);
}

template <class T> SIM_INLINE unsigned __match_all_sync(unsigned mask, T value, int *all) {
  *all = sim_match(mask, &value, sizeof value) == sim_ballot(mask, true);
  return *all ? mask : 0;
}

SIM_INLINE void __syncwarp(unsigned mask = 0xFFFFFFFF) {
  sim_syncwarp(mask);
}
#else
/** C has no default arguments, so each caller adds a width of 32 to those that it was given. */
#define SIM_SHUFFLE(kind, mask, value, lane, width, ...)                                           \
  __extension__({                                                                                  \
    __typeof__(+(value)) sim_shuffled = (value);                                                   \
    sim_shuffle(kind, mask, &sim_shuffled, sizeof sim_shuffled, (unsigned)(lane), width);          \
    sim_shuffled;                                                                                  \
  })
#define __shfl_sync(...) SIM_SHUFFLE(SIM_FROM_LANE, __VA_ARGS__, 32, 0)
#define __shfl_up_sync(...) SIM_SHUFFLE(SIM_FROM_BELOW, __VA_ARGS__, 32, 0)
#define __shfl_down_sync(...) SIM_SHUFFLE(SIM_FROM_ABOVE, __VA_ARGS__, 32, 0)
#define __shfl_xor_sync(...) SIM_SHUFFLE(SIM_FROM_XOR, __VA_ARGS__, 32, 0)
#define __match_any_sync(mask, value)                                                              \
  sim_match(mask, &(__typeof__(+(value))){value}, sizeof(+(value)))
#define __syncwarp(...) sim_syncwarp((const unsigned[]){~0U, __VA_ARGS__}[sizeof #__VA_ARGS__ > 1])
#endif
// NOLINTEND(bugprone-reserved-identifier)
