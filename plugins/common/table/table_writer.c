#include "plugins/common/table/table_writer.h"

#include "plugins/common/table/columns.h"
#include "plugins/common/table/row_writer.h"
#include "support/csv_writer.h"
#include "support/json_writer.h"

/* Puts a row's cells into the object that `json` has open. A missing one is null. */
static void put_members(JsonWriter *json, const TableView *table, int64_t row)
{
    for (int32_t c = 0; c < table->column_count; c++) {
        const TableColumn *column = &table->columns[c];
        const BurghArray *values = column->values;
        int64_t source = table_source_row(column, row);
        if (source < 0)
            json_put_text(json, column->name, NULL);
        else if (values->kind == BURGH_KIND_STRING)
            json_put_text(json, column->name, burgh_string(values, source));
        else if (values->kind == BURGH_KIND_DOUBLE)
            json_put_number(json, column->name, ((const double *)values->values)[source]);
        else
            json_put_integer(json, column->name, columns_integer(values, source));
    }
}

static void append_csv_row(GString *out, const void *view, int64_t row)
{
    const TableView *table = view;
    for (int32_t c = 0; c < table->column_count; c++) {
        const TableColumn *column = &table->columns[c];
        int64_t source = table_source_row(column, row);
        if (c > 0)
            g_string_append_c(out, ',');
        if (source < 0)
            continue;
        if (column->values->kind == BURGH_KIND_STRING)
            csv_append_text(out, burgh_string(column->values, source));
        else
            columns_append_number(out, column->values, source);
    }
    g_string_append_c(out, '\n');
}

static void append_json_line(GString *out, const void *table, int64_t row)
{
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL);
    put_members(&json, table, row);
    json_end_object(&json);
}

static void append_json_item(GString *out, const void *view, int64_t row)
{
    const TableView *table = view;
    g_string_append(out, "  ");
    append_json_line(out, table, row);
    if (row + 1 < table->row_count)
        g_string_insert_c(out, (gssize)out->len - 1, ',');
}

static void write_csv_header(BurghCall *call, const char *param, const TableView *table)
{
    table_note_if_unreadable(call, param, table);
    g_autoptr(GString) header = g_string_new(NULL);
    for (int32_t c = 0; c < table->column_count; c++) {
        csv_append_text(header, table->columns[c].name);
        g_string_append_c(header, c + 1 < table->column_count ? ',' : '\n');
    }
    burgh_write(call, param, header->str, header->len);
}

void table_note_if_unreadable(BurghCall *call, const char *param, const TableView *table)
{
    if (table->column_count > TABLE_MAX_COLUMNS ||
        (table->row_count + 1) * table->column_count > TABLE_MAX_CELLS)
        burgh_note(call,
                   "%s: burgh cannot read this back, since it reads tables of at most %d columns "
                   "and %d million cells",
                   burgh_text(call, param), TABLE_MAX_COLUMNS, TABLE_MAX_CELLS / 1000000);
}

bool table_write(BurghCall *call, const char *param, const TableView *table, TableFormat format)
{
    static RowFormatter *const formatters[] = {
        [TABLE_CSV] = append_csv_row,
        [TABLE_JSON] = append_json_item,
        [TABLE_JSON_LINES] = append_json_line,
    };
    if (format == TABLE_CSV)
        write_csv_header(call, param, table);
    else
        burgh_write(call, param, "[\n", format == TABLE_JSON ? 2 : 0);
    if (rows_write(call, param, table, formatters[format], table) < 0)
        return false;
    if (format == TABLE_JSON)
        burgh_write(call, param, "]\n", 2);
    return true;
}
