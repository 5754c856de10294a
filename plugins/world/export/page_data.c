/* A table is a list of columns, each {"name", "numbers"} or {"name", "texts"}. Among the texts, a
 * number n repeats the nth distinct text, counted from 0. */
#include "plugins/world/export/page_data.h"

#include "plugins/common/svg/palette.h"
#include "plugins/common/table/columns.h"
#include "plugins/common/table/ids.h"
#include "plugins/common/table/ints.h"
#include "plugins/common/table/kinds.h"
#include "plugins/common/table/lists.h"
#include "plugins/common/table/string_index.h"
#include "plugins/world/export/tie_list.h"
#include "plugins/world/export/world_inputs.h"
#include "plugins/world/libworld/city_look.h"
#include "plugins/world/libworld/people.h"

/* The number in `index` of each value as text, or -1. A number's text is kept in `copies`. */
static int32_t *number_texts(const BurghArray *values, StringIndex *index, GStringChunk *copies)
{
    if (values->kind == BURGH_KIND_STRING)
        return string_index_add_column(index, values);
    g_autoptr(GString) scratch = g_string_new(NULL);
    int32_t *numbers = g_new(int32_t, values->length + 1);
    for (int64_t row = 0; row < values->length; row++) {
        const char *text = columns_text(values, row, scratch);
        numbers[row] =
            text ? string_index_add(index, g_string_chunk_insert_const(copies, text)) : -1;
    }
    return numbers;
}

/* A missing cell is "". */
static void put_texts(JsonWriter *json, const TableColumn *column, int64_t row_count)
{
    g_autoptr(GStringChunk) copies = g_string_chunk_new(1024);
    g_autoptr(StringIndex) texts = string_index_new();
    int32_t blank = string_index_add(texts, "");
    g_autofree int32_t *numbers = number_texts(column->values, texts, copies);
    g_autofree int32_t *places = ints_new(string_index_count(texts), -1);
    int32_t written = 0;
    json_begin_array(json, "texts");
    for (int64_t row = 0; row < row_count; row++) {
        int64_t source = table_source_row(column, row);
        int32_t number = source < 0 ? blank : numbers[source];
        if (places[number] >= 0) {
            json_put_integer(json, NULL, places[number]);
        } else {
            places[number] = written++;
            json_put_text(json, NULL, string_index_list(texts)[number]);
        }
    }
    json_end_array(json);
}

/* A missing cell is 0. */
static void put_numbers(JsonWriter *json, const TableColumn *column, int64_t row_count)
{
    json_begin_array(json, "numbers");
    for (int64_t row = 0; row < row_count; row++) {
        int64_t source = table_source_row(column, row);
        double number = 0;
        if (source >= 0)
            columns_number(column->values, source, &number);
        json_put_number(json, NULL, number);
    }
    json_end_array(json);
}

static void put_column(JsonWriter *json, TableColumn column, int64_t row_count, bool as_text)
{
    json_begin_object(json, NULL);
    json_put_text(json, "name", column.name);
    if (as_text || column.values->kind == BURGH_KIND_STRING)
        put_texts(json, &column, row_count);
    else
        put_numbers(json, &column, row_count);
    json_end_object(json);
}

static void put_arrays(JsonWriter *json, BurghArrays arrays)
{
    for (int64_t c = 0; c < arrays.count; c++) {
        const BurghArray *array = arrays.at[c];
        put_column(json, (TableColumn){array->name, array, NULL}, array->length, false);
    }
}

/* An optional port that nothing reached gives a table with no columns. */
static void put_port(JsonWriter *json, BurghCall *call, const char *port)
{
    const BurghBuffer *buffer = burgh_input(call, port);
    json_begin_array(json, port);
    if (buffer)
        put_arrays(json, burgh_table(buffer).columns);
    json_end_array(json);
}

static void put_cities(JsonWriter *json, const BurghPoints *cities)
{
    json_begin_array(json, "cities");
    put_column(json, (TableColumn){"id", cities->ids, NULL}, cities->count, true);
    BurghArray coordinates =
        table_numbers(BURGH_KIND_DOUBLE, cities->coordinates, 2 * (int64_t)cities->count);
    g_autofree int32_t *rows = g_new(int32_t, cities->count);
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t city = 0; city < cities->count; city++)
            rows[city] = 2 * city + axis;
        put_column(json, (TableColumn){axis ? "y" : "x", &coordinates, rows}, cities->count, false);
    }
    put_arrays(json, cities->columns);
    json_end_array(json);
}

