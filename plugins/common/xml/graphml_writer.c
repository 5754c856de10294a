#include "plugins/common/xml/graphml_writer.h"

#include "plugins/common/table/columns.h"
#include "plugins/common/table/row_writer.h"
#include "plugins/common/xml/escape.h"
#include "plugins/common/xml/parse.h"
#include "support/append.h"
#include "support/number.h"

static void append_key(GString *out, const char *owner, int64_t index, const char *name,
                       BurghKind kind)
{
    static const char *const types[] = {[BURGH_KIND_INT32] = "int",
                                        [BURGH_KIND_INT64] = "long",
                                        [BURGH_KIND_DOUBLE] = "double",
                                        [BURGH_KIND_STRING] = "string"};
    g_string_append_printf(out, "  <key id=\"%c%d\" for=\"%s\" attr.name=\"", owner[0], (int)index,
                           owner);
    xml_append_text(out, name);
    g_string_append_printf(out, "\" attr.type=\"%s\"/>\n", types[kind]);
}

static void append_head(GString *out, const TableView *nodes, const TableView *edges)
{
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
                         "  <key id=\"" GRAPHML_OWN_IDS "\" for=\"graph\""
                         " attr.name=\"" GRAPHML_OWN_IDS "\" attr.type=\"string\"/>\n");
    for (int32_t c = 0; c < nodes->column_count; c++)
        append_key(out, "node", c, nodes->columns[c].name, nodes->columns[c].values->kind);
    for (int32_t c = 0; c < edges->column_count; c++)
        append_key(out, "edge", c, edges->columns[c].name, edges->columns[c].values->kind);
    g_string_append(
        out, "  <key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n"
             "  <graph edgedefault=\"undirected\">\n");
}

static void append_data(GString *out, char owner, int64_t index, const TableColumn *column,
                        int64_t row)
{
    int64_t source = table_source_row(column, row);
    if (source < 0)
        return;
    append_text(out, "<data key=\"");
    g_string_append_c(out, owner);
    number_append_integer(out, index);
    append_text(out, "\">");
    if (column->values->kind == BURGH_KIND_STRING)
        xml_append_text(out, burgh_string(column->values, source));
    else
        columns_append_number(out, column->values, source);
    append_text(out, "</data>");
}

typedef struct {
    const BurghArray *ids;
    const TableView *nodes;
    const GraphmlEdges *edges;
} GraphRows;

static void append_node(GString *out, const void *data, int64_t node)
{
    const BurghArray *ids = ((const GraphRows *)data)->ids;
    const TableView *nodes = ((const GraphRows *)data)->nodes;
    append_text(out, "    <node id=\"");
    xml_append_text(out, burgh_string(ids, node));
    append_text(out, "\">");
    for (int32_t c = 0; c < nodes->column_count; c++)
        append_data(out, 'n', c, &nodes->columns[c], node);
    append_text(out, "</node>\n");
}

static void append_edge(GString *out, const void *data, int64_t row)
{
    const BurghArray *ids = ((const GraphRows *)data)->ids;
    const GraphmlEdges *edges = ((const GraphRows *)data)->edges;
    append_text(out, "    <edge source=\"");
    xml_append_text(out, burgh_string(ids, edges->sources[row]));
    append_text(out, "\" target=\"");
    xml_append_text(out, burgh_string(ids, edges->targets[row]));
    append_text(out, "\"><data key=\"weight\">");
    columns_append_number(out, edges->weights.values, table_source_row(&edges->weights, row));
    append_text(out, "</data>");
    for (int32_t c = 0; c < edges->data.column_count; c++)
        append_data(out, 'e', c, &edges->data.columns[c], row);
    append_text(out, "</edge>\n");
}

bool graphml_write_edges(BurghCall *call, const char *param, const BurghArray *ids,
                         const TableView *nodes, const GraphmlEdges *lists, int list_count)
{
    static const char tail[] = "  </graph>\n</graphml>\n";
    g_autoptr(GString) head = g_string_new(NULL);
    append_head(head, nodes, &lists->data);
    burgh_write(call, param, head->str, head->len);
    GraphRows rows = {ids, nodes, lists};
    int64_t bytes = rows_write(call, param, nodes, append_node, &rows);
    for (; rows.edges < lists + list_count; rows.edges++) {
        TableColumn ends[] = {{"source", ids, rows.edges->sources},
                              {"target", ids, rows.edges->targets}};
        bytes += rows_write(call, param, &(TableView){ends, 2, rows.edges->data.row_count},
                            append_edge, &rows);
    }
    burgh_write(call, param, tail, strlen(tail));
    xml_note_if_unreadable(call, param, bytes + (int64_t)(head->len + strlen(tail)));
    return !burgh_cancelled(call);
}

bool graphml_write(BurghCall *call, const char *param, const BurghGraph *graph,
                   const TableView *nodes)
{
    int64_t entry_count = graph->offsets[graph->node_count];
    g_autofree int32_t *sources = g_new(int32_t, entry_count / 2 + 1);
    g_autofree int32_t *targets = g_new(int32_t, entry_count / 2 + 1);
    g_autofree int32_t *entries = g_new(int32_t, entry_count / 2 + 1);
    int64_t count = 0;
    for (int32_t node = 0; node < graph->node_count; node++)
        for (int64_t entry = graph->offsets[node]; entry < graph->offsets[node + 1]; entry++)
            if (graph->neighbors[entry] > node) {
                sources[count] = node;
                targets[count] = graph->neighbors[entry];
                entries[count++] = (int32_t)entry;
            }
    BurghArrays data = graph->edge_columns;
    g_autofree TableColumn *columns = g_new(TableColumn, data.count + 1);
    for (int64_t c = 0; c < data.count; c++)
        columns[c] = (TableColumn){data.at[c]->name, data.at[c], entries};
    BurghArray weights = table_numbers(BURGH_KIND_DOUBLE, graph->weights, entry_count);
    GraphmlEdges edges = {
        sources, targets, {"weight", &weights, entries}, {columns, (int32_t)data.count, count}};
    return graphml_write_edges(call, param, graph->ids, nodes, &edges, 1);
}
