// Cooperative groups: blocks and their tiles, and the numbering of a grid.
#pragma once

#include "cuda_runtime.h"

#include <type_traits>

namespace cooperative_groups {

// A whole block, or a tile of neighbours within one.
class thread_group {
public:
  SIM_INLINE explicit thread_group(unsigned size, bool is_block = false)
      : count(size), is_block(is_block) {}
  SIM_INLINE unsigned num_threads() const {
    return count;
  }
  SIM_INLINE unsigned size() const {
    return count;
  }
  SIM_INLINE unsigned thread_rank() const {
    return sim_thread_rank() % count;
  }
  SIM_INLINE void sync(const char *file = __builtin_FILE(), int line = __builtin_LINE()) const {
    is_block ? sim_syncthreads(file, line) : sim_sync_tile(count);
  }

private:
  unsigned count;
  bool is_block;
};

class thread_block : public thread_group {
public:
  SIM_INLINE thread_block() : thread_group(blockDim.x * blockDim.y * blockDim.z, true) {}
  static SIM_INLINE dim3 group_index() {
    return blockIdx;
  }
  static SIM_INLINE dim3 thread_index() {
    return threadIdx;
  }
  static SIM_INLINE dim3 dim_threads() {
    return blockDim;
  }
  static SIM_INLINE dim3 group_dim() {
    return blockDim;
  }
};

template <unsigned threads, class Parent = void> class thread_block_tile : public thread_group {
  static_assert(threads > 0 && threads <= 512 && (threads & (threads - 1)) == 0,
                "a tile's size must be a power of two, up to 512");

public:
  SIM_INLINE explicit thread_block_tile(unsigned of_parent)
      : thread_group(threads), of_parent(of_parent) {}
  template <class Other>
  SIM_INLINE thread_block_tile(thread_block_tile<threads, Other> other)
      : thread_block_tile(other.meta_group_size() * threads) {}
  static constexpr unsigned num_threads() {
    return threads;
  }
  static constexpr unsigned size() {
    return threads;
  }
  SIM_INLINE unsigned meta_group_size() const {
    return (of_parent + threads - 1) / threads;
  }
  SIM_INLINE unsigned meta_group_rank() const {
    return sim_thread_rank() % of_parent / threads;
  }

  template <class T> SIM_INLINE T shfl(T value, unsigned rank) const {
    if (threads <= 32) {
      return __shfl_sync(mask(), value, rank, threads);
    }
    return slot<T>(sim_gather_tile(threads, &value, sizeof value), rank % threads);
  }
  template <class T> SIM_INLINE T shfl_up(T value, unsigned distance) const {
    return __shfl_up_sync(mask(), value, distance, threads);
  }
  template <class T> SIM_INLINE T shfl_down(T value, unsigned distance) const {
    return __shfl_down_sync(mask(), value, distance, threads);
  }
  template <class T> SIM_INLINE T shfl_xor(T value, unsigned bits) const {
    return __shfl_xor_sync(mask(), value, bits, threads);
  }
  SIM_INLINE unsigned ballot(int predicate) const {
    static_assert(threads <= 32, "only a tile within a warp can vote");
    return __ballot_sync(mask(), predicate) >> first_lane();
  }
  SIM_INLINE int any(int predicate) const {
    return ballot(predicate) != 0;
  }
  SIM_INLINE int all(int predicate) const {
    return ballot(!predicate) == 0;
  }
  template <class T> SIM_INLINE unsigned match_any(T value) const {
    return __match_any_sync(mask(), value) >> first_lane();
  }

  // Joins the values of the first `count` threads.
  template <class T, class Join> SIM_INLINE T fold(T value, unsigned count, Join &&join) const {
    const void *slots = sim_gather_tile(threads, &value, sizeof value);
    T joined = count > 0 ? slot<T>(slots, 0) : T();
    for (unsigned rank = 1; rank < count; ++rank) {
      joined = join(joined, slot<T>(slots, rank));
    }
    return joined;
  }

private:
  static SIM_INLINE unsigned first_lane() {
    return sim_thread_rank() % 32 / threads * threads;
  }
  static SIM_INLINE unsigned mask() {
    return (threads >= 32 ? ~0U : (1U << threads % 32) - 1) << first_lane();
  }
  template <class T> static SIM_INLINE T slot(const void *slots, unsigned rank) {
    T value;
    sim_read_slot(&value, sizeof value, slots, rank);
    return value;
  }

  unsigned of_parent;
};

// It has no sync(), since the simulator runs one block at a time.
struct grid_group {
  static SIM_INLINE unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
  }
  static SIM_INLINE unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + (unsigned long long)gridDim.y * blockIdx.z);
  }
  static SIM_INLINE unsigned long long num_threads() {
    return num_blocks() * thread_block().size();
  }
  static SIM_INLINE unsigned long long size() {
    return num_threads();
  }
  static SIM_INLINE unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + sim_thread_rank();
  }
};

// Where a GPU older than sm_80 keeps the barriers of tiles larger than a warp.
template <unsigned most_threads = 1024> struct alignas(16) block_tile_memory {};

SIM_INLINE thread_block this_thread_block() {
  return thread_block();
}

template <unsigned most_threads>
SIM_INLINE thread_block this_thread_block(block_tile_memory<most_threads> &) {
  return thread_block();
}

SIM_INLINE grid_group this_grid() {
  return grid_group();
}

template <unsigned threads, class Parent>
SIM_INLINE thread_block_tile<threads, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<threads, Parent>(parent.size());
}

SIM_INLINE thread_group tiled_partition(const thread_group &, unsigned threads) {
  return thread_group(threads);
}

template <class Group>
SIM_INLINE void sync(const Group &group, const char *file = __builtin_FILE(),
                     int line = __builtin_LINE()) {
  group.sync(file, line);
}

#define SIM_JOIN(name, ...)                                                                        \
  template <class T> struct name {                                                                 \
    SIM_INLINE T operator()(T a, T b) const {                                                      \
      return __VA_ARGS__;                                                                          \
    }                                                                                              \
  };
SIM_JOIN(plus, a + b)
SIM_JOIN(less, b < a ? b : a)
SIM_JOIN(greater, a < b ? b : a)
SIM_JOIN(bit_and, a &b)
SIM_JOIN(bit_or, a | b)
SIM_JOIN(bit_xor, a ^ b)

template <class Tile, class T, class Join>
SIM_INLINE T reduce(const Tile &tile, T value, Join &&join) {
  return tile.fold(value, tile.size(), join);
}

template <class Tile, class T, class Join = plus<T>>
SIM_INLINE T inclusive_scan(const Tile &tile, T value, Join join = Join()) {
  return tile.fold(value, tile.thread_rank() + 1, join);
}

template <class Tile, class T, class Join = plus<T>>
SIM_INLINE T exclusive_scan(const Tile &tile, T value, Join join = Join()) {
  return tile.fold(value, tile.thread_rank(), join);
}

} // namespace cooperative_groups
