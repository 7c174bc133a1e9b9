/** @file
 * What each of the library's entry points does first: it refuses what the kernels could not
 * survive.
 */
#pragma once

#include "chapters/15_full_gemm/layergemm.h"
#include "chapters/15_full_gemm/packing.h"

/** The sets of types that an entry point may take for A and B. */
typedef enum { TAKES_BYTES = 1, TAKES_F32 = 2, TAKES_HALVES = 4 } Takes;

/** Checks all but the pointers' presence, and gives the problem as a stack, and the card. */
LayergemmStatus admit(const LayergemmProblem *problem, Takes takes, Stack *stack, Card *card);

/** The workspace to ask a caller for, with room to move up to an aligned address. */
size_t bytes_to_ask(size_t needed);

/** Checks the rest, and hands over the workspace and the stream. D must not be empty. */
LayergemmStatus equip(Stack *stack, size_t needed, void *workspace, size_t workspace_bytes,
                      void *stream);
