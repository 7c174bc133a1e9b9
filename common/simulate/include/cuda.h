// Many programs include this, and use only the runtime. The driver API is not here.
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
