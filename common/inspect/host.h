/** @file
 * What code on the host may touch of the device's memory, and when.
 */
#pragma once

#include "common/inspect/areas.h"

/** A kernel, or a copy that the host has not waited for, writes to an area. */
void note_late_write(Area *area, const void *address, size_t bytes);

/** The host loads or stores these bytes. Exits if it could not with a GPU. */
void check_host_access(const void *address, size_t bytes, bool writes);
