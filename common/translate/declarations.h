/** @file
 * Recognizing a declaration of variables from its tokens alone, with no table of types.
 */
#pragma once

#include "common/translate/tokens.h"

/** The words that put a variable in one of the GPU's memories. */
#define SPACE_WORDS "__shared__ __constant__ __managed__ __device__"

/** The words that are followed by a bracket, but name no function. */
#define ATTRIBUTE_WORDS "__attribute__ alignas _Alignas __launch_bounds__"

/** The same, for those that stand for a type. */
#define TYPEOF_WORDS "decltype __typeof__ __typeof typeof"

enum { MAX_DECLARATORS = 64 };

/** One variable. */
typedef struct {
  int name;
  int dimensions;
  bool has_value;
} Declarator;

/** A statement that declares some. */
typedef struct {
  int begin, semicolon;
  int first_declarator; ///< All that comes before this is the type and its qualifiers.
  int count;            ///< Those that were understood: 0 if this is no such statement.
  Declarator at[MAX_DECLARATORS];
} Declaration;

/** Reads the statement that begins here. */
Declaration read_declaration(int begin);

/** The first of these words among its qualifiers, or 0. */
int find_qualifier(const Declaration *declaration, const char *words);
