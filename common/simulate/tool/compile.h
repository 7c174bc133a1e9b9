// From a reader's files to a program. common/simulate/simulate.mk settles the compiler and its
// flags.
#pragma once

#include "common/simulate/tool/request.h"

// The folder that has the headers, the translator and the runtimes.
const char *support_folder(void);

// Builds the program in `folder`, and gives its path. Exits 2 if it does not compile.
const char *compile_program(const Request *request, const char *folder);
