/* Reads a stored result as the cache does once the checksum has passed, then uses its buffers as
 * a stage would, trusting the host's checks. */
#include "core/stage/result.h"
#include "tests/fuzz/fuzz.h"

static BurghPort outputs[] = {
    {.type = "graph", .optional = true},     {.type = "points", .optional = true},
    {.type = "partition", .optional = true}, {.type = "table", .optional = true},
    {.type = "metrics", .optional = true},   {.type = "network", .optional = true},
};

static size_t read_strings(const BurghBuffer *buffer)
{
    size_t total = 0;
    for (int64_t i = 0; i < buffer->array_count; i++) {
        const BurghArray *array = buffer->arrays[i];
        for (int64_t row = 0; array->kind == BURGH_KIND_STRING && row < array->length; row++)
            total += strlen(burgh_string(array, row)) + burgh_is_missing(array, row);
    }
    return total;
}

static size_t follow_indices(const BurghBuffer *buffer)
{
    size_t total = 0;
    if (g_str_equal(buffer->type, "graph")) {
        BurghGraph graph = burgh_graph(buffer);
        for (int64_t e = 0; e < graph.offsets[graph.node_count]; e++)
            total += strlen(burgh_string(graph.ids, graph.neighbors[e])) + (graph.weights[e] > 0);
    } else if (g_str_equal(buffer->type, "partition")) {
        BurghPartition partition = burgh_partition(buffer);
        for (int32_t row = 0; row < partition.count; row++)
            total += strlen(burgh_string(partition.labels, partition.groups[row]));
    }
    return total;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GVariant) variant =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RESULT_VARIANT), bytes, false));

    /* A real entry of a stage with one output is a seed for each type in turn. */
    volatile size_t total = 0;
    for (size_t type = 0; type < G_N_ELEMENTS(outputs); type++) {
        g_autoptr(GVariant) files = g_variant_get_child_value(variant, 4);
        Stage stage = {.outputs = &outputs[type],
                       .output_count = 1,
                       .param_count = (int)MIN(g_variant_n_children(files), 32)};
        g_autoptr(Result) result = result_from_variant(&stage, variant);
        if (result && result->outputs[0])
            total +=
                read_strings(&result->outputs[0]->view) + follow_indices(&result->outputs[0]->view);
    }
    return (int)(total & 0);
}
