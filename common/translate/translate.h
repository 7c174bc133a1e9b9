/** @file
 * The translation of one preprocessed file of CUDA into C or C++ that calls the simulator.
 */
#pragma once

#include <stdbool.h>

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
