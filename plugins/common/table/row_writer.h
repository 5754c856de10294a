/* Writing a large file a row at a time, on all threads. */
#pragma once

#include "plugins/common/table/table_view.h"

#include <burgh/plugin.h>
#include <glib.h>

/* How a table's rows are written. A text that is left out is empty. */
typedef struct {
    const char *before; /* each row */
    const char *after;
    const char *between;
    /* Appends a cell with all that goes around it. `source` is a row of the column's values, or -1
     * for a missing cell. It is called from several threads, and not again for every equal cell. */
    void (*append_cell)(GString *out, const void *data, int32_t column, int64_t source);
    const void *data;
} RowFormat;

/* Appends the rows in order to the file that `param` names. A column with no values is all
 * missing. Returns the bytes that it wrote, or -1 if the run was cancelled. */
int64_t rows_write(BurghCall *call, const char *param, const TableView *table, RowFormat format);
