// The library's front door for f32.
#include "chapters/16_fp32/floats.h"

extern const Kernel fp32_kernel;

const Kernel *choose_fp32(InType type, Architecture has) {
  (void)type, (void)has;
  return &fp32_kernel;
}

LayergemmStatus layergemm_multiply_fp32(const LayergemmProblem *problem, void *workspace,
                                        size_t workspace_bytes, void *stream) {
  return multiply_floats(TAKES_F32, choose_fp32, problem, workspace, workspace_bytes, stream);
}
