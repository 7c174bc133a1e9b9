#pragma once

#include "sim_halves.h"

typedef SimHalf<SIM_BF16> __nv_bfloat16, nv_bfloat16;
typedef SimHalf2<SIM_BF16> __nv_bfloat162, nv_bfloat162;
SIM_HALF_FUNCTIONS(nv_bfloat16, nv_bfloat162, bfloat16, SIM_BF16)
