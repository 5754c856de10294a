#include "plugins/compress/fake_edges.h"

struct FakeEdgeCounter {
    const Adjacency *graph;
    int32_t *sizes;   /* by root */
    int32_t *next;    /* each supernode's members, listed from its root and ended by -1 */
    int32_t *seen_by; /* by root: the last supernode to have counted it as adjacent */
};

FakeEdgeCounter *fake_edge_counter_new(const Adjacency *graph)
{
    FakeEdgeCounter *counter = g_new(FakeEdgeCounter, 1);
    int32_t count = graph->node_count;
    *counter = (FakeEdgeCounter){graph, g_new(int32_t, count), g_new(int32_t, count),
                                 g_new(int32_t, count)};
    return counter;
}

void fake_edge_counter_free(FakeEdgeCounter *counter)
{
    g_free(counter->sizes);
    g_free(counter->next);
    g_free(counter->seen_by);
    g_free(counter);
}

static void list_members(FakeEdgeCounter *counter, int32_t *parents)
{
    for (int32_t v = 0; v < counter->graph->node_count; v++) {
        /* A parent is never a later node, so it already points at its root. */
        int32_t root = parents[v] = parents[parents[v]];
        counter->sizes[v] = 0;
        counter->sizes[root]++;
        counter->next[v] = -1;
        counter->next[v] = counter->next[root];
        counter->next[root] = root == v ? -1 : v;
        counter->seen_by[v] = -1;
    }
}

/* The number of nodes in the supernodes next to that of `root`. */
static int64_t adjacent_nodes(FakeEdgeCounter *counter, const int32_t *roots, int32_t root)
{
    const Adjacency *graph = counter->graph;
    int64_t total = 0;
    counter->seen_by[root] = root;
    for (int32_t v = root; v >= 0; v = counter->next[v]) {
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++) {
            int32_t other = roots[graph->neighbors[e]];
            total += (int64_t)(counter->seen_by[other] != root) * counter->sizes[other];
            counter->seen_by[other] = root;
        }
    }
    return total;
}

/* After decompression a node is tied to the rest of its supernode and to all of each adjacent
 * one. Those degrees, less the graph's own, count each fake edge twice. O(nodes + edges). */
int64_t fake_edges_count(FakeEdgeCounter *counter, int32_t *parents)
{
    const Adjacency *graph = counter->graph;
    list_members(counter, parents);
    int64_t degrees = 0;
    for (int32_t root = 0; root < graph->node_count; root++) {
        int64_t size = counter->sizes[root];
        if (size > 0)
            degrees += size * (size - 1 + adjacent_nodes(counter, parents, root));
    }
    return (degrees - graph->offsets[graph->node_count]) / 2;
}
