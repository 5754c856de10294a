#pragma once

#include "plugins/cities/consensus.h"
#include "plugins/cities/web.h"

/* The model's verdict on each person, with `k` cities unless that is 0. A small web gets the
 * consensus of samples from several chains, and a large one the result of one search. Returns the
 * number of cities, which are numbered from 0, or -1 if cancelled. */
int32_t judge_cities(BurghCall *call, const Web *web, int32_t k, BurghRandom random,
                     Verdict *verdicts);
