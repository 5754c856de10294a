/* Binding ties at random into blocks, for each sweep of swendsen_wang.h. */
#pragma once

#include "plugins/cluster/cities/block_graph.h"

enum { BOND_STRENGTHS = 6 };

/* A tie inside a city is bound with probability 1 - exp(-bond * strength). */
extern const double BONDS[BOND_STRENGTHS];

/* One chain's workspace. */
typedef struct {
    const BlockGraph *graph;
    int32_t *blocks;    /* of each node, by the last binding */
    BlockGraph *coarse; /* of those blocks; two of them may have several links */

    int32_t tie_count;
    BlockTotals *totals; /* of each node, with its ties to lower nodes */
    struct BondTie *ties;
    uint16_t *chances; /* of binding, out of 65,536: by bond, then by tie */
    int32_t *bound;    /* rows of `ties` */
    int32_t *loose;
} Bonds;

Bonds *bonds_new(const BlockGraph *graph);
void bonds_free(Bonds *bonds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bonds, bonds_free)

/* Makes `blocks` and `coarse` anew with BONDS[bond]. O(nodes + links). */
void bonds_bind(Bonds *bonds, const int32_t *city_of, int bond, BurghRandom *random);
