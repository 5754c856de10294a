#include "core/data/check.h"

#include "support/error.h"
#include "support/prefetch.h"
#include "support/vector.h"

#include <float.h>
#include <math.h>

const BurghArray *check_field(const BurghBuffer *buffer, const char *name, BurghKind kind,
                              int64_t length, GError **error)
{
    const BurghArray *field = burgh_field(buffer, name);
    if (!field)
        error_set(error, "it has no field \"%s\"", name);
    else if (field->kind != kind || field->missing)
        error_set(error, "\"%s\" is of the wrong kind or has missing values", name);
    else if (length >= 0 && field->length != length)
        error_set(error, "\"%s\" has %" G_GINT64_FORMAT " values, not %" G_GINT64_FORMAT, name,
                  field->length, length);
    else
        return field;
    return NULL;
}

bool check_indices(const BurghArray *field, int64_t end, GError **error)
{
    const int32_t *indices = field->values;
    for (int64_t i = 0; i < field->length; i++)
        if (indices[i] < 0 || indices[i] >= end)
            return error_set(error, "\"%s\" holds %d, which is out of range", field->name,
                             indices[i]);
    return true;
}

/* Columns of bytes are the bulk of large tables, and a loop of their own becomes vector code. */
static uint64_t largest_offset(const BurghArray *array)
{
    if (array->width == 1) {
        uint8_t largest = 0;
        for (int64_t row = 0; row < array->length; row++)
            largest = MAX(largest, ((const uint8_t *)array->values)[row]);
        return largest;
    }
    uint64_t largest = 0;
    for (int64_t row = 0; row < array->length; row++)
        largest = MAX(largest, burgh_offset(array, row));
    return largest;
}

static bool check_strings(const BurghArray *array, GError **error)
{
    if (array->text_length == 0 || array->text[array->text_length - 1] != '\0')
        return error_set(error, "the text of \"%s\" has no end", array->name);
    if (largest_offset(array) >= (uint64_t)array->text_length)
        return error_set(error, "\"%s\" points outside its text", array->name);

    unsigned char high_bits = 0;
    for (int64_t i = 0; i < array->text_length; i++)
        high_bits |= (unsigned char)array->text[i];
    if (high_bits < 0x80)
        return true;
    for (const char *at = array->text; at < array->text + array->text_length; at++)
        if (!g_utf8_validate(at, -1, &at))
            return error_set(error, "the text of \"%s\" is not UTF-8", array->name);
    for (int64_t row = 0; row < array->length; row++)
        if ((*burgh_string(array, row) & 0xC0) == 0x80)
            return error_set(error, "\"%s\" points into the middle of a character", array->name);
    return true;
}

static bool check_arrays(BurghArrays arrays, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int64_t i = 0; i < arrays.count; i++) {
        if (!g_hash_table_add(names, (char *)arrays.at[i]->name))
            return error_set(error, "two arrays are named \"%s\"", arrays.at[i]->name);
        if (arrays.at[i]->kind == BURGH_KIND_STRING && !check_strings(arrays.at[i], error))
            return false;
    }
    return true;
}

/* Only a product with NaN or an infinity is not 0. This loop becomes vector code. */
VECTORIZED static bool are_finite(const double *values, int64_t count)
{
    double sums[VECTOR_LANES] = {0};
    int64_t i = 0;
    for (; i + VECTOR_LANES <= count; i += VECTOR_LANES)
        for (int lane = 0; lane < VECTOR_LANES; lane++)
            sums[lane] += 0 * values[i + lane];
    for (; i < count; i++)
        sums[0] += 0 * values[i];
    for (int lane = 1; lane < VECTOR_LANES; lane++)
        sums[0] += sums[lane];
    return sums[0] == 0;
}

