// What the kernel of tests/hazards does before it computes a right answer.
#pragma once

#include "common/gemm.h"

typedef struct {
  const char *name;
  KernelFunction kernel;
} Scene;

enum { THREADS = 64, DYNAMIC_BYTES = 1024 };

// The parameter of a kernel that has no use for it.
#define NO_PROBLEM __attribute__((unused)) const Gemm problem

// Each list ends with a scene that has no name.
extern const Scene mistakes[], patterns[];

// D = A·B, one thread for each element in turn.
void plain_product(Gemm problem);
