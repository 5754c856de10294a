/* A graph whose nodes are blocks: sets of one or more people, who change city together. */
#pragma once

#include "plugins/cluster/cities/link_sums.h"
#include "support/prefetch.h"

#include <burgh/plugin.h>
#include <glib.h>

/* What the model needs to know about a set of people: a block or a city. */
typedef struct {
    double propensity; /* the sum of their expected degrees, relative to the mean degree */
    double friendly;   /* the total strength of the ties among them with a weight above 0 */
    double hostile;    /* and of those with a weight below 0 */
    int32_t people;
    int32_t label; /* that of its known people, from 1, or 0. A block with a label never moves */
} BlockTotals;

typedef struct {
    int32_t count;
    BlockTotals *nodes;
    int64_t *offsets; /* node v has the links from offsets[v] up to offsets[v + 1] */
    BlockLink *links;
    bool of_households; /* whether each "person" stands for a household */
} BlockGraph;

/* With its nodes and offsets zeroed. */
BlockGraph *block_graph_new(int32_t count, int64_t link_capacity);

/* A node for each person, with their label unless `labels` is NULL. Weights become strengths,
 * scaled so that friendly ties average 1. */
BlockGraph *block_graph_of_people(const BurghGraph *input, const int32_t *labels);

/* Makes each node of a new graph one person, with a propensity that fits their links. */
void block_graph_weigh_people(BlockGraph *graph);

/* A graph of `count` nodes, in which node v is part of node blocks[v], or is left out if that is
 * negative. O(nodes + links). */
BlockGraph *block_graph_contract(const BlockGraph *graph, const int32_t *blocks, int32_t count);

/* The nodes of that graph alone, where every node is in a block. */
void block_graph_total(const BlockGraph *graph, const int32_t *blocks, int32_t count,
                       BlockTotals *totals);

/* Like block_graph_contract() on a graph of people, but each block counts as one person, who has
 * only the block's ties to other blocks and a propensity in proportion to its size. */
BlockGraph *block_graph_of_households(const BlockGraph *graph, const int32_t *blocks,
                                      int32_t count);

void block_graph_free(BlockGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlockGraph, block_graph_free)

typedef struct {
    int32_t count; /* of labels */
    int32_t nodes; /* that have one */
} BlockLabels;

BlockLabels block_graph_labels(const BlockGraph *graph);

/* Replaces union-find parents by numbers from 0 for their sets, and returns the count. */
int32_t block_graph_number_blocks(int32_t *parents, int32_t count);

/* The union of two sets, given the ties between them. */
static inline BlockTotals block_totals_join(BlockTotals a, BlockTotals b, BlockLink between)
{
    return (BlockTotals){a.propensity + b.propensity, a.friendly + b.friendly + between.friendly,
                         a.hostile + b.hostile + between.hostile, a.people + b.people,
                         MAX(a.label, b.label)};
}

/* The part has no label. */
static inline BlockTotals block_totals_without(BlockTotals whole, BlockTotals part,
                                               BlockLink between)
{
    return (BlockTotals){
        whole.propensity - part.propensity, whole.friendly - part.friendly - between.friendly,
        whole.hostile - part.hostile - between.hostile, whole.people - part.people, whole.label};
}

/* Replaces the sums with the links of one node, summed by the group that each leads to. */
static inline void link_sums_gather(LinkSums *sums, const BlockGraph *graph, int32_t node,
                                    const int32_t *groups)
{
    link_sums_reset(sums);
    for (int64_t e = graph->offsets[node]; e < graph->offsets[node + 1]; e++)
        link_sums_add(sums, groups[graph->links[e].to], graph->links[e]);
}

/* They may lie across two cache lines. */
static inline void block_totals_prefetch(const BlockTotals *totals)
{
    prefetch(&totals->propensity);
    prefetch(&totals->label);
}

/* For a walk over `nodes`, of which `left` remain: asks for the links of those a little ahead, and
 * for the groups that they lead to. */
static inline void block_graph_prefetch(const BlockGraph *graph, const int32_t *groups,
                                        const int32_t *nodes, int64_t left)
{
    enum { NEAR = 6, MIDDLE = 12, FAR = 18 };
    if (left <= FAR)
        return;
    prefetch(&graph->offsets[nodes[FAR]]);
    block_totals_prefetch(&graph->nodes[nodes[MIDDLE]]);
    prefetch(&graph->links[graph->offsets[nodes[MIDDLE]]]);
    prefetch(&graph->links[graph->offsets[nodes[MIDDLE] + 1]]);
    prefetch(&groups[nodes[MIDDLE]]);
    for (int64_t e = graph->offsets[nodes[NEAR]]; e < graph->offsets[nodes[NEAR] + 1]; e++)
        prefetch(&groups[graph->links[e].to]);
}
