/* Islets are the components too small to be cities: lone people, couples, small families. The ties
 * say that each belongs together, but not where. */
#pragma once

#include "plugins/cities/consensus.h"
#include "plugins/cities/web.h"

/* Numbers everyone else, the mainland, from 0 in `places`, where people of islets get -1. People
 * who are tied get numbers close together, which spares the cache. Returns the mainland's size. */
int32_t islets_find_mainland(const Web *web, int32_t *places);

/* Gives the people of islets their verdicts; the mainland has its own, with `settled` cities.
 * Islets fill the cities from `settled` up to `total` or, if there are none, join the others. The
 * largest goes first, each to the smallest city, or to the next if it has enemies there. Islets
 * stay whole unless a city would be left empty. */
void islets_place(const Web *web, const int32_t *places, int32_t settled, int32_t total,
                  Verdict *verdicts);
