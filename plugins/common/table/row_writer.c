#include "plugins/common/table/row_writer.h"

#include "support/prefetch.h"

/* Threads format a batch of chunks side by side, and the chunks are then written in order. */
enum { CHUNK_ROWS = 512, BATCH_CHUNKS = 16, BATCH_ROWS = CHUNK_ROWS * BATCH_CHUNKS };

typedef struct {
    const TableView *table;
    RowFormatter *format;
    const void *data;
    int64_t first_row;
    GString *chunks[BATCH_CHUNKS];
} RowBatch;

/* Texts such as the ids at the far ends of ties lie anywhere. A loop that only asks for them waits
 * for many at once, where the formatter would wait for each. */
static void prefetch_texts(const TableColumn *column, int64_t begin, int64_t end)
{
    enum { MOST_CACHED = 1 << 16 };
    const BurghArray *values = column->values;
    if (!values || values->length == 0 || values->text_length <= MOST_CACHED)
        return;
    for (int64_t row = begin; row < end; row++)
        prefetch(burgh_string(values, column->pick ? MAX(column->pick[row], 0) : row));
}

static void format_chunk(void *data, int64_t begin, int64_t end)
{
    const RowBatch *batch = data;
    for (int32_t c = 0; c < batch->table->column_count; c++)
        prefetch_texts(&batch->table->columns[c], batch->first_row + begin, batch->first_row + end);
    /* On the stack, since the strings of two threads may share a cache line. */
    GString out = *batch->chunks[begin / CHUNK_ROWS];
    for (int64_t row = begin; row < end; row++)
        batch->format(&out, batch->data, batch->first_row + row);
    *batch->chunks[begin / CHUNK_ROWS] = out;
}

static int64_t write_chunks(BurghCall *call, const char *param, const RowBatch *batch)
{
    int64_t bytes = 0;
    for (int i = 0; i < BATCH_CHUNKS; i++) {
        burgh_write(call, param, batch->chunks[i]->str, batch->chunks[i]->len);
        bytes += (int64_t)batch->chunks[i]->len;
        g_string_truncate(batch->chunks[i], 0);
    }
    return bytes;
}

int64_t rows_write(BurghCall *call, const char *param, const TableView *table, RowFormatter *format,
                   const void *data)
{
    int64_t count = table->row_count;
    RowBatch batch = {table, format, data, .first_row = 0};
    for (int i = 0; i < BATCH_CHUNKS; i++)
        batch.chunks[i] = g_string_new(NULL);
    int64_t bytes = 0;
    for (; batch.first_row < count && bytes >= 0; batch.first_row += BATCH_ROWS) {
        int64_t rows = MIN(BATCH_ROWS, count - batch.first_row);
        bool goes_on = burgh_parallel_for(call, rows, CHUNK_ROWS, format_chunk, &batch);
        bytes = goes_on ? bytes + write_chunks(call, param, &batch) : -1;
        burgh_progress(call, (double)batch.first_row / (double)count);
    }
    for (int i = 0; i < BATCH_CHUNKS; i++)
        g_string_free(batch.chunks[i], true);
    return bytes;
}
