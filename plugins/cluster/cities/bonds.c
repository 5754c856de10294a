/* Whether a tie is bound is random, so a branch on it is mispredicted half of the time. These loops
 * therefore write every candidate to a list, and advance the list's end by the test's result. That
 * is three times as fast as block_graph_contract() after a plain union-find. */
#include "plugins/cluster/cities/bonds.h"

#include "plugins/common/graph/union_find.h"

#include <math.h>

const double BONDS[BOND_STRENGTHS] = {0.4, 1.6, 0.8, 2.2, 1.2, 3};

typedef struct BondTie {
    int32_t from;
    BlockLink link; /* to a lower node */
} BondTie;

Bonds *bonds_new(const BlockGraph *graph)
{
    int64_t links = graph->offsets[graph->count];
    Bonds *bonds = g_new(Bonds, 1);
    *bonds = (Bonds){graph,
                     .blocks = g_new(int32_t, graph->count + 1),
                     .coarse = block_graph_new(graph->count + 1, links),
                     .totals = g_memdup2(graph->nodes, sizeof(BlockTotals) * graph->count),
                     .ties = g_new(BondTie, links / 2 + 1),
                     .chances = g_new(uint16_t, BOND_STRENGTHS * (links / 2 + 1)),
                     .bound = g_new(int32_t, links / 2 + 1),
                     .loose = g_new(int32_t, links / 2 + 1)};
    for (int32_t v = 0; v < graph->count; v++)
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++)
            if (graph->links[e].to < v) {
                bonds->ties[bonds->tie_count++] = (BondTie){v, graph->links[e]};
                bonds->totals[v] =
                    block_totals_join(bonds->totals[v], (BlockTotals){0}, graph->links[e]);
            }
    uint16_t *chance = bonds->chances;
    for (int bond = 0; bond < BOND_STRENGTHS; bond++)
        for (int32_t t = 0; t < bonds->tie_count; t++)
            *chance++ =
                (uint16_t)(-expm1(-BONDS[bond] * bonds->ties[t].link.friendly) * UINT16_MAX);
    return bonds;
}

void bonds_free(Bonds *bonds)
{
    block_graph_free(bonds->coarse);
    g_free(bonds->blocks);
    g_free(bonds->totals);
    g_free(bonds->ties);
    g_free(bonds->chances);
    g_free(bonds->bound);
    g_free(bonds->loose);
    g_free(bonds);
}

/* Returns how many are bound. */
static int32_t draw_bound(Bonds *bonds, const int32_t *city_of, int bond, BurghRandom *random)
{
    const uint16_t *chances = bonds->chances + (size_t)bond * bonds->tie_count;
    BurghRandom stream = *random;
    uint64_t bits = 0;
    int32_t count = 0;
    for (int32_t t = 0; t < bonds->tie_count; t++, bits >>= 16) {
        if (t % 4 == 0)
            bits = burgh_random_bits(&stream);
        BondTie tie = bonds->ties[t];
        bonds->bound[count] = t;
        count += (city_of[tie.from] == city_of[tie.link.to]) & ((uint16_t)bits < chances[t]);
    }
    *random = stream;
    return count;
}

/* The trees are shallow, so two steps without a test nearly always reach the root. */
static inline int32_t root_of(int32_t *parents, int32_t node)
{
    return union_find_root(parents, parents[parents[node]]);
}

static int32_t join_bound(Bonds *bonds, int32_t count)
{
    int32_t *parents = bonds->blocks;
    union_find_reset(parents, bonds->graph->count);
    for (int32_t i = 0; i < count; i++) {
        BondTie tie = bonds->ties[bonds->bound[i]];
        int32_t a = root_of(parents, tie.from);
        int32_t b = root_of(parents, tie.link.to);
        parents[tie.from] = parents[tie.link.to] = parents[a] = parents[b] = MIN(a, b);
    }
    return block_graph_number_blocks(parents, bonds->graph->count);
}

/* Lists the ties between blocks, and returns their count. */
static int32_t list_loose(Bonds *bonds)
{
    const int32_t *blocks = bonds->blocks;
    int32_t count = 0;
    for (int32_t t = 0; t < bonds->tie_count; t++) {
        bonds->loose[count] = t;
        count += blocks[bonds->ties[t].from] != blocks[bonds->ties[t].link.to];
    }
    return count;
}

/* The ties inside a block are all those from its nodes, less the loose ones, which are fewer. */
static void sum_blocks(Bonds *bonds, int32_t loose_count)
{
    const int32_t *blocks = bonds->blocks;
    BlockTotals *totals = bonds->coarse->nodes;
    memset(totals, 0, sizeof *totals * (size_t)bonds->coarse->count);
    for (int32_t v = 0; v < bonds->graph->count; v++)
        totals[blocks[v]] = block_totals_join(totals[blocks[v]], bonds->totals[v], (BlockLink){0});
    for (int32_t i = 0; i < loose_count; i++) {
        BondTie tie = bonds->ties[bonds->loose[i]];
        totals[blocks[tie.from]].friendly -= tie.link.friendly;
        totals[blocks[tie.from]].hostile -= tie.link.hostile;
    }
}

/* A counting sort, whose cursors end as the offsets. */
static void link_blocks(Bonds *bonds, int32_t loose_count)
{
    const int32_t *blocks = bonds->blocks;
    BlockGraph *coarse = bonds->coarse;
    int64_t *offsets = coarse->offsets;
    memset(offsets, 0, sizeof *offsets * ((size_t)coarse->count + 2));
    for (int32_t i = 0; i < loose_count; i++) {
        offsets[blocks[bonds->ties[bonds->loose[i]].from] + 2]++;
        offsets[blocks[bonds->ties[bonds->loose[i]].link.to] + 2]++;
    }
    for (int32_t b = 0; b < coarse->count; b++)
        offsets[b + 2] += offsets[b + 1];
    for (int32_t i = 0; i < loose_count; i++) {
        BondTie tie = bonds->ties[bonds->loose[i]];
        int32_t a = blocks[tie.from];
        int32_t b = blocks[tie.link.to];
        coarse->links[offsets[a + 1]++] = (BlockLink){b, tie.link.friendly, tie.link.hostile};
        coarse->links[offsets[b + 1]++] = (BlockLink){a, tie.link.friendly, tie.link.hostile};
    }
}

void bonds_bind(Bonds *bonds, const int32_t *city_of, int bond, BurghRandom *random)
{
    bonds->coarse->count = join_bound(bonds, draw_bound(bonds, city_of, bond, random));
    int32_t loose_count = list_loose(bonds);
    sum_blocks(bonds, loose_count);
    link_blocks(bonds, loose_count);
}
