#include "plugins/common/table/row_writer.h"

#include "support/append.h"
#include "support/prefetch.h"

/* Threads format a batch of chunks side by side, and the chunks are then written in order. */
enum { CHUNK_ROWS = 512, BATCH_CHUNKS = 16, BATCH_ROWS = CHUNK_ROWS * BATCH_CHUNKS };

typedef struct {
    const TableView *table;
    RowFormat format;
    int64_t first_row;
    GString *chunks[BATCH_CHUNKS];
} RowBatch;

/* Picked cells, and texts such as the ids at the far ends of ties, lie anywhere. A loop that only
 * asks for them waits for many at once, where the formatter would wait for each. */
static void prefetch_cells(const TableColumn *column, int64_t begin, int64_t end)
{
    enum { MOST_CACHED = 1 << 16 };
    const BurghArray *values = column->values;
    if (!values || values->length <= MOST_CACHED)
        return;
    for (int64_t row = begin; column->pick && row < end; row++) {
        int64_t source = MAX(column->pick[row], 0);
        prefetch((const char *)values->values + source * values->width);
        if (values->missing)
            prefetch(values->missing + source);
    }
    for (int64_t row = begin; values->text_length > MOST_CACHED && row < end; row++)
        prefetch(burgh_string(values, column->pick ? MAX(column->pick[row], 0) : row));
}

/* Most columns repeat a few values, and copying a cell's text is quicker than making it. */
enum { RECENT_BITS = 5, RECENT_BYTES = 64 };

typedef struct {
    uint64_t bits;   /* of the number, or the text's offset */
    uint32_t start;  /* in the chunk */
    uint32_t length; /* 0 if nothing is noted */
} RecentCell;

typedef struct {
    RecentCell missing;
    RecentCell values[1 << RECENT_BITS];
} RecentCells;

static uint64_t bits_of(const BurghArray *values, int64_t source)
{
    if (values->kind != BURGH_KIND_DOUBLE)
        return burgh_offset(values, source);
    uint64_t bits = 0;
    memcpy(&bits, (const double *)values->values + source, sizeof bits);
    return bits;
}

static void append_cell(GString *out, const RowBatch *batch, int32_t c, int64_t row,
                        RecentCells *recent)
{
    const TableColumn *column = &batch->table->columns[c];
    int64_t source = column->values ? table_source_row(column, row) : -1;
    uint64_t bits = source < 0 ? 0 : bits_of(column->values, source);
    RecentCell *cell =
        source < 0 ? &recent->missing
                   : &recent->values[bits * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS)];
    if (cell->length > 0 && cell->bits == bits) {
        char *end = append_room(out, RECENT_BYTES);
        char copy[RECENT_BYTES]; /* of a fixed size, so that it takes no call and no branch */
        memcpy(end, memcpy(copy, out->str + cell->start, sizeof copy), sizeof copy);
        end[cell->length] = '\0';
        out->len += cell->length;
        return;
    }
    gsize start = out->len;
    batch->format.append_cell(out, batch->format.data, c, source);
    if (out->len - start <= RECENT_BYTES && start <= UINT32_MAX)
        *cell = (RecentCell){bits, (uint32_t)start, (uint32_t)(out->len - start)};
}

static void format_chunk(void *data, int64_t begin, int64_t end)
{
    const RowBatch *batch = data;
    const TableView *table = batch->table;
    RowFormat format = batch->format;
    for (int32_t c = 0; c < table->column_count; c++)
        prefetch_cells(&table->columns[c], batch->first_row + begin, batch->first_row + end);
    g_autofree RecentCells *recent = g_new0(RecentCells, table->column_count + 1);
    /* On the stack, since the strings of two threads may share a cache line. */
    GString out = *batch->chunks[begin / CHUNK_ROWS];
    for (int64_t row = batch->first_row + begin; row < batch->first_row + end; row++) {
        if (format.between && row > 0)
            append_text(&out, format.between);
        if (format.before)
            append_text(&out, format.before);
        for (int32_t c = 0; c < table->column_count; c++)
            append_cell(&out, batch, c, row, &recent[c]);
        if (format.after)
            append_text(&out, format.after);
    }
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

int64_t rows_write(BurghCall *call, const char *param, const TableView *table, RowFormat format)
{
    int64_t count = table->row_count;
    RowBatch batch = {table, format, .first_row = 0};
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