/* A household or a workplace such as "none" is blank, or the page would gather people in it. */
static void put_detail(JsonWriter *json, const BurghArray *column)
{
    bool gathers =
        column->kind == BURGH_KIND_STRING && (columns_same_name(column->name, "household") ||
                                              columns_same_name(column->name, "workplace"));
    g_autofree int32_t *rows = gathers ? g_new(int32_t, column->length) : NULL;
    for (int32_t row = 0; rows && row < column->length; row++)
        rows[row] = people_cell_is_stated(burgh_string(column, row)) ? row : -1;
    put_column(json, (TableColumn){column->name, column, rows}, column->length, true);
}

/* The details are a table of their own, since their headers may be anything. */
static void put_people(WebPageWriter *writer, const NpcTable *npcs)
{
    JsonWriter *json = &writer->json;
    json_begin_array(json, "people");
    for (int c = 0; c < NPC_COLUMN_DETAILS; c++) {
        put_column(json, npcs->columns[c], npcs->people.count, c == NPC_COLUMN_REASON);
        web_page_flush(writer);
    }
    json_end_array(json);
    json_begin_array(json, "details");
    for (int64_t c = 0; c < npcs->people.details.count; c++) {
        put_detail(json, npcs->people.details.at[c]);
        web_page_flush(writer);
    }
    json_end_array(json);
}

/* A column of rows of the people. */
static void put_rows(JsonWriter *json, const char *name, const int32_t *rows, int64_t count)
{
    BurghArray array = table_numbers(BURGH_KIND_INT32, rows, count);
    put_column(json, (TableColumn){name, &array, NULL}, count, false);
}

/* A node that is not among the people has the row -1. */
static void put_ties(JsonWriter *json, const BurghBuffer *buffer, const BurghPeople *people)
{
    BurghGraph graph = burgh_graph(buffer);
    g_autoptr(TieList) ties = tie_list_new(buffer);
    g_autofree int32_t *rows = ids_join(graph.ids, people->ids);
    BurghArray persons = table_numbers(BURGH_KIND_INT32, rows, graph.node_count);
    const BurghArray *kinds = burgh_named(graph.edge_columns, "kind");
    json_begin_array(json, "ties");
    put_column(json, (TableColumn){"source", &persons, ties->sources}, ties->count, false);
    put_column(json, (TableColumn){"target", &persons, ties->targets}, ties->count, false);
    put_column(json, (TableColumn){"weight", &ties->weights, ties->entries}, ties->count, false);
    if (kinds)
        put_column(json, (TableColumn){"kind", kinds, ties->entries}, ties->count, true);
    json_end_array(json);
}

/* Fails the stage if a relation names nobody. */
static bool put_relations(JsonWriter *json, BurghCall *call, const BurghPeople *people)
{
    if (!burgh_input(call, "relations")) {
        put_port(json, call, "relations");
        return true;
    }
    BurghTable table = burgh_table(burgh_input(call, "relations"));
    g_autoptr(StringIndex) index = string_index_of(people->ids);
    json_begin_array(json, "relations");
    for (int end = 0; end < 2; end++) {
        const BurghArray *ids = burgh_named(table.columns, end ? "target" : "source");
        g_autofree int32_t *rows = string_index_find_all(index, ids);
        for (int32_t row = 0; row < table.row_count; row++)
            if (rows[row] < 0)
                return world_inputs_refuse(call, "relations", burgh_string(ids, row), "people");
        put_rows(json, ids->name, rows, table.row_count);
    }
    put_column(json, (TableColumn){"kind", burgh_named(table.columns, "kind"), NULL},
               table.row_count, true);
    json_end_array(json);
    return true;
}

/* [kind, meaning] for each kind of relation, so that the page knows a "father" for a parent. */
static void put_meanings(JsonWriter *json, const BurghBuffer *relations)
{
    static const char *const names[] = {
        [KIND_OTHER] = "other",   [KIND_SPOUSE] = "spouse", [KIND_SIBLING] = "sibling",
        [KIND_PARENT] = "parent", [KIND_CHILD] = "child",   [KIND_FRIEND] = "friend",
        [KIND_RIVAL] = "rival",
    };
    g_autoptr(StringIndex) kinds =
        relations ? string_index_of(burgh_named(burgh_table(relations).columns, "kind"))
                  : string_index_new();
    json_begin_array(json, "meanings");
    for (int32_t k = 0; k < string_index_count(kinds); k++) {
        const char *kind = string_index_list(kinds)[k];
        json_begin_array(json, NULL);
        json_put_text(json, NULL, kind);
        json_put_text(json, NULL, names[kinds_meaning(kind)]);
        json_end_array(json);
    }
    json_end_array(json);
}

