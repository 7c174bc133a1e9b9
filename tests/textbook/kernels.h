// Small GEMMs in the style of a textbook, in C. The first two are right.
#pragma once

#include "common/gemm.h"

#ifdef __cplusplus
extern "C" {
#endif
extern const Kernel grid_kernel, split_kernel;
extern const Kernel racing_kernel, unset_kernel, row_major_kernel, flat_kernel, ring_tail_kernel,
    scaling_kernel, loose_kernel, undescribed_kernel;
#ifdef __cplusplus
}
#endif
