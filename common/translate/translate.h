/** @file
 * The translation of one preprocessed file of CUDA into C or C++ that calls the simulator.
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/** Whether the file is C++. */
extern bool is_cpp;

/** Translates each function and variable that has one of CUDA's qualifiers. */
void translate_functions(void);

/** Translates each `kernel<<<…>>>(…)`. */
void translate_launches(void);

/** Whether `<<<` begins at this token. */
bool opens_launch(int at);

/** Refuses what a device function may do on a GPU but not here, between these two tokens. */
void refuse_unsupported(int begin, int end);

/** Tells the inspector of each loop in this body that has `#pragma unroll`, ... */
void mark_unrolled_loops(int brace);

/** ... and whether its function is an accessor, which is told by its caller what to touch. */
void mark_accessor(int brace);

/** Makes a file of assembly count its multiplications of floats, if it is for the inspector. */
void count_float_products(const char *assembly, FILE *counting);
