// Now common/isa/cp_async_bulk.h.
#pragma once

#include "common/isa/cp_async_bulk.h"
#include "common/tensor_map.h"
