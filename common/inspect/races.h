/** @file
 * Remembers who last wrote each byte of shared memory and who has read it since, and faults at an
 * access that nothing orders after theirs.
 */
#pragma once

#include "common/inspect/areas.h"
#include "common/inspect/sites.h"

/** Begins a cluster, whose `shared_bytes` nothing has written. */
void races_restart(size_t shared_bytes);

/** A thread's operation at `site` uses these bytes of a shared area. */
void check_access(int32_t thread, const Site *site, const Area *area, size_t offset, size_t bytes);

/** Lets these bytes be read though nothing has written them. */
void excuse_junk(const Area *area, size_t offset, size_t bytes);

/** Gives a ticket for the deferred operation whose accesses were just checked. */
uint32_t take_ticket(void);

/** Whether that operation has yet to finish. */
bool is_unfinished(uint32_t ticket);

/** That operation finishes, and tells `barrier`, or else its own thread. */
void redeem_ticket(uint32_t ticket, const void *barrier);

/** Faults if the cluster read what nothing wrote, or ends while the TMA still needs its memory. */
void check_cluster_end(void);
