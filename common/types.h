/** @file
 * The types of the elements of matrices.
 */
#pragma once

#include "common/base.h"

/** The element type of A and B. */
typedef enum { IN_S8, IN_F32, IN_F16, IN_BF16 } InType;

/** The element type of C and D. */
typedef enum { OUT_S32, OUT_F32, OUT_S8, OUT_F16, OUT_BF16 } OutType;

/** Bytes in one element of A or B. */
static inline int32_t in_bytes(InType type) {
  return type == IN_S8 ? 1 : type == IN_F32 ? 4 : 2;
}

/** Bytes in one element of C or D. */
static inline int32_t out_bytes(OutType type) {
  return type == OUT_S8 ? 1 : type == OUT_S32 || type == OUT_F32 ? 4 : 2;
}
