#define HALF_TYPE HALF_BF16
#include "tests/instructions/halves.h"

EXPORTED const Trial bf16_pair_trial = {try_half2, NULL, 1, 1024, 0, .needs = SM_80};
EXPORTED const Trial bf16_mma_trial = {try_half_mma, NULL, 1, 64, 0, .needs = SM_80};
