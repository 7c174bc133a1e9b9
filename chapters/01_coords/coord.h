/** @file
 * Layer 1: integer coordinates of rank 1 to 4, for positions, extents and strides alike.
 *
 * Each loop here runs over all four axes and is unrolled. That leaves the compiler plain integers,
 * and it drops the arithmetic on the unused ones: a Coord costs nothing.
 */
#pragma once

#include "common/cuda_c.h"

// [type]
enum { MAX_RANK = 4 };

/** A short list of integers. The last axis is the one that changes fastest in memory. */
typedef struct {
  int rank;
  int32_t at[MAX_RANK]; ///< Axes past the rank hold zero.
} Coord;

/** The axes of a matrix coordinate: `element.at[ROW]`. */
enum { ROW, COL };
// [type]

/** A place on a line. */
static __host__ __device__ __forceinline__ Coord coord1(int32_t w) {
  return (Coord){1, {w}};
}

// [coord2]
/** A place in a matrix: row (height), then column (width). */
static __host__ __device__ __forceinline__ Coord coord2(int32_t h, int32_t w) {
  return (Coord){2, {h, w}};
}
// [coord2]

/** A place in a stack of matrices: depth, height, width. */
static __host__ __device__ __forceinline__ Coord coord3(int32_t d, int32_t h, int32_t w) {
  return (Coord){3, {d, h, w}};
}

/** A place in a stack of images: depth, height, width, channel. */
static __host__ __device__ __forceinline__ Coord coord4(int32_t d, int32_t h, int32_t w,
                                                        int32_t c) {
  return (Coord){4, {d, h, w, c}};
}

/** The same value on every axis. */
static __host__ __device__ __forceinline__ Coord coord_fill(int rank, int32_t value) {
  Coord filled = {rank, {0}};
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    filled.at[axis] = axis < rank ? value : 0;
  }
  return filled;
}

// [add]
/** a + b, axis by axis. Like all that follow, it takes coordinates of one rank. */
static __host__ __device__ __forceinline__ Coord coord_add(Coord a, Coord b) {
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    a.at[axis] += b.at[axis];
  }
  return a;
}
// [add]

/** a − b, axis by axis. */
static __host__ __device__ __forceinline__ Coord coord_sub(Coord a, Coord b) {
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    a.at[axis] -= b.at[axis];
  }
  return a;
}

/** a × b, axis by axis. */
static __host__ __device__ __forceinline__ Coord coord_mul(Coord a, Coord b) {
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    a.at[axis] *= b.at[axis];
  }
  return a;
}

/** a ÷ b, axis by axis, rounded toward zero. */
static __host__ __device__ __forceinline__ Coord coord_div(Coord a, Coord b) {
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    a.at[axis] /= axis < b.rank ? b.at[axis] : 1;
  }
  return a;
}

// [dot]
/** start + a·b, in 64 bits. A position times the strides is an offset. */
static __host__ __device__ __forceinline__ int64_t coord_dot(Coord a, Coord b, int64_t start) {
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    start += (int64_t)a.at[axis] * b.at[axis];
  }
  return start;
}
// [dot]

/** Whether a and b have the same rank and the same values. */
static __host__ __device__ __forceinline__ bool coord_equal(Coord a, Coord b) {
  bool equal = a.rank == b.rank;
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    equal = equal && a.at[axis] == b.at[axis];
  }
  return equal;
}

/** The nearest place to `place` between `low` and `high`, both included. */
static __host__ __device__ __forceinline__ Coord coord_clamp(Coord place, Coord low, Coord high) {
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    const int32_t raised = place.at[axis] < low.at[axis] ? low.at[axis] : place.at[axis];
    place.at[axis] = raised > high.at[axis] ? high.at[axis] : raised;
  }
  return place;
}

/** Whether `place` names an element of a box of this extent. */
static __host__ __device__ __forceinline__ bool coord_inside(Coord place, Coord extent) {
  bool inside = true;
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    // As unsigned, a negative number is huge, so one comparison tests both ends.
    inside &= axis >= extent.rank || (uint32_t)place.at[axis] < (uint32_t)extent.at[axis];
  }
  return inside;
}

/** The number of elements in a box of this extent. */
static __host__ __device__ __forceinline__ int64_t coord_count(Coord extent) {
  int64_t count = 1;
#pragma unroll
  for (int axis = 0; axis < MAX_RANK; ++axis) {
    count *= axis < extent.rank ? extent.at[axis] : 1;
  }
  return count;
}

// [from_index]
/** The place of element number `index` in a box, counting along the last axis first. */
static __host__ __device__ __forceinline__ Coord coord_from_index(uint32_t index, Coord extent) {
  Coord place = extent;
#pragma unroll
  for (int axis = MAX_RANK - 1; axis > 0; --axis) {
    if (axis < extent.rank) {
      place.at[axis] = (int32_t)(index % (uint32_t)extent.at[axis]);
      index /= (uint32_t)extent.at[axis];
    }
  }
  place.at[0] = (int32_t)index;
  return place;
}
// [from_index]

/** Height and width of a coordinate of rank 3 or 4. */
static __host__ __device__ __forceinline__ Coord coord_hw(Coord place) {
  return coord2(place.at[1], place.at[2]);
}

/** Height, width and channel of a coordinate of rank 4. */
static __host__ __device__ __forceinline__ Coord coord_hwc(Coord place) {
  return coord3(place.at[1], place.at[2], place.at[3]);
}

/** Depth, height and width of a coordinate of rank 4. */
static __host__ __device__ __forceinline__ Coord coord_dhw(Coord place) {
  return coord3(place.at[0], place.at[1], place.at[2]);
}
