#include "common/harness/version.h"

const char layergemm_version[] = "0.1.0";
const char layergemm_commit[] = COMMIT; // from the Makefile
