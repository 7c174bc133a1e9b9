// The current GPU, and whether this build can run on it.
#include "common/gpu.h"

#include "common/cuda/failure.h"
#include "common/gemm.h"

#include <stdlib.h>
#include <string.h>

static Architecture newest_allowed = SM_90A;

void limit_instructions(Architecture newest) {
  newest_allowed = newest;
}

// BUILT_FOR lists the targets of common/cuda/toolkit.mk. Machine code also runs on later GPUs of
// its own generation, unless its target ends in "a".
static bool is_built_for(long number) {
  for (const char *word = BUILT_FOR; *word; word += strspn(word, " ")) {
    char *suffix = NULL;
    const long target = strtol(word, &suffix, 10);
    const long last = *suffix == 'a' ? target : *suffix == 'p' ? number : target / 10 * 10 + 9;
    if (number >= target && number <= last) {
      return true;
    }
    word = suffix + strcspn(suffix, " ");
  }
  return false;
}

bool find_gpu(Gpu *gpu) {
  enum { MAJOR, MINOR, SMS, ATTRIBUTES };
  static const enum cudaDeviceAttr wanted[ATTRIBUTES] = {cudaDevAttrComputeCapabilityMajor,
                                                         cudaDevAttrComputeCapabilityMinor,
                                                         cudaDevAttrMultiProcessorCount};
  int found[ATTRIBUTES] = {0};
  int device = 0;
  cudaError_t error = cudaGetDevice(&device);
  for (int i = 0; error == cudaSuccess && i < ATTRIBUTES; ++i) {
    error = cudaDeviceGetAttribute(&found[i], wanted[i], device);
  }
  const int number = found[MAJOR] * 10 + found[MINOR];
  const Architecture has = number == 90 ? SM_90A : number >= 80 ? SM_80 : SM_75;
  *gpu = (Gpu){has < newest_allowed ? has : newest_allowed, found[SMS], device};
  if (error != cudaSuccess) {
    return note_failure(error, "no usable GPU: %s", cudaGetErrorString(error));
  }
  if (number < 75) {
    return note_failure(cudaErrorInvalidDevice, "the GPU is sm_%d, which is older than sm_75",
                        number);
  }
  return is_built_for(number) ||
         note_failure(cudaErrorNoKernelImageForDevice,
                      "layergemm was built for ARCH=%s, and the GPU is sm_%d. Build it again, with "
                      "make ARCH=%d",
                      BUILT_FOR, number, number);
}

// With no GPU, the launch that comes next fails and says why.
int32_t resident_blocks(void) {
  Gpu gpu;
  return find_gpu(&gpu) ? gpu.sm_count : 1;
}