/* NaN is above every bound. */
static bool check_magnitude(const BurghArray *array, double bound, GError **error)
{
    const double *values = array->values;
    if (are_finite(values, array->length))
        return true;
    for (int64_t i = 0; i < array->length; i++)
        if (!(fabs(values[i]) <= bound) && !burgh_is_missing(array, i))
            return error_set(error, "\"%s\" holds %s", array->name,
                             isnan(values[i]) ? "NaN" : "an infinite number");
    return true;
}

static bool check_columns(const BurghBuffer *buffer, BurghRole role, int64_t rows, GError **error)
{
    BurghArrays columns = burgh_arrays(buffer, role);
    for (int64_t i = 0; i < columns.count; i++) {
        const BurghArray *column = columns.at[i];
        if (column->length != rows)
            return error_set(error,
                             "column \"%s\" has %" G_GINT64_FORMAT " rows, not %" G_GINT64_FORMAT,
                             column->name, column->length, rows);
        if (column->kind == BURGH_KIND_DOUBLE && !check_magnitude(column, INFINITY, error))
            return false;
    }
    return true;
}

/* Checks "ids" and the columns that go with them. */
static const BurghArray *check_ids(const BurghBuffer *buffer, GError **error)
{
    const BurghArray *ids = check_field(buffer, "ids", BURGH_KIND_STRING, -1, error);
    for (int64_t i = 1; ids && i < ids->length; i++) {
        if (burgh_compare_ids(burgh_string(ids, i - 1), burgh_string(ids, i)) >= 0) {
            error_set(error, "ids must be distinct and sorted, but \"%s\" follows \"%s\"",
                      burgh_string(ids, i), burgh_string(ids, i - 1));
            return NULL;
        }
    }
    return ids && check_columns(buffer, BURGH_COLUMN, ids->length, error) ? ids : NULL;
}

static bool check_neighbors(const BurghGraph *graph, GError **error)
{
    for (int32_t v = 0; v < graph->node_count; v++)
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++)
            if (graph->neighbors[e] == v ||
                (e > graph->offsets[v] && graph->neighbors[e] <= graph->neighbors[e - 1]))
                return error_set(error, "the neighbors of \"%s\" must ascend and leave it out",
                                 burgh_string(graph->ids, v));
    return true;
}

/* Rows are sorted, so a node's entries for lower nodes are met in order from their other ends. When
 * its turn comes, only those for higher nodes should be left. */
static bool check_mirrors(const BurghGraph *graph, GError **error)
{
    enum { LOOK_AHEAD = 16 };
    int64_t entries = graph->offsets[graph->node_count];
    g_autofree int64_t *unmet =
        g_memdup2(graph->offsets, sizeof *unmet * ((size_t)graph->node_count + 1));
    for (int32_t v = 0; v < graph->node_count; v++) {
        for (int64_t e = unmet[v]; e < graph->offsets[v + 1]; e++) {
            int64_t later = unmet[graph->neighbors[MIN(e + LOOK_AHEAD, entries - 1)]];
            prefetch(&graph->neighbors[later]);
            prefetch(&graph->weights[later]);
            int32_t u = graph->neighbors[e];
            int64_t mirror = unmet[u]++;
            if (u < v || mirror == graph->offsets[u + 1] || graph->neighbors[mirror] != v ||
                graph->weights[mirror] != graph->weights[e])
                return error_set(error, "the edges of \"%s\" differ from their mirror images",
                                 burgh_string(graph->ids, u));
        }
    }
    return true;
}

static bool check_graph(const BurghBuffer *buffer, GError **error)
{
    const BurghArray *ids = check_ids(buffer, error);
    if (!ids || !check_field(buffer, "offsets", BURGH_KIND_INT64, ids->length + 1, error))
        return false;
    const int64_t *offsets = burgh_field(buffer, "offsets")->values;
    for (int64_t v = 0; v <= ids->length; v++)
        if (v == 0 ? offsets[v] != 0 : offsets[v] < offsets[v - 1])
            return error_set(error, "\"offsets\" must start at 0 and never fall");

    int64_t entries = offsets[ids->length];
    const BurghArray *neighbors =
        check_field(buffer, "neighbors", BURGH_KIND_INT32, entries, error);
    if (!neighbors || !check_indices(neighbors, ids->length, error))
        return false;
    const BurghArray *weights = check_field(buffer, "weights", BURGH_KIND_DOUBLE, entries, error);
    if (!weights || !check_magnitude(weights, DBL_MAX, error))
        return false;
    BurghGraph graph = burgh_graph(buffer);
    return check_neighbors(&graph, error) && check_mirrors(&graph, error) &&
           check_columns(buffer, BURGH_EDGE_COLUMN, entries, error);
}

