#pragma once

#include "sim_halves.h"

typedef SimHalf<SIM_F16> __half, half, __nv_half, nv_half;
typedef SimHalf2<SIM_F16> __half2, half2, __nv_half2, nv_half2;
SIM_HALF_FUNCTIONS(half, half2, half, SIM_F16)
