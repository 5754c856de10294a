#include "plugins/common/table/table_writer.h"

#include "plugins/common/table/columns.h"
#include "plugins/common/table/row_writer.h"
#include "support/csv_writer.h"
#include "support/json_writer.h"

static void append_csv_cell(GString *out, const void *table, int32_t column, int64_t source)
{
    const BurghArray *values = ((const TableView *)table)->columns[column].values;
    if (column > 0)
        g_string_append_c(out, ',');
    if (source >= 0 && values->kind == BURGH_KIND_STRING)
        csv_append_text(out, burgh_string(values, source));
    else if (source >= 0)
        columns_append_number(out, values, source);
}

/* A missing cell is null. */
static void append_member(GString *out, const void *table, int32_t column, int64_t source)
{
    const char *name = ((const TableView *)table)->columns[column].name;
    const BurghArray *values = ((const TableView *)table)->columns[column].values;
    JsonWriter json = {.out = out, .depth = 1, .after_item = column > 0};
    if (source < 0)
        json_put_text(&json, name, NULL);
    else if (values->kind == BURGH_KIND_STRING)
        json_put_text(&json, name, burgh_string(values, source));
    else if (values->kind == BURGH_KIND_DOUBLE)
        json_put_number(&json, name, ((const double *)values->values)[source]);
    else
        json_put_integer(&json, name, columns_integer(values, source));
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
    const RowFormat formats[] = {
        [TABLE_CSV] = {NULL, "\n", NULL, append_csv_cell, table},
        [TABLE_JSON] = {"\n  {", "}", ",", append_member, table},
        [TABLE_JSON_LINES] = {"{", "}\n", NULL, append_member, table},
    };
    if (format == TABLE_CSV)
        write_csv_header(call, param, table);
    else
        burgh_write(call, param, "[", format == TABLE_JSON ? 1 : 0);
    if (rows_write(call, param, table, formats[format]) < 0)
        return false;
    if (format == TABLE_JSON)
        burgh_write(call, param, "\n]\n", 3);
    return true;
}
