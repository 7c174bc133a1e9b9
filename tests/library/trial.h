// Solves one drawn problem, and compares D with the reference, and so every byte around D.
#pragma once

#include "tests/library/draw.h"

typedef struct {
  LayergemmStatus (*workspace_bytes)(const LayergemmProblem *problem,
                                     const LayergemmOptions *options, size_t *);
  LayergemmStatus (*multiply)(const LayergemmProblem *problem, const LayergemmOptions *options,
                              void *, size_t, void *);
} EntryPoints;

// NULL, or what was wrong.
const char *flaw_of(const Drawn *drawn, const EntryPoints *library);
