#include "plugins/map/links.h"

#include "plugins/common/table/ids.h"

/* Keeps sums finite. */
static const double STRONGEST_TIE = 1e100;

Adjacency *links_gather(const BurghGraph *graph, const BurghPartition *partition,
                        const int32_t *city_of_group, int32_t city_count, LinkMeasure measure)
{
    g_autofree int32_t *cities = ids_join(graph->ids, partition->ids);
    for (int32_t v = 0; v < graph->node_count; v++)
        cities[v] = cities[v] < 0 ? -1 : city_of_group[partition->groups[cities[v]]];

    g_autoptr(GArray) links = g_array_new(false, false, sizeof(Edge));
    for (int32_t v = 0; v < graph->node_count; v++)
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++) {
            Edge link = {cities[v], cities[graph->neighbors[e]],
                         measure == LINKS_BY_COUNT ? 1 : MIN(graph->weights[e], STRONGEST_TIE)};
            if (graph->weights[e] > 0 && link.a >= 0 && link.a < link.b)
                g_array_append_val(links, link);
        }
    return adjacency_from_edges(city_count, (const Edge *)links->data, links->len);
}

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

double links_weight(const Adjacency *links, int32_t a, int32_t b)
{
    const int32_t *found = bsearch(&b, links->neighbors + links->offsets[a],
                                   adjacency_degree(links, a), sizeof b, ascending);
    return found ? links->weights[found - links->neighbors] : 0;
}
