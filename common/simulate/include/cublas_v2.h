// Many kernels' files include this, and use none of it. Whatever does use it is refused by name.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"
