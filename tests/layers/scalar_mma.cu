#include "chapters/04_thread_mma/scalar.h"
#include "tests/layers/outer_product.h"

EXPORTED const Probe scalar_mma_probe = {probe, BLOCK_THREADS};
