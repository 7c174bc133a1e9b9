/** @file
 * Puts the lanes of the running warp back together: those at the same spot make one request.
 */
#pragma once

#include "common/inspect/sites.h"
#include "common/inspect/trail.h"

/** Adds the running lane to the request at this spot, and gives the request's site. */
Site *join_request(Spot spot, Operation operation, const Operand *operand);

/** Charges every request so far to its site. No more lanes will join them. */
void settle_requests(void);
