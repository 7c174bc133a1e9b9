/** @file
 * Remembers who last wrote each byte of shared memory and who has read it since, and faults at an
 * access that nothing orders after theirs.
 */
#pragma once

#include "common/inspect/areas.h"
#include "common/inspect/sites.h"

/** Begins a cluster, whose shared memory nothing has written. */
void races_restart(void);

/** The bytes of the `__shared__` variables that it has touched. */
size_t variable_bytes_used(void);

/** A thread's operation at `site` uses these bytes of a shared area. */
void check_access(int32_t thread, const Site *site, Area *area, size_t offset, size_t bytes);

/** A barrier has opened for all of the cluster, so no plain read before it can race any more. */
void forget_readers(void);

/** Lets these bytes be read though nothing has written them. */
void excuse_junk(Area *area, size_t offset, size_t bytes);

/** Gives a ticket for the deferred operation whose accesses were just checked. */
uint32_t take_ticket(void);

/** Whether that operation has yet to finish. */
bool is_unfinished(uint32_t ticket);

/** That operation finishes, and tells `barrier`, or else its own thread. */
void redeem_ticket(uint32_t ticket, const void *barrier);

/** Faults if the cluster read what nothing wrote, or ends while the TMA still needs its memory. */
void check_cluster_end(void);
