/** @file
 * From the options to the problem that they ask for. Whatever cannot work exits 2.
 */
#pragma once

#include "common/harness/options.h"

/** The user's files, checked against each other, and the sizes that they and the options set. */
Problem read_request(const Options *options);

/** Gives the sizes still unset these values, and checks the leading dimensions against them. */
void settle_shape(Spec *spec, const Spec *defaults, const Kernel *kernel);

/** Checks, before any work is done, that the output files can be written and destroy nothing. */
void check_outputs(const Options *options);
