/* Label propagation: again and again, everyone moves to the city that their ties pull them to. */
#include <burgh/plugin.h>

/* The city with the most weight among a person's ties. `pull` is all zero before and after. */
static int32_t favorite_city(const BurghGraph *graph, int32_t person, const int32_t *cities,
                             double *pull)
{
    int64_t first = graph->offsets[person];
    int64_t end = graph->offsets[person + 1];
    for (int64_t tie = first; tie < end; tie++)
        pull[cities[graph->neighbors[tie]]] += graph->weights[tie];

    int32_t best = cities[person];
    for (int64_t tie = first; tie < end; tie++)
        if (pull[cities[graph->neighbors[tie]]] > pull[best])
            best = cities[graph->neighbors[tie]];

    for (int64_t tie = first; tie < end; tie++)
        pull[cities[graph->neighbors[tie]]] = 0;
    return best;
}

static bool run(BurghCall *call)
{
    BurghGraph graph = burgh_graph(burgh_input(call, "graph"));
    int32_t *cities = burgh_new_partition(burgh_output(call, "partition"), graph.ids);
    double *pull = calloc((size_t)graph.node_count + 1, sizeof *pull);
    if (!cities || !pull) {
        free(pull);
        return burgh_fail(call, "not enough memory for %d people", graph.node_count);
    }
    for (int32_t person = 0; person < graph.node_count; person++)
        cities[person] = person;

    BurghRandom random = burgh_random(call, "order");
    int64_t rounds = burgh_integer(call, "rounds");
    for (int64_t round = 0; round < rounds && !burgh_cancelled(call); round++) {
        for (int32_t move = 0; move < graph.node_count; move++) {
            int32_t person = burgh_random_below(&random, graph.node_count);
            cities[person] = favorite_city(&graph, person, cities, pull);
        }
        burgh_progress(call, (double)(round + 1) / (double)rounds);
    }
    free(pull);
    return true;
}

static const BurghStage stage = {
    BURGH_STAGE("acme.cities", "Find cities by label propagation", run),
    BURGH_INPUTS(BURGH_PORT("graph", "graph", "Who knows whom")),
    BURGH_OUTPUTS(BURGH_PORT("partition", "partition", "Each person's city")),
    BURGH_PARAMS(BURGH_PARAM("rounds", BURGH_INTEGER, "Moves for each person, on average",
                             .fallback = "30", .range = "[1, 10000]")),
};

BURGH_PLUGIN(&stage)
