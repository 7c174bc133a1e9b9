/** @file
 * A and B are f16.
 */
#pragma once

#define TYPE_FORM                                                                                  \
  { .type = IN_F16 }
#define HALF_TYPE HALF_F16
#define HALF_NAME "f16"

#include "library/types/half.h"
