/* Newman's modularity: how much more weight lies inside groups than chance would put there. */
#pragma once

#include "plugins/common/graph/adjacency.h"

/* For weights above 0, of any size. A node with a negative group number is left out, with its
 * ties. A graph without ties scores 0. */
double modularity_of_groups(const Adjacency *graph, const int32_t *groups);