static void put_list(JsonWriter *json, const char *cell)
{
    g_auto(GStrv) values = lists_split(cell);
    json_begin_array(json, NULL);
    json_put_text(json, NULL, cell);
    for (char **value = values; *value; value++)
        json_put_text(json, NULL, *value);
    json_end_array(json);
}

/* [cell, value, value...] for each cell of the details that may list several values. */
static void put_lists(JsonWriter *json, BurghArrays details)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    json_begin_array(json, "lists");
    for (int64_t c = 0; c < details.count; c++) {
        const BurghArray *column = details.at[c];
        if (column->kind != BURGH_KIND_STRING || columns_same_name(column->name, "biography"))
            continue;
        g_autoptr(StringIndex) cells = string_index_of(column);
        for (int32_t i = 0; i < string_index_count(cells); i++) {
            const char *cell = string_index_list(cells)[i];
            if (!lists_is_plain(cell) && g_hash_table_add(seen, (char *)cell))
                put_list(json, cell);
        }
    }
    json_end_array(json);
}

/* The page finds a house by its position, so ids and the names of houses are left out. */
static void put_buildings(JsonWriter *json, const BurghBuffer *buffer)
{
    json_begin_array(json, "buildings");
    BurghTable table = buffer ? burgh_table(buffer) : (BurghTable){0};
    const BurghArray *kinds = burgh_named(table.columns, "kind");
    g_autofree int32_t *workplaces = g_new(int32_t, table.row_count + 1);
    for (int32_t row = 0; row < table.row_count; row++)
        workplaces[row] = strcmp(burgh_string(kinds, row), BURGH_WORKPLACE) == 0 ? row : -1;
    for (const char *const *name = (const char *const[]){"city", "name", "x", "y", "radius", NULL};
         buffer && *name; name++)
        put_column(json,
                   (TableColumn){*name, burgh_named(table.columns, *name),
                                 strcmp(*name, "name") == 0 ? workplaces : NULL},
                   table.row_count, false);
    json_end_array(json);
}

static void put_look(JsonWriter *json, const BurghMap *map, const BurghBuffer *image)
{
    json_put_number(json, "scale", map->frame.scale);
    json_begin_array(json, "cityColours");
    for (int32_t city = 0; city < map->count; city++)
        json_put_text(json, NULL, map_color(map, city));
    json_end_array(json);
    if (!image)
        return;
    json_begin_object(json, "image");
    json_put_text(json, "type", burgh_string(burgh_field(image, "media_type"), 0));
    json_put_text(json, "base64", burgh_string(burgh_field(image, "base64"), 0));
    json_put_number(json, "width", burgh_frame(image).width);
    json_put_number(json, "height", burgh_frame(image).height);
    json_end_object(json);
}

static bool put_tables(WebPageWriter *writer, const NpcTable *npcs)
{
    static const char *const ports[] = {"roads", "advice", "quests", "steps", "terrain"};
    JsonWriter *json = &writer->json;
    BurghCall *call = writer->call;
    BurghPoints cities = burgh_points(burgh_input(call, "map"));
    put_cities(json, &cities);
    put_people(writer, npcs);
    put_buildings(json, burgh_input(call, "buildings"));
    web_page_flush(writer);
    put_ties(json, burgh_input(call, "graph"), &npcs->people);
    web_page_flush(writer);
    for (size_t p = 0; p < G_N_ELEMENTS(ports); p++)
        put_port(json, call, ports[p]);
    return put_relations(json, call, &npcs->people);
}

bool page_data_put(WebPageWriter *writer, const NpcTable *npcs, const BurghMap *map)
{
    JsonWriter *json = &writer->json;
    BurghCall *call = writer->call;
    json_begin_object(json, NULL);
    json_put_text(json, "title", burgh_text(call, "title"));
    json_begin_array(json, "palette");
    for (int32_t color = 0; color < PALETTE_COLORS; color++)
        json_put_text(json, NULL, palette_color(color));
    json_end_array(json);
    put_meanings(json, burgh_input(call, "relations"));
    put_lists(json, npcs->people.details);
    put_look(json, map, burgh_input(call, "image"));
    json_begin_object(json, "tables");
    if (!put_tables(writer, npcs))
        return false;
    json_end_object(json);
    json_end_object(json);
    return true;
}
