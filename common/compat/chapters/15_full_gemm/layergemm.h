// Now library/layergemm.h.
#pragma once

#include "library/layergemm.h"
