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

static void append_value(GString *out, const BurghArray *values, int64_t source)
{
    if (values->kind == BURGH_KIND_STRING)
        xml_append_text(out, burgh_string(values, source));
    else
        columns_append_number(out, values, source);
}

/* Nodes or edges. Their first columns are their own, and the rest are their data. */
typedef struct {
    int32_t own_count;
    struct {
        TableColumn column; /* whose name is the text that opens its cell */
        const char *closing;
    } own[3];
    char key_prefix;
    const TableView *data;
    const char *end;
} Elements;

static void append_cell(GString *out, const void *data, int32_t column, int64_t source)
{
    const Elements *elements = data;
    if (source < 0)
        return;
    if (column < elements->own_count) {
        append_text(out, elements->own[column].column.name);
        append_value(out, elements->own[column].column.values, source);
        append_text(out, elements->own[column].closing);
    } else {
        append_text(out, "<data key=\"");
        g_string_append_c(out, elements->key_prefix);
        number_append_integer(out, column - elements->own_count);
        append_text(out, "\">");
        append_value(out, elements->data->columns[column - elements->own_count].values, source);
        append_text(out, "</data>");
    }
}

static int64_t write_elements(BurghCall *call, const char *param, Elements elements)
{
    int32_t count = elements.own_count + elements.data->column_count;
    g_autofree TableColumn *columns = g_new(TableColumn, count);
    for (int32_t c = 0; c < count; c++)
        columns[c] = c < elements.own_count ? elements.own[c].column
                                            : elements.data->columns[c - elements.own_count];
    return rows_write(call, param, &(TableView){columns, count, elements.data->row_count},
                      (RowFormat){NULL, elements.end, NULL, append_cell, &elements});
}

static Elements node_elements(const BurghArray *ids, const TableView *nodes)
{
    return (Elements){1, {{{"    <node id=\"", ids, NULL}, "\">"}}, 'n', nodes, "</node>\n"};
}

static Elements edge_elements(const BurghArray *ids, const GraphmlEdges *edges)
{
    TableColumn weights = edges->weights;
    return (Elements){3,
                      {{{"    <edge source=\"", ids, edges->sources}, "\""},
                       {{" target=\"", ids, edges->targets}, "\">"},
                       {{"<data key=\"weight\">", weights.values, weights.pick}, "</data>"}},
                      'e',
                      &edges->data,
                      "</edge>\n"};
}

bool graphml_write_edges(BurghCall *call, const char *param, const BurghArray *ids,
                         const TableView *nodes, const GraphmlEdges *lists, int list_count)
{
    static const char tail[] = "  </graph>\n</graphml>\n";
    g_autoptr(GString) head = g_string_new(NULL);
    append_head(head, nodes, &lists->data);
    burgh_write(call, param, head->str, head->len);
    int64_t bytes = write_elements(call, param, node_elements(ids, nodes));
    for (int i = 0; i < list_count; i++)
        bytes += write_elements(call, param, edge_elements(ids, &lists[i]));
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
