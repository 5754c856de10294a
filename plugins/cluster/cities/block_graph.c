#include "plugins/cluster/cities/block_graph.h"

#include "plugins/cluster/cities/link_sums.h"
#include "plugins/common/table/ints.h"
#include "plugins/common/table/row_groups.h"
#include "support/linux.h"

#include <math.h>

enum { MEDIAN_SAMPLE = 4096 };
static const double HEAVIEST = 255; /* times the median; heavier ties count as this */
static const double LIGHTEST = 1e-6;

BlockGraph *block_graph_new(int32_t count, int64_t link_capacity)
{
    BlockGraph *graph = g_new(BlockGraph, 1);
    *graph = (BlockGraph){count, g_new0(BlockTotals, (size_t)count + 1),
                          g_new0(int64_t, (size_t)count + 1), g_new(BlockLink, link_capacity + 1),
                          false};
    linux_prefer_huge_pages(graph->nodes, sizeof(BlockTotals) * (size_t)count);
    linux_prefer_huge_pages(graph->offsets, sizeof(int64_t) * (size_t)count);
    linux_prefer_huge_pages(graph->links, sizeof(BlockLink) * (size_t)link_capacity);
    return graph;
}

void block_graph_free(BlockGraph *graph)
{
    g_free(graph->nodes);
    g_free(graph->offsets);
    g_free(graph->links);
    g_free(graph);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median absolute weight in an evenly spaced sample. A weight of 0 is not a tie. */
static double median_weight(const double *weights, int64_t count)
{
    double sample[MEDIAN_SAMPLE];
    size_t taken = 0;
    for (int64_t e = 0; e < count; e++)
        if (weights[e] != 0) {
            sample[taken++] = fabs(weights[e]);
            e += count / MEDIAN_SAMPLE;
        }
    qsort(sample, taken, sizeof *sample, compare_doubles);
    return taken ? sample[taken / 2] : 1;
}

/* A tie's strength is log2(1 + weight / median): about linear for light ties, and logarithmic for
 * heavy ones. Returns the mean strength of the friendly ties. */
static double fill_links(BlockGraph *graph, const BurghGraph *input)
{
    double median = median_weight(input->weights, input->offsets[input->node_count]);
    double total = 0;
    int64_t friendly_count = 0;
    int64_t kept = 0;
    for (int32_t v = 0; v < graph->count; v++) {
        for (int64_t e = input->offsets[v]; e < input->offsets[v + 1]; e++) {
            double weight = input->weights[e];
            if (weight == 0)
                continue;
            double ratio = fabs(weight) / median;
            float strength = (float)log2(1 + CLAMP(ratio, LIGHTEST, HEAVIEST));
            BlockLink link = {input->neighbors[e], weight > 0 ? strength : 0,
                              weight < 0 ? strength : 0};
            graph->links[kept++] = link;
            total += link.friendly;
            friendly_count += weight > 0;
        }
        graph->offsets[v + 1] = kept;
    }
    return friendly_count ? total / (double)friendly_count : 1;
}

/* Turns degrees into propensities. Each is shrunk towards the mean by the share of the degrees'
 * variance that Poisson noise explains: the posterior mean of a gamma-Poisson model, fitted by
 * moments. */
static void shrink_propensities(BlockGraph *graph)
{
    double sum = 0;
    double squares = 0;
    int32_t tied = 0;
    for (int32_t v = 0; v < graph->count; v++) {
        sum += graph->nodes[v].propensity;
        squares += graph->nodes[v].propensity * graph->nodes[v].propensity;
        tied += graph->nodes[v].propensity > 0;
    }
    double mean = tied ? sum / tied : 1;
    double variance = tied ? squares / tied - mean * mean : 0;
    double degree_share = variance > mean ? 1 - mean / variance : 0;
    for (int32_t v = 0; v < graph->count; v++)
        graph->nodes[v].propensity = 1 + degree_share * (graph->nodes[v].propensity / mean - 1);
}

static void scale_friendly_ties(BlockGraph *graph, double mean)
{
    for (int64_t e = 0; e < graph->offsets[graph->count]; e++)
        graph->links[e].friendly /= (float)mean;
}

void block_graph_weigh_people(BlockGraph *graph)
{
    for (int32_t v = 0; v < graph->count; v++) {
        graph->nodes[v].people = 1;
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++)
            graph->nodes[v].propensity += graph->links[e].friendly;
    }
    shrink_propensities(graph);
}

