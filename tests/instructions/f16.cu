#define HALF_TYPE HALF_F16
#include "tests/instructions/halves.h"

EXPORTED const Trial f16_pair_trial = {try_half2, NULL, 1, 1024, 0, SM_75};
EXPORTED const Trial f16_mma_trial = {try_half_mma, NULL, 1, 64, 0, SM_75};
