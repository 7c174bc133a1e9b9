/** @file
 * Puts the lanes of the running warp back together: those at the same spot make one request.
 */
#pragma once

#include "common/inspect/sites.h"
#include "common/inspect/trail.h"

/** Adds the running lane to the request at this spot, and gives the request's site.
 *
 * `address` and `width` matter only for a load or a store. `for_caller` is as in present_calls().
 */
Site *join_request(Spot spot, Operation operation, const void *address, int32_t width,
                   bool for_caller);

/** Charges every request so far to its site. No more lanes will join them. */
void settle_requests(void);
