/* Exact sampling from the posterior, with no rejection or weighting.
 *
 * Method: the buckets, in reverse order of elimination, each draw their attribute given its
 * separator. Attributes outside the tree, on which no evidence bears, are then drawn from their own
 * tables, parents first.
 * Source: Dawid, "Applications of a general propagation algorithm for probabilistic expert
 * systems", Statistics and Computing 2 (1992).
 * Cost: for each character, linear in the attributes' values and separators. */
#include "plugins/bayes/libinference/buckets.h"
#include "plugins/bayes/libinference/inference.h"
#include "support/vector.h"

enum { BLOCK = 256 };

/* Characters being drawn together, one attribute at a time, so that its table stays in cache. */
typedef struct {
    BurghRandom *streams;
    int32_t count;
    int32_t *values;
    int64_t stride;
    int32_t rows[BLOCK]; /* each character's row of the table at hand */
    double marks[BLOCK]; /* and their draw for it, in [0, 1) */
} DrawBlock;

/* Weights for `width` values in each row. */
typedef struct {
    const double *weights;
    const double *totals; /* for each row; NULL if they are all 1 */
    int32_t width;
    int64_t row_step;
    int64_t value_step;
} DrawWeights;

static int32_t *column_of(const DrawBlock *block, int32_t attribute)
{
    return block->values + attribute * block->stride;
}

static void start_rows(DrawBlock *block)
{
    memset(block->rows, 0, block->count * sizeof *block->rows);
}

VECTORIZED static void extend_rows(DrawBlock *restrict block, int32_t attribute,
                                   int32_t value_count)
{
    const int32_t *column = column_of(block, attribute);
    int32_t count = block->count;
    for (int32_t i = 0; i < count; i++)
        block->rows[i] = block->rows[i] * value_count + column[i];
}

/* As burgh_random_unit(), in two halves, since AVX2 cannot convert 64 bits to a double. */
VECTORIZED static void draw_marks(DrawBlock *restrict block)
{
    enum { LOW_BITS = 26 };
    BurghRandom *restrict streams = block->streams;
    int32_t count = block->count;
    for (int32_t i = 0; i < count; i++) {
        uint64_t bits = burgh_random_bits(&streams[i]) >> 11;
        block->marks[i] = (int32_t)(bits >> LOW_BITS) * 0x1p-27 +
                          (int32_t)(bits & ((1 << LOW_BITS) - 1)) * 0x1p-53;
    }
}

/* The value whose share of the weights holds `mark`. Counting avoids the unpredictable branches of
 * a search. */
static inline int32_t pick_value(const double *weights, int32_t width, int64_t step, double mark)
{
    int32_t pick = 0;
    double sum = weights[0];
    for (int32_t k = 1; k < width; k++) {
        pick += mark >= sum;
        sum += weights[k * step];
    }
    if (G_LIKELY(mark < sum))
        return pick;
    /* Rounding carried the mark past the last value that has any weight. */
    for (pick = width - 1; pick > 0 && weights[pick * step] == 0;)
        pick--;
    return pick;
}

G_ALWAYS_INLINE static inline void draw_of_width(DrawBlock *block, int32_t *column,
                                                 DrawWeights table, int32_t width)
{
    int32_t count = block->count;
    for (int32_t i = 0; i < count; i++)
        column[i] = pick_value(table.weights + block->rows[i] * table.row_step, width,
                               table.value_step, block->marks[i]);
}

/* The usual widths are spelled out so that the compiler unrolls their sums. */
static void draw_column(DrawBlock *block, int32_t attribute, DrawWeights table)
{
    int32_t *column = column_of(block, attribute);
    draw_marks(block);
    for (int32_t i = 0; table.totals && i < block->count; i++)
        block->marks[i] *= table.totals[block->rows[i]];
    if (table.width == 2)
        draw_of_width(block, column, table, 2);
    else if (table.width == 3)
        draw_of_width(block, column, table, 3);
    else if (table.width == 4)
        draw_of_width(block, column, table, 4);
    else
        draw_of_width(block, column, table, table.width);
}

static void draw_inside_tree(const Inference *inference, DrawBlock *block)
{
    const JunctionTree *tree = inference->tree;
    for (int32_t b = tree->bucket_count - 1; b >= 0; b--) {
        const Bucket *bucket = &tree->buckets[b];
        start_rows(block);
        for (guint i = 0; i < bucket->separator->len; i++) {
            int32_t member = g_array_index(bucket->separator, int32_t, i);
            extend_rows(block, member, tree->live_counts[member]);
        }
        draw_column(block, bucket->attribute,
                    (DrawWeights){.weights = inference->workspace + bucket->table,
                                  .totals = inference->workspace + bucket->message,
                                  .width = bucket->width,
                                  .row_step = 1,
                                  .value_step = bucket->row_count});
    }
    for (int32_t b = 0; b < tree->bucket_count; b++) {
        const int32_t *live = live_values(tree, tree->buckets[b].attribute);
        int32_t *column = column_of(block, tree->buckets[b].attribute);
        for (int32_t i = 0; i < block->count; i++)
            column[i] = live[column[i]];
    }
}

static void draw_outside_tree(const JunctionTree *tree, DrawBlock *block)
{
    const BurghNetwork *network = tree->network;
    for (int32_t i = 0; i < network->attribute_count; i++) {
        int32_t a = tree->parents_first[i];
        if (tree->live_counts[a] > 0)
            continue;
        BurghAttribute attribute = burgh_attribute(network, a);
        start_rows(block);
        for (int32_t p = 0; p < attribute.parent_count; p++)
            extend_rows(block, attribute.parents[p],
                        burgh_value_count(network, attribute.parents[p]));
        draw_column(block, a,
                    (DrawWeights){.weights = attribute.table,
                                  .width = attribute.value_count,
                                  .row_step = attribute.value_count,
                                  .value_step = 1});
    }
}

void inference_draw(const Inference *inference, BurghRandom *streams, int32_t count,
                    int32_t *values, int64_t stride)
{
    for (int64_t first = 0; first < count; first += BLOCK) {
        DrawBlock block;
        block.streams = streams + first;
        block.count = (int32_t)MIN(BLOCK, count - first);
        block.values = values + first;
        block.stride = stride;
        draw_inside_tree(inference, &block);
        draw_outside_tree(inference->tree, &block);
    }
}
