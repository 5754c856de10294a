#include "plugins/common/table/row_writer.h"

#include "support/append.h"
#include "support/prefetch.h"

/* Threads format a batch of chunks side by side, and the chunks are then written in order. */
enum { CHUNK_ROWS = 256, BATCH_CHUNKS = 32, BATCH_ROWS = CHUNK_ROWS * BATCH_CHUNKS };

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

/* A cell's text, within that of all the cells of a chunk. */
typedef struct {
    size_t start;
    size_t length;
} Span;

static uint64_t bits_of(const BurghArray *values, int64_t source)
{
    if (values->kind != BURGH_KIND_DOUBLE)
        return burgh_offset(values, source);
    uint64_t bits = 0;
    memcpy(&bits, (const double *)values->values + source, sizeof bits);
    return bits;
}

static Span format_cell(GString *cells, RowFormat format, int32_t column, int64_t source)
{
    size_t start = cells->len;
    format.append_cell(cells, format.data, column, source);
    return (Span){start, cells->len - start};
}

/* Most columns repeat a few values, so a cell shares the text of a recent equal one. */
static void format_column(GString *cells, const RowBatch *batch, int32_t c, int64_t begin,
                          int64_t end, Span *spans)
{
    enum { RECENT_BITS = 6 };
    struct {
        uint64_t bits; /* of the number, or the text's offset */
        Span span;     /* empty if nothing is noted */
    } recent[1 << RECENT_BITS] = {0};
    TableColumn column = batch->table->columns[c];
    Span missing = format_cell(cells, batch->format, c, -1);
    prefetch_cells(&column, begin, end);
    for (int64_t row = begin; row < end; row++, spans += batch->table->column_count) {
        int64_t source = column.values ? table_source_row(&column, row) : -1;
        if (source < 0) {
            *spans = missing;
            continue;
        }
        uint64_t bits = bits_of(column.values, source);
        uint64_t slot = bits * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS);
        if (recent[slot].bits != bits || recent[slot].span.length == 0) {
            recent[slot].bits = bits;
            recent[slot].span = format_cell(cells, batch->format, c, source);
        }
        *spans = recent[slot].span;
    }
}

/* Copies whole blocks, which takes no call; `cells` has room for the last one. */
enum { BLOCK_BYTES = 32 };

static void append_spans(GString *out, const char *cells, const Span *spans, int32_t count)
{
    size_t length = 0;
    for (int32_t c = 0; c < count; c++)
        length += spans[c].length;
    char *end = append_room(out, length + BLOCK_BYTES);
    for (int32_t c = 0; c < count; c++) {
        Span span = spans[c];
        for (size_t done = 0; done < span.length; done += BLOCK_BYTES)
            memcpy(end + done, cells + span.start + done, BLOCK_BYTES);
        end += span.length;
    }
    *end = '\0';
    out->len += length;
}

static void format_chunk(void *data, int64_t begin, int64_t end)
{
    const RowBatch *batch = data;
    RowFormat format = batch->format;
    int32_t width = batch->table->column_count;
    g_autoptr(GString) cells = g_string_sized_new(1 << 15);
    g_autofree Span *spans = g_new(Span, (end - begin) * width + 1);
    for (int32_t c = 0; c < width; c++)
        format_column(cells, batch, c, batch->first_row + begin, batch->first_row + end, spans + c);
    append_room(cells, BLOCK_BYTES);

    /* On the stack, since the strings of two threads may share a cache line. */
    GString out = *batch->chunks[begin / CHUNK_ROWS];
    for (int64_t row = begin; row < end; row++) {
        if (format.between && batch->first_row + row > 0)
            append_text(&out, format.between);
        if (format.before)
            append_text(&out, format.before);
        append_spans(&out, cells->str, spans + (row - begin) * width, width);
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
