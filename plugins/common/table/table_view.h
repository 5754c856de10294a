/* Columns gathered from the arrays of any buffers, without copying them. */
#pragma once

#include <burgh/buffer.h>

/* Row i holds row pick[i] of `values`, and is missing if that is negative. With no `pick` it
 * holds row i. */
typedef struct {
    const char *name;
    const BurghArray *values;
    const int32_t *pick;
} TableColumn;

typedef struct {
    const TableColumn *columns;
    int32_t column_count;
    int64_t row_count;
} TableView;

/* The row of `values` that a column shows, or -1 if the cell is missing. */
static inline int64_t table_source_row(const TableColumn *column, int64_t row)
{
    int64_t source = column->pick ? column->pick[row] : row;
    return source < 0 || burgh_is_missing(column->values, source) ? -1 : source;
}

/* Plain numbers as an array for a column. They are not copied. */
static inline BurghArray table_numbers(BurghKind kind, const void *values, int64_t length)
{
    int32_t width = kind == BURGH_KIND_INT32 ? 4 : 8;
    BurghArray array = {sizeof array, "", BURGH_COLUMN, kind, length, values, NULL, NULL, 0, width};
    return array;
}
