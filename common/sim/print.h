/** @file
 * A kernel's printf(). The lanes of a warp run one after another here, but print as if together.
 */
#pragma once

#include <stdio.h>

/** Prints what the running warp has: every lane's first text, then every lane's second, and so on.
 */
void print_in_lane_order(void);

/** Sends kernels' text to a stream; or with NULL, to standard output again. */
void redirect_kernel_output(FILE *stream);
