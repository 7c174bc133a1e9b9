// A chapter that first runs one small kernel for the inspector to look at. The answer is right
// whatever that does, so only the inspector can fail the run.
//
//     SCENE=read_before_write build/tests/inspect/hazards --size 8
#include "common/harness/chapter.h"
#include "common/status.h"
#include "tests/hazards/scenes.h"

#include <stdlib.h>
#include <string.h>

static KernelFunction find(const Scene *scene, const char *name) {
  while (scene->name && strcmp(scene->name, name) != 0) {
    ++scene;
  }
  return scene->kernel;
}

static bool launch(const Gemm *problem) {
  const char *name = getenv("SCENE");
  const KernelFunction mistake = name ? find(mistakes, name) : NULL;
  const KernelFunction scene = mistake || !name ? mistake : find(patterns, name);
  if (!scene) {
    fail(STATUS_BAD_INPUT, "set SCENE to one of the names in tests/hazards");
  }
  return launch_kernel(scene, 1, THREADS, DYNAMIC_BYTES, problem) &&
         launch_kernel(plain_product, 1, THREADS, 0, problem);
}

static const Kernel kernel = {
    .launch = launch, .tile_m = 8, .tile_n = 8, .tile_k = 8, .row_alignment = 16};
static const Chapter chapter = {"hazards", {{"default", &kernel, "one scene, then the product"}}};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
