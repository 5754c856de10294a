/* People's ties, seen as ties between their cities. */
#pragma once

#include "plugins/common/graph/adjacency.h"

typedef enum { LINKS_BY_COUNT, LINKS_BY_STRENGTH } LinkMeasure;

/* Adds up the friendly ties between each two cities. `city_of_group` gives each group of the
 * partition a city below `city_count`, or -1. */
Adjacency *links_gather(const BurghGraph *graph, const BurghPartition *partition,
                        const int32_t *city_of_group, int32_t city_count, LinkMeasure measure);

/* 0 if the two have no link. */
double links_weight(const Adjacency *links, int32_t a, int32_t b);
