// Now common/isa/tensor_map.h. A kernel's parameters are a struct of its own.
#pragma once

#include "common/isa/tensor_map.h"
#include "common/stack.h"

typedef struct {
  TensorMap a, b, d;
  Gemm problem;
  Spacing spacing;
} MappedGemm;

typedef void (*MappedFunction)(MappedGemm mapped);
DEFINE_LAUNCHER(launch_with_maps, MappedGemm)

static inline bool launch_mapped(MappedFunction function, int64_t blocks, int32_t cluster_blocks,
                                 int32_t threads, size_t shared_bytes, const MappedGemm *mapped) {
  return launch_with_maps(function, (LaunchConfig){blocks, threads, shared_bytes, cluster_blocks},
                          mapped);
}
