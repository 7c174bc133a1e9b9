/** @file
 * From the number of a thread or a block to its index, and to its name in a message.
 */
#pragma once

#include "common/sim/cuda_words.h"

/** The index of number `number` among `size`. x varies fastest. */
uint3 index_of(uint64_t number, dim3 size);

/** Sets blockIdx. */
void set_block(uint64_t number);

/** "5" in a block of one dimension, and "(1, 2)" in one of two. It lasts for three more calls. */
const char *thread_name(int32_t number);

/** The same for a block of the grid. */
const char *block_name(uint64_t number);

/** "256", or "16 x 16". It lasts as long. */
const char *size_name(dim3 size);
