#include "common/sim/gpus.h"

#include <string.h>

enum { KIB = 1024 };

static const GpuModel gpus[] = {
    {"sm_90", "H100", 90, 132, 2048, 32, 227 * KIB, 228 * KIB, 80, 50, 5120, 1980, 2619},
    {"sm_86", "RTX 3090", 86, 82, 1536, 16, 99 * KIB, 100 * KIB, 24, 6, 384, 1695, 9751},
    {"sm_80", "A100", 80, 108, 2048, 32, 163 * KIB, 164 * KIB, 40, 40, 5120, 1410, 1215},
    {"sm_75", "T4", 75, 40, 1024, 16, 64 * KIB, 64 * KIB, 16, 4, 256, 1590, 5001},
};

const GpuModel *simulated_gpu = gpus;

const GpuModel *find_gpu_model(const char *model) {
  for (size_t i = 0; i < sizeof gpus / sizeof *gpus; ++i) {
    if (strcmp(model, gpus[i].model) == 0) {
      return &gpus[i];
    }
  }
  return NULL;
}
