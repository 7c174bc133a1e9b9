/** @file
 * What the viewer shows of a run, as one line of JSON. common/viewer/runs.js reads it. It is no
 * lasting format: each page has its own viewer.
 */
#pragma once

#include "common/inspect/speed_limit.h"
#include "common/text.h"

/** A kernel's counts, or with NULL all kernels': with their source, their speed limits, and as
 * many requests from the trace as `room` bytes can hold. The caller frees it.
 */
Bytes record_counts(const char *kernel, UsefulWork work, size_t room);

/** The last fault's threads and byte, with their source. It is empty if there was none. */
Bytes record_fault(void);
