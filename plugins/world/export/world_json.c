/* world.json. Unity's JsonUtility reads neither dictionaries, nested arrays nor nulls, so the file
 * is arrays of records, in which a key always holds one type: text, a number or a list of numbers.
 */
#include "plugins/world/export/world_json.h"

#include "plugins/common/table/columns.h"
#include "plugins/common/table/json_output.h"
#include "plugins/common/table/row_writer.h"
#include "plugins/world/export/tie_list.h"
#include "plugins/world/libworld/city_look.h"
#include "support/append.h"
#include "support/number.h"

#include <math.h>

bool world_json_end_record(WorldWriter *writer)
{
    json_end_object(&writer->json);
    return json_output_flush(writer->call, &writer->json);
}

typedef struct {
    const TableView *table;
    int32_t first_text;
    GString **keys; /* for each column, all that stands before its value */
} Records;

/* A missing cell is "" or 0. */
static void append_member(GString *out, const void *data, int32_t column, int64_t source)
{
    const Records *records = data;
    const BurghArray *values = records->table->columns[column].values;
    bool as_text = column >= records->first_text;
    double number = 0;
    append_bytes(out, records->keys[column]->str, records->keys[column]->len);
    if (source < 0) {
        append_text(out, as_text || !values || values->kind == BURGH_KIND_STRING ? "\"\"" : "0");
    } else if (values->kind == BURGH_KIND_STRING) {
        json_append_string(out, burgh_string(values, source));
    } else if (as_text) {
        g_string_append_c(out, '"');
        columns_append_number(out, values, source);
        g_string_append_c(out, '"');
    } else if (columns_number(values, source, &number) && isfinite(number)) {
        number_append(out, number);
    } else {
        append_text(out, "null");
    }
}

static void key_free(void *key)
{
    g_string_free(key, true);
}

/* These are nearly all of the file, so they bypass the JsonWriter, and each key is escaped once. */
bool world_json_put_records(WorldWriter *writer, const char *key, const TableView *table,
                            int32_t first_text)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(key_free);
    for (int32_t c = 0; c < table->column_count; c++) {
        g_ptr_array_add(keys, g_string_new(c > 0 ? ", " : ""));
        json_append_string(keys->pdata[c], table->columns[c].name);
        g_string_append(keys->pdata[c], ": ");
    }
    json_begin_array(&writer->json, key);
    json_output_write(writer->call, &writer->json);
    Records records = {table, first_text, (GString **)keys->pdata};
    int64_t bytes = rows_write(writer->call, "path", table,
                               (RowFormat){"\n    {", "}", ",", append_member, &records});
    writer->json.after_item = bytes > 0;
    json_end_array(&writer->json);
    return bytes >= 0;
}

bool world_json_put_table(WorldWriter *writer, const char *port)
{
    const BurghBuffer *buffer = burgh_input(writer->call, port);
    BurghTable table = buffer ? burgh_table(buffer) : (BurghTable){0};
    g_autofree TableColumn *columns = g_new(TableColumn, table.columns.count);
    for (int64_t c = 0; c < table.columns.count; c++)
        columns[c] = (TableColumn){table.columns.at[c]->name, table.columns.at[c], NULL};
    TableView view = {columns, (int32_t)table.columns.count, table.row_count};
    return world_json_put_records(writer, port, &view, view.column_count);
}

static void put_cities(JsonWriter *json, const BurghMap *cities)
{
    json_begin_array(json, "cities");
    for (int64_t city = 0; city < cities->count; city++) {
        json_begin_object(json, NULL);
        json_put_text(json, "id", burgh_string(cities->names, city));
        json_put_text(json, "name", burgh_string(cities->names, city));
        json_put_number(json, "x", cities->coordinates[2 * city]);
        json_put_number(json, "y", cities->coordinates[2 * city + 1]);
        json_put_number(json, "radius", cities->radii[city]);
        json_put_integer(json, "population", cities->populations[city]);
        json_put_text(json, "color", map_color(cities, (int32_t)city));
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_attributes(JsonWriter *json, const NpcTable *npcs)
{
    json_begin_array(json, "attributes");
    for (int32_t c = NPC_COLUMN_DETAILS; c < npcs->view.column_count; c++) {
        json_begin_object(json, NULL);
        json_put_text(json, "key", npcs->columns[c].name);
        json_put_text(json, "header", npcs->columns[c].values->name);
        json_end_object(json);
    }
    json_end_array(json);
}

static const BurghArray *text_column(BurghArrays columns, const char *name)
{
    const BurghArray *column = burgh_named(columns, name);
    return column && column->kind == BURGH_KIND_STRING ? column : NULL;
}

static bool put_ties(WorldWriter *writer)
{
    const BurghBuffer *buffer = burgh_input(writer->call, "graph");
    BurghGraph graph = burgh_graph(buffer);
    g_autoptr(TieList) ties = tie_list_new(buffer);
    TableColumn columns[] = {
        {"source", graph.ids, ties->sources},
        {"target", graph.ids, ties->targets},
        {"kind", text_column(graph.edge_columns, "kind"), ties->entries},
        {"weight", &ties->weights, ties->entries},
        {TIE_KIND_FORWARD, ties->written, ties->entries},
        {TIE_KIND_BACK, ties->written, ties->back_entries},
        {"place", text_column(graph.edge_columns, "place"), ties->entries},
    };
    TableView view = {columns, G_N_ELEMENTS(columns), ties->count};
    return world_json_put_records(writer, "ties", &view, view.column_count);
}

bool world_json_put(WorldWriter *writer, const NpcTable *npcs, const BurghMap *cities)
{
    static const char *const tables[] = {"roads", "advice",    "quests",
                                         "steps", "distances", "relations"};
    json_put_text(&writer->json, "format", "burgh.world");
    json_put_integer(&writer->json, "version", WORLD_FORMAT_VERSION);
    put_cities(&writer->json, cities);
    put_attributes(&writer->json, npcs);
    bool goes_on =
        world_json_put_records(writer, "npcs", &npcs->view, NPC_COLUMN_DETAILS) && put_ties(writer);
    for (size_t t = 0; goes_on && t < G_N_ELEMENTS(tables); t++)
        goes_on = world_json_put_table(writer, tables[t]);
    return goes_on;
}
