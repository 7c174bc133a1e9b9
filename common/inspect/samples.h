/** @file
 * One line's requests from the trace, for a recording.
 */
#pragma once

#include "common/inspect/tally.h"

/** Prints, as members of a JSON object, the first `most` requests that each of the first `warps`
 * made at this line, and the shape of their memory.
 *
 * A request is [warp, cost, ideal, offset]: that of its first lane. Unless they are as in the one
 * before, there follow its width, each lane's distance from that offset, and each lane's wavefront.
 */
void print_samples(FILE *json, const LineCounts *line, const char *kernel, int32_t most,
                   int32_t warps);
