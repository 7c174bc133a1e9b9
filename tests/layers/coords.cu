#include "chapters/01_coords/coord.h"
#include "tests/layers/expect.h"

static __host__ __device__ __forceinline__ void check_making(Verdict *verdict) {
  const Coord place = coord4(2, 3, 5, 7);
  EXPECT(place.rank == 4 && place.at[0] == 2 && place.at[1] == 3 && place.at[3] == 7);
  EXPECT(coord1(9).rank == 1 && coord1(9).at[0] == 9);
  EXPECT(coord2(8, 9).at[ROW] == 8 && coord2(8, 9).at[COL] == 9);
  EXPECT(coord_equal(place, coord4(2, 3, 5, 7)));
  EXPECT(!coord_equal(place, coord4(2, 3, 5, 8)));
  EXPECT(!coord_equal(coord2(1, 0), coord1(1)));
  EXPECT(coord_equal(coord_fill(3, -4), coord3(-4, -4, -4)));
  EXPECT(coord_equal(coord_hw(place), coord2(3, 5)));
  EXPECT(coord_equal(coord_hw(coord3(2, 3, 5)), coord2(3, 5)));
  EXPECT(coord_equal(coord_hwc(place), coord3(3, 5, 7)));
  EXPECT(coord_equal(coord_dhw(place), coord3(2, 3, 5)));
}

static __host__ __device__ __forceinline__ void check_arithmetic(Verdict *verdict) {
  const Coord a = coord4(12, -7, 9, 1);
  const Coord b = coord4(5, 2, -3, 4);
  EXPECT(coord_equal(coord_add(a, b), coord4(17, -5, 6, 5)));
  EXPECT(coord_equal(coord_sub(a, b), coord4(7, -9, 12, -3)));
  EXPECT(coord_equal(coord_mul(a, b), coord4(60, -14, -27, 4)));
  EXPECT(coord_equal(coord_div(a, b), coord4(2, -3, -3, 0)));
  EXPECT(coord_equal(coord_div(coord1(9), coord1(2)), coord1(4)));
  EXPECT(coord_dot(a, b, 100) == 123);
  EXPECT(coord_dot(coord2(1 << 20, 3), coord2(1 << 20, 1), 0) == (INT64_C(1) << 40) + 3);
  EXPECT(coord_count(coord3(1 << 12, 1 << 12, 1 << 12)) == INT64_C(1) << 36);
  EXPECT(coord_count(coord1(5)) == 5 && coord_count(coord2(5, 0)) == 0);
}

static __host__ __device__ __forceinline__ void check_boxes(Verdict *verdict) {
  EXPECT(coord_equal(coord_clamp(coord3(-1, 4, 9), coord_fill(3, 0), coord3(5, 5, 5)),
                     coord3(0, 4, 5)));
  EXPECT(coord_inside(coord2(0, 0), coord2(2, 3)) && coord_inside(coord2(1, 2), coord2(2, 3)));
  EXPECT(!coord_inside(coord2(2, 0), coord2(2, 3)) && !coord_inside(coord2(0, 3), coord2(2, 3)));
  EXPECT(!coord_inside(coord2(-1, 0), coord2(2, 3)));
  for (uint32_t index = 0; index < 2 * 3 * 4 * 5; ++index) {
    const Coord place = coord_from_index(index, coord4(2, 3, 4, 5));
    EXPECT(coord_inside(place, coord4(2, 3, 4, 5)));
    EXPECT(coord_dot(place, coord4(60, 20, 5, 1), 0) == index);
  }
}

static __host__ __device__ __forceinline__ void check_coords(Verdict *verdict) {
  check_making(verdict);
  check_arithmetic(verdict);
  check_boxes(verdict);
}

static __global__ void probe(const Gemm problem) {
  check_coords(VERDICT(problem));
}

void probe_coords_on_host(Verdict *verdict) {
  check_coords(verdict);
}

EXPORTED const Probe coords_probe = {probe, 1};
