/** @file
 * The most that one SM of each GPU can do in a clock, for the speed limit.
 */
#pragma once

#include "common/base.h"

/** The parts of an SM that multiply. */
typedef enum {
  UNIT_MAD,
  UNIT_DP4A,
  UNIT_FMA,
  UNIT_HALF2,
  UNIT_S8_TENSOR,
  UNIT_HALF_TENSOR,
  UNIT_TF32_TENSOR,
  UNIT_COUNT
} Unit;

/** One GPU, at its boost clock. */
typedef struct {
  const char *article, *name;
  int32_t architecture, sms;
  double ghz, dram_gb_per_s;
  double wavefronts;            ///< Of L1 and shared memory together, for one SM in one clock.
  int32_t products[UNIT_COUNT]; ///< Likewise.
  bool is_checked;              ///< Against the GPU itself.
} Peaks;

enum { PEAKS_COUNT = 4 };

/** The H100 comes first. */
extern const Peaks gpu_peaks[PEAKS_COUNT];
