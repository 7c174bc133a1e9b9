/** @file
 * Layer 16, on the host: a problem of floats is told to the kernels as one of bytes.
 */
#pragma once

#include "chapters/15_full_gemm/admission.h"

/** What will be packed, with K and the leading dimensions in bytes. */
Packing decide_float_packing(const Stack *stack);

/** The workspace for that. */
size_t float_workspace(const Stack *stack);

/** Packs what it must, and launches the kernel for each member. The workspace must be aligned. */
bool launch_floats(const Kernel *kernel, const Stack *stack);

/** launch_packing(), for elements of 2 or 4 bytes. */
EXPORTED bool launch_float_packing(const Operand *from, const Operand *to);

/** The kernel for a type, on a card that has these instructions. */
typedef const Kernel *(*KernelChoice)(InType type, Architecture has);

/** Chapter 16's. */
const Kernel *choose_fp32(InType type, Architecture has);

/** All that an entry point of the library does for floats. */
LayergemmStatus multiply_floats(Takes takes, KernelChoice choose, const LayergemmProblem *problem,
                                void *workspace, size_t workspace_bytes, void *stream);
