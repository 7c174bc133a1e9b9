#include "chapters/05_dp4a/dp4a.h"
#include "tests/layers/outer_product.h"

EXPORTED const Probe dp4a_mma_probe = {probe, BLOCK_THREADS};
