/** @file
 * A and B are bf16. Turing's tensor cores do not take it.
 */
#pragma once

#define TYPE_FORM                                                                                  \
  { .type = IN_BF16 }
#define HALF_TYPE HALF_BF16
#define HALF_NAME "bf16"

#include "library/types/half.h"
