/** @file
 * Timing a verified kernel beside the baseline. docs/reproduce.md gives the reasons.
 */
#pragma once

#include "common/harness/problem.h"
#include "common/harness/spread.h"

/** The outcome of a race. */
typedef struct {
  Spread kernel, baseline; ///< The baseline has no rounds if it did not run.
  const char *no_baseline; ///< If so, why.
  bool sustained;          ///< Under unbroken load, not in bursts. Never so on the simulator.
} Timing;

/** Times the kernel, and cuBLASLt if it gives the expected result. Exits 1 if a launch fails. */
Timing time_kernel(const Kernel *kernel, const Device *device, const Problem *problem,
                   Operands *operands, const Matrix *expected);

/** The same under unbroken load, so that the GPU's power limit sets its clock. */
Timing time_sustained(const Kernel *kernel, const Device *device, const Problem *problem,
                      Operands *operands, const Matrix *expected);

/** Tera-operations a second, counting a multiply and an add for each product. */
double tops(const Spec *spec, double microseconds);