static bool check_points(const BurghBuffer *buffer, GError **error)
{
    const BurghArray *ids = check_ids(buffer, error);
    const BurghArray *width =
        ids ? check_field(buffer, "dimensions", BURGH_KIND_INT32, 1, error) : NULL;
    if (!width || !check_indices(width, INT32_MAX, error))
        return false;
    int64_t count = ids->length * *(const int32_t *)width->values;
    const BurghArray *coordinates =
        check_field(buffer, "coordinates", BURGH_KIND_DOUBLE, count, error);
    return coordinates && check_magnitude(coordinates, DBL_MAX, error);
}

static bool check_partition(const BurghBuffer *buffer, GError **error)
{
    const BurghArray *ids = check_ids(buffer, error);
    if (!ids || !check_field(buffer, "groups", BURGH_KIND_INT32, ids->length, error))
        return false;
    const BurghArray *labels = check_field(buffer, "labels", BURGH_KIND_STRING, -1, error);
    if (!labels)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int64_t i = 0; i < labels->length; i++)
        if (!g_hash_table_add(seen, (char *)burgh_string(labels, i)))
            return error_set(error, "two groups are labelled \"%s\"", burgh_string(labels, i));
    return check_indices(burgh_field(buffer, "groups"), labels->length, error);
}

static bool check_table(const BurghBuffer *buffer, GError **error)
{
    BurghArrays columns = burgh_arrays(buffer, BURGH_COLUMN);
    int64_t rows = columns.count ? columns.at[0]->length : 0;
    if (rows > INT32_MAX)
        return error_set(error, "it has more than %d rows", INT32_MAX);
    return (!burgh_field(buffer, "file") ||
            check_field(buffer, "file", BURGH_KIND_STRING, 1, error)) &&
           (!burgh_field(buffer, "lines") ||
            check_field(buffer, "lines", BURGH_KIND_INT64, rows, error)) &&
           check_columns(buffer, BURGH_COLUMN, rows, error);
}

static bool check_metrics(const BurghBuffer *buffer, GError **error)
{
    for (int64_t i = 0; i < buffer->array_count; i++) {
        const BurghArray *metric = buffer->arrays[i];
        if (metric->role != BURGH_FIELD)
            return error_set(error, "metrics have no columns");
        if (!check_field(buffer, metric->name, BURGH_KIND_DOUBLE, 1, error) ||
            !check_magnitude(metric, INFINITY, error))
            return false;
    }
    return true;
}

typedef bool (*Check)(const BurghBuffer *buffer, GError **error);

static Check find_check(const char *type)
{
    static const struct {
        const char *type;
        Check check;
    } checks[] = {
        {"graph", check_graph}, {"points", check_points},   {"partition", check_partition},
        {"table", check_table}, {"metrics", check_metrics}, {"network", check_network},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (g_str_equal(checks[i].type, type))
            return checks[i].check;
    return NULL;
}

bool check_is_built_in(const char *type)
{
    return find_check(type) != NULL;
}

bool check_buffer(const BurghBuffer *buffer, GError **error)
{
    for (BurghRole role = BURGH_FIELD; role <= BURGH_EDGE_COLUMN; role++)
        if (!check_arrays(burgh_arrays(buffer, role), error))
            return false;
    Check check = find_check(buffer->type);
    return !check || check(buffer, error);
}
