/* A plugin as built against 1.0, which uses every service and reads every built-in type. */
#include <burgh/network.h>
#include <burgh/plugin.h>

typedef struct {
    BurghGraph graph;
    double *strengths;
} Weighing;

static void weigh(void *data, int64_t begin, int64_t end)
{
    const Weighing *weighing = data;
    for (int64_t v = begin; v < end; v++)
        for (int64_t e = weighing->graph.offsets[v]; e < weighing->graph.offsets[v + 1]; e++)
            weighing->strengths[v] += weighing->graph.weights[e];
}

static void report_inputs(BurghCall *call)
{
    BurghTable table = burgh_table(burgh_input(call, "table"));
    burgh_report(call, "table: %d rows, the last on line %d", table.row_count,
                 (int)table.lines[table.row_count - 1]);
    BurghPartition partition = burgh_partition(burgh_input(call, "partition"));
    burgh_report(
        call, "partition: b in %s",
        burgh_string(partition.labels, partition.groups[burgh_find_id(partition.ids, "b")]));
    burgh_report(call, "points: %d", burgh_points(burgh_input(call, "points")).count);
    BurghNetwork network = burgh_network(burgh_input(call, "network"));
    burgh_report(call, "network: %s is %g", burgh_value_name(&network, 0, 1),
                 burgh_attribute(&network, 0).table[1]);
    const BurghInput *score = burgh_input_at(call, "scores", 0);
    burgh_report(call, "%s: %g groups", score->label,
                 burgh_metric(burgh_field(score->buffer, "groups")));
}

static bool run(BurghCall *call)
{
    BurghGraph graph = burgh_graph(burgh_input(call, "graph"));
    BurghOutput out = burgh_output(call, "partition");
    int32_t *groups = burgh_new_partition(out, graph.ids);
    double *strengths =
        burgh_add_numbers(burgh_columns(out), "strength", BURGH_KIND_DOUBLE, graph.node_count);
    if (!groups || !strengths ||
        !burgh_parallel_for(call, graph.node_count, 2, weigh, &(Weighing){graph, strengths}))
        return false;
    for (int32_t v = 0; v < graph.node_count; v++)
        groups[v] = strengths[v] > burgh_number(call, "above") ? 0 : 5;
    burgh_set_missing(out, strengths, 0);
    burgh_add_picked_strings(burgh_columns(out), "word", (const char *[]){"yes"}, 1,
                             (int32_t[]){0, -1, 0}, 3);

    report_inputs(call);
    BurghRandom random = burgh_random(call, "key");
    burgh_note(call, "drew %d", burgh_random_below(&random, 1000000));
    burgh_write(call, "to", burgh_param(call, "from")->bytes, 6);
    burgh_progress(call, 1);
    return !burgh_cancelled(call);
}

static const BurghStage stage = {
    BURGH_STAGE("released.everything", "Use all of ABI 1.0", run),
    BURGH_INPUTS(
        BURGH_PORT("graph", "graph", "Three nodes"), BURGH_PORT("table", "table", "A table"),
        BURGH_PORT("partition", "partition", "A partition"),
        BURGH_PORT("points", "points", "Points"), BURGH_PORT("network", "network", "A network"),
        BURGH_PORT("scores", "metrics", "Scores", .list = true)),
    BURGH_OUTPUTS(BURGH_PORT("partition", "partition", "The strong and the weak")),
    BURGH_PARAMS(BURGH_PARAM("above", BURGH_NUMBER, "What is strong", .fallback = "2.5",
                             .range = "(0, inf)"),
                 BURGH_PARAM("from", BURGH_INPUT_PATH, "A file", .required = true),
                 BURGH_PARAM("to", BURGH_OUTPUT_PATH, "Its start", .fallback = "start.txt")),
};

BURGH_PLUGIN(&stage)
