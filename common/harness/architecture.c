#include "common/harness/architecture.h"

#include "common/gpu.h"
#include "common/harness/problem.h"
#include "common/status.h"

#include <stdlib.h>

static bool suits(int32_t architecture, Architecture needs) {
  return needs == SM_90A ? architecture == 90 : architecture >= (needs == SM_80 ? 80 : 75);
}

static int32_t pretended_architecture(const Device *device) {
  const char *text = getenv("LAYERGEMM_PRETEND_SM");
  char *end = NULL;
  const long number = text ? strtol(text, &end, 10) : device->architecture;
  if (number < 75 || number > 999 || (end && *end)) {
    fail(STATUS_BAD_INPUT, "LAYERGEMM_PRETEND_SM takes a number from 75 up, such as 86, not '%s'",
         text);
  }
  return (int32_t)number;
}

bool has_instructions(const Device *device, Architecture needs) {
  return suits(pretended_architecture(device), needs) && suits(device->architecture, needs);
}

void require_instructions(const Device *device, const Kernel *kernel, const char *chapter) {
  if (has_instructions(device, kernel->needs)) {
    return;
  }
  const bool truly = !suits(device->architecture, kernel->needs);
  fail(STATUS_CANNOT_RUN,
       "%s needs %s, and the %s %s sm_%d.\nThe simulator runs the same kernel on the CPU:\n"
       "    %s",
       chapter, kernel->needs == SM_80 ? "sm_80 or later" : "a Hopper GPU (sm_90)", device->name,
       truly ? "is" : "is told by LAYERGEMM_PRETEND_SM to be",
       truly ? device->architecture : pretended_architecture(device), simulator_command(chapter));
}

Multiplier settle_instructions(const Device *device, const Kernel *kernel, InType type) {
  if (!kernel->planner) {
    return kernel->multiplier;
  }
  Architecture newest = kernel->planner->newest;
  while (!has_instructions(device, newest)) {
    --newest;
  }
  limit_instructions(newest);
  return type != IN_S8      ? multiplier_of(kernel, type)
         : newest == SM_90A ? MULTIPLY_WGMMA
                            : MULTIPLY_MMA;
}
