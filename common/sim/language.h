/** @file
 * What lets the simulator's headers serve both C and C++.
 *
 * cuda_words.h and all that it includes are seen by every reader's program. So besides CUDA's own
 * names they declare only names that begin with `sim_`, `Sim` or `SIM_`.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SIM_BEGIN_C extern "C" {
#define SIM_END_C }
#else
#define SIM_BEGIN_C ///< Between this and SIM_END_C, names have C's linkage.
#define SIM_END_C   ///< See SIM_BEGIN_C.
#endif

/** gcc's hooks miss a struct that goes straight between memory and a call, so no call may remain.
 */
#define SIM_INLINE inline __attribute__((always_inline))

/** A value that nothing has set. It is NaN as any float, and very large as any integer. */
#define SIM_UNSET_WORD 0x7FF5FFC5U
