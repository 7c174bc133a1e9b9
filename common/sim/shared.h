/** @file
 * A block's shared memory: its `__shared__` variables, and the dynamic part.
 */
#pragma once

#include "common/sim/memory.h"

enum { SPOILED_BYTE = 0xC5 /**< What shared memory holds until it is written. */ };

/** Begins a launch, which has used no variable yet. */
void begin_shared_memory(size_t dynamic_bytes);

/** Gives a new cluster its shared memory, full of junk, as real blocks find it. */
void spoil_shared_memory(int32_t blocks);

/** A variable's declaration is reached: by a thread, or at file scope as the program starts. */
void declare_shared(Region *variable);

/** Counts a variable among the launch's. It faults, or refuses the launch, if there is no room. */
void use_shared(Region *variable);

/** The alignment that a variable has wherever nvcc puts it among the launch's others. */
size_t sure_alignment(const Region *variable);

/** The dynamic shared memory of each block, in bytes. */
size_t dynamic_shared_bytes(void);

/** Whether these bytes lie in the running block's shared memory. */
bool is_shared(const void *address, size_t bytes);