BlockGraph *block_graph_of_people(const BurghGraph *input, const int32_t *labels)
{
    BlockGraph *graph = block_graph_new(input->node_count, input->offsets[input->node_count]);
    scale_friendly_ties(graph, fill_links(graph, input));
    block_graph_weigh_people(graph);
    for (int32_t v = 0; labels && v < graph->count; v++)
        graph->nodes[v].label = labels[v];
    return graph;
}

void block_graph_total(const BlockGraph *graph, const int32_t *blocks, int32_t count,
                       BlockTotals *totals)
{
    memset(totals, 0, sizeof *totals * (size_t)count);
    for (int32_t v = 0; v < graph->count; v++) {
        BlockLink inside = {0};
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++) {
            float share = blocks[graph->links[e].to] == blocks[v] ? 0.5F : 0; /* seen twice */
            inside.friendly += share * graph->links[e].friendly;
            inside.hostile += share * graph->links[e].hostile;
        }
        totals[blocks[v]] = block_totals_join(totals[blocks[v]], graph->nodes[v], inside);
    }
}

/* Adds a node to the block being built, whose links so far are `sums`. */
static void add_to_block(const BlockGraph *graph, const int32_t *blocks, int32_t node,
                         BlockTotals *block, LinkSums *sums)
{
    BlockLink inside = {0};
    for (int64_t e = graph->offsets[node]; e < graph->offsets[node + 1]; e++) {
        BlockLink link = graph->links[e];
        int32_t to = blocks[link.to];
        if (to == blocks[node]) { /* seen from both ends */
            inside.friendly += link.friendly / 2;
            inside.hostile += link.hostile / 2;
        } else if (to >= 0) {
            link_sums_add(sums, to, link);
        }
    }
    *block = block_totals_join(*block, graph->nodes[node], inside);
}

BlockGraph *block_graph_contract(const BlockGraph *graph, const int32_t *blocks, int32_t count)
{
    g_autoptr(Groups) groups = groups_new(ints_copy(blocks, graph->count), graph->count);
    const int32_t *end = groups->rows + groups->starts[groups->count];
    BlockGraph *coarse = block_graph_new(count, graph->offsets[graph->count]);
    g_autofree int32_t *slots = g_new0(int32_t, (size_t)count + 1);
    for (int32_t b = 0; b < count; b++) {
        LinkSums sums = {coarse->links + coarse->offsets[b], 0, slots};
        Group members = groups_at(groups, b);
        for (const int32_t *at = members.rows; at < members.rows + members.count; at++) {
            block_graph_prefetch(graph, blocks, at, end - at);
            add_to_block(graph, blocks, *at, &coarse->nodes[b], &sums);
        }
        coarse->offsets[b + 1] = coarse->offsets[b] + sums.count;
        link_sums_reset(&sums);
    }
    return coarse;
}

/* The mean strength of the friendly links between blocks, each counted by its strength so that the
 * many weak links of a common value do not lower it. */
static double usual_strength_between(const BlockGraph *graph, const int32_t *blocks)
{
    double total = 0;
    double squares = 0;
    for (int32_t v = 0; v < graph->count; v++)
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++)
            if (blocks[graph->links[e].to] != blocks[v]) {
                total += graph->links[e].friendly;
                squares += (double)graph->links[e].friendly * graph->links[e].friendly;
            }
    return total > 0 ? squares / total : 1;
}

BlockGraph *block_graph_of_households(const BlockGraph *graph, const int32_t *blocks, int32_t count)
{
    BlockGraph *coarse = block_graph_contract(graph, blocks, count);
    coarse->of_households = true;
    scale_friendly_ties(coarse, usual_strength_between(graph, blocks));
    for (int32_t b = 0; b < count; b++)
        coarse->nodes[b] =
            (BlockTotals){.propensity = (double)coarse->nodes[b].people * count / graph->count,
                          .people = 1,
                          .label = coarse->nodes[b].label};
    return coarse;
}

BlockLabels block_graph_labels(const BlockGraph *graph)
{
    BlockLabels labels = {0};
    for (int32_t v = 0; v < graph->count; v++) {
        labels.count = MAX(labels.count, graph->nodes[v].label);
        labels.nodes += graph->nodes[v].label > 0;
    }
    return labels;
}

int32_t block_graph_number_blocks(int32_t *parents, int32_t count)
{
    int32_t sets = 0;
    for (int32_t v = 0; v < count; v++) {
        int32_t parent = parents[v];
        parents[v] = sets; /* for a root, which then reads it back without a branch */
        parents[v] = parents[parent];
        sets += parent == v;
    }
    return sets;
}
