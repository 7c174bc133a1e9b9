/** @file
 * The GPUs whose limits the simulator can apply.
 */
#pragma once

#include "common/base.h"

enum {
  SHARED_WITHOUT_OPTING_IN = 48 * 1024, ///< A block's static and dynamic shared memory together.
  MOST_SHARED_OF_ANY = 227 * 1024,      ///< The largest `block_shared_bytes`.
  MAX_BLOCK_DEPTH = 64,                 ///< Of blockDim.z.
  MAX_GRID_HEIGHT = 65535,              ///< Of gridDim.y and gridDim.z.
};

/** One kind of GPU. */
typedef struct {
  const char *model; ///< As `--gpu-model` spells it.
  const char *name;
  int32_t architecture; ///< 86 for sm_86.
  int32_t sm_count, sm_threads, sm_blocks;
  int32_t block_shared_bytes, sm_shared_bytes;
  int32_t memory_gib, cache_mib, bus_bits, clock_mhz, memory_mhz;
} GpuModel;

/** The GPU of this model, or NULL. */
const GpuModel *find_gpu_model(const char *model);

/** Whose limits apply. It begins as the H100. */
extern const GpuModel *simulated_gpu;
