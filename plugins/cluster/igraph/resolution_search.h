/* Reaching k groups with a method that maximises modularity. */
#pragma once

#include "plugins/cluster/igraph/adapter.h"

#define MODULARITY_PARAMS                                                                          \
    BURGH_PARAM("k", BURGH_INTEGER, "The number of groups to aim for, by varying the resolution",  \
                .range = "[1, inf)"),                                                              \
        BURGH_PARAM("resolution", BURGH_NUMBER,                                                    \
                    "Higher gives smaller groups; with k, only the first to be tried",             \
                    .fallback = "1", .range = "[1e-9, 1e9]")

typedef igraph_error_t (*AtResolution)(const IgraphProblem *problem, double resolution,
                                       igraph_vector_int_t *membership);

/* Clusters at the parameter "resolution" or, if k is wanted, at the resolution that comes nearest.
 */
igraph_error_t resolution_search(const IgraphProblem *problem, AtResolution cluster,
                                 igraph_vector_int_t *membership);
