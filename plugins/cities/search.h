#pragma once

#include "plugins/cities/division.h"

/* Looks for the most probable cities, `k` of them unless that is 0, and leaves them in `homes` and
 * `division`. Returns false if cancelled.
 *
 * The search is multilevel. Small blocks are grown and made the first cities. Then each cycle moves
 * single people, joins them into blocks within their cities, moves those, and so on up to whole
 * cities and down again. The prior, which favours large cities, gains its weight over the cycles,
 * so that borders are settled before merges. A cycle takes time in proportion to the ties. */
bool search_cities(BurghCall *call, Division *division, const Web *web, int32_t k,
                   BurghRandom random, int32_t *homes);
