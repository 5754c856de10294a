#include "plugins/world/advice/tie_counts.h"

#include "support/prefetch.h"

TieCounts *tie_counts_new(int32_t city_count)
{
    TieCounts *ties = g_new(TieCounts, 1);
    *ties = (TieCounts){0, g_new0(int32_t, city_count), g_new0(double, city_count),
                        g_array_new(false, false, sizeof(int32_t))};
    return ties;
}

void tie_counts_free(TieCounts *ties)
{
    g_free(ties->counts);
    g_free(ties->weights);
    g_array_unref(ties->cities);
    g_free(ties);
}

static int heavier_first(const void *a, const void *b, void *weights)
{
    double first = ((const double *)weights)[*(const int32_t *)a];
    double second = ((const double *)weights)[*(const int32_t *)b];
    return (first < second) - (first > second);
}

/* Most callers go through the people in order, so the entries after this one come next. */
static void prefetch_cities(const Contacts *contacts, const int32_t *city_of, int64_t entry)
{
    enum { NEAR = 12, FAR = 24 };
    const BurghGraph *graph = &contacts->graph;
    if (entry + FAR >= graph->offsets[graph->node_count])
        return;
    prefetch(&contacts->person_of_node[graph->neighbors[entry + FAR]]);
    prefetch(&city_of[MAX(contacts->person_of_node[graph->neighbors[entry + NEAR]], 0)]);
}

void tie_counts_fill(TieCounts *ties, const Contacts *contacts, int32_t person,
                     const int32_t *city_of)
{
    for (guint i = 0; i < ties->cities->len; i++) {
        ties->counts[g_array_index(ties->cities, int32_t, i)] = 0;
        ties->weights[g_array_index(ties->cities, int32_t, i)] = 0;
    }
    g_array_set_size(ties->cities, 0);
    ties->total = 0;

    const BurghGraph *graph = &contacts->graph;
    int32_t node = contacts->node_of_person[person];
    if (node < 0)
        return;
    for (int64_t e = graph->offsets[node]; e < graph->offsets[node + 1]; e++) {
        prefetch_cities(contacts, city_of, e);
        int32_t other = contacts->person_of_node[graph->neighbors[e]];
        if (other < 0 || graph->weights[e] <= 0)
            continue;
        ties->total++;
        int32_t city = city_of[other];
        if (city < 0)
            continue;
        if (ties->counts[city]++ == 0)
            g_array_append_val(ties->cities, city);
        ties->weights[city] += graph->weights[e];
    }
    if (ties->cities->len > 1)
        g_array_sort_with_data(ties->cities, heavier_first, ties->weights);
}

int32_t tie_counts_strongest(const TieCounts *ties, int32_t except)
{
    for (guint i = 0; i < ties->cities->len; i++)
        if (g_array_index(ties->cities, int32_t, i) != except)
            return g_array_index(ties->cities, int32_t, i);
    return -1;
}
