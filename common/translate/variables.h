/** @file
 * Telling the simulator of variables: where each lies, and which begin with no value.
 */
#pragma once

#include "common/translate/declarations.h"

/** Translates the declaration that this word, one of SPACE_WORDS, is part of. It is in no function.
 * Gives its last token.
 */
int translate_global_variables(int word);

/** Translates the declarations of a device function, whose body opens here. */
void translate_local_variables(int brace);
