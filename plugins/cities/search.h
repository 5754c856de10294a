#pragma once

#include "plugins/cities/division.h"

/* Looks for the most probable cities, `k` of them unless that is 0, and leaves them in `homes` and
 * `division`. Returns false if cancelled.
 *
 * The search is multilevel. Everyone starts alone. A cycle moves single people to their best
 * cities, joins them into blocks within those, moves the blocks, and so on up to whole cities. In
 * the first cycle the prior is weakened, or one city could swallow the rest before they have
 * formed. A cycle takes time about in proportion to the ties. */
bool search_cities(BurghCall *call, Division *division, const Web *web, int32_t k,
                   BurghRandom random, int32_t *homes);
