/* Writing a large file a row at a time, on all threads. */
#pragma once

#include "plugins/common/table/table_writer.h"

/* Appends the text of one row. It is called from several threads at once. */
typedef void RowFormatter(GString *out, const void *data, int64_t row);

/* Appends the rows in order to the file that `param` names. `table` has the cells that `format`
 * will read. Returns the bytes that it wrote, or -1 if the run was cancelled. */
int64_t rows_write(BurghCall *call, const char *param, const TableView *table, RowFormatter *format,
                   const void *data);
