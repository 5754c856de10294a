/* Buffers: the data that stages pass to one another.
 *
 * A buffer is a type name plus named, flat arrays. The host owns it, and it never changes once
 * its stage has ended, so any thread may read it. Any type name with a dot ("acme.heightmap") is
 * free for a plugin's own use. The built-in types are laid out below and in network.h; the host
 * checks each one that a stage emits, so a reader may trust all that is stated here.
 *
 * Structs that start with `size` cross the ABI and only ever grow at the end. The views
 * (BurghGraph, ...) are plain values that these inline functions build on the reader's side. */
#ifndef BURGH_BUFFER_H
#define BURGH_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What an array's `values` holds. Should a later ABI add kinds or roles, the host will keep such
 * arrays from plugins that were built before it. */
typedef enum BurghKind {
    BURGH_KIND_INT32 = 1,
    BURGH_KIND_INT64 = 2,
    BURGH_KIND_DOUBLE = 3,
    BURGH_KIND_STRING = 4, /* offsets into `text`: read them with burgh_string() */
} BurghKind;

/* What an array is to its buffer. Names are unique within a role. */
typedef enum BurghRole {
    BURGH_FIELD = 0,       /* part of the type's own structure */
    BURGH_COLUMN = 1,      /* a value for each row or node, under any name */
    BURGH_EDGE_COLUMN = 2, /* a value for each entry of a graph's `neighbors` */
} BurghRole;

typedef struct BurghArray {
    size_t size;
    const char *name;
    BurghRole role;
    BurghKind kind;
    int64_t length;
    const void *values;     /* `length` elements; never NULL */
    const uint8_t *missing; /* nonzero where a value is missing; NULL if none is */
    const char *text; /* BURGH_KIND_STRING: NUL-terminated UTF-8 strings, which rows may share */
    int64_t text_length;
    int32_t width; /* bytes in an element; offsets take 1, 2, 4 or 8, as few as will do */
} BurghArray;

typedef struct BurghBuffer {
    size_t size;
    const char *type;
    int64_t array_count;
    const BurghArray *const *arrays; /* by role, then in the order that they were added */
} BurghBuffer;

/* ---- Arrays ---- */

static inline bool burgh_is_missing(const BurghArray *array, int64_t row)
{
    return array->missing && array->missing[row];
}

/* Where a row of a BURGH_KIND_STRING array starts in its `text`. */
static inline uint64_t burgh_offset(const BurghArray *array, int64_t row)
{
    switch (array->width) {
    case 1:
        return ((const uint8_t *)array->values)[row];
    case 2:
        return ((const uint16_t *)array->values)[row];
    case 4:
        return ((const uint32_t *)array->values)[row];
    default:
        return ((const uint64_t *)array->values)[row];
    }
}

/* A row of a BURGH_KIND_STRING array. A missing one reads as "". */
static inline const char *burgh_string(const BurghArray *array, int64_t row)
{
    return array->text + burgh_offset(array, row);
}

/* The arrays of one role. */
typedef struct BurghArrays {
    int64_t count;
    const BurghArray *const *at;
} BurghArrays;

static inline BurghArrays burgh_arrays(const BurghBuffer *buffer, BurghRole role)
{
    BurghArrays found = {0, buffer->arrays};
    for (int64_t i = 0; i < buffer->array_count; i++) {
        found.at += buffer->arrays[i]->role < role;
        found.count += buffer->arrays[i]->role == role;
    }
    return found;
}

/* The array with this name, or NULL. */
static inline const BurghArray *burgh_named(BurghArrays arrays, const char *name)
{
    for (int64_t i = 0; i < arrays.count; i++)
        if (strcmp(arrays.at[i]->name, name) == 0)
            return arrays.at[i];
    return NULL;
}

/* The field with this name, or NULL. */
static inline const BurghArray *burgh_field(const BurghBuffer *buffer, const char *name)
{
    return burgh_named(burgh_arrays(buffer, BURGH_FIELD), name);
}

/* ---- Ids ----
 *
 * Graphs, points and partitions have a field "ids": distinct strings in burgh_compare_ids()
 * order, so that no result can depend on the order of a file's rows. Two buffers need not have
 * the same ids: join them with burgh_find_id(), never by row. */

/* As strcmp(), but ids of digits alone come first, the shorter before the longer: 2, 10, Ada. */
static inline int burgh_compare_ids(const char *a, const char *b)
{
    size_t a_digits = 0;
    size_t b_digits = 0;
    while (a[a_digits] >= '0' && a[a_digits] <= '9')
        a_digits++;
    while (b[b_digits] >= '0' && b[b_digits] <= '9')
        b_digits++;
    size_t a_rank = a[a_digits] ? SIZE_MAX : a_digits;
    size_t b_rank = b[b_digits] ? SIZE_MAX : b_digits;
    if (a_rank != b_rank)
        return a_rank < b_rank ? -1 : 1;
    return strcmp(a, b);
}

/* The row of `id` in a field "ids", or -1. */
static inline int32_t burgh_find_id(const BurghArray *ids, const char *id)
{
    int64_t low = 0;
    int64_t high = ids->length;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        int order = burgh_compare_ids(burgh_string(ids, middle), id);
        if (order == 0)
            return (int32_t)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

/* ---- Built-in types ----
 *
 * A view's members bear the names of the buffer's fields. None of those has a missing value, and
 * no number is NaN. */

/* "graph": undirected and simple, in compressed sparse rows. Each edge stands under both of its
 * ends, with the same weight.
 *
 * A loaded graph also keeps its ties as they were written, in the field "written_kinds": a string
 * for each entry of `neighbors`, which lists the kinds of the ties that have that node as their
 * source and that neighbour as their target. So "zed,amy,father" puts "father" under zed, and not
 * under amy. The string is empty for a tie of no kind, and missing if none was written that way.
 * Sharing a place is no written tie: the edge column "place" lists where the two meet. Both lists
 * are sorted, with ";" between. A stage that changes the edges must not copy the field. */
typedef struct BurghGraph {
    int32_t node_count;
    const BurghArray *ids;
    const int64_t *offsets;   /* node v has the entries from offsets[v] up to offsets[v + 1] */
    const int32_t *neighbors; /* ascending for each node */
    const double *weights;    /* finite; above 0 pulls together, below 0 pushes apart */
    BurghArrays columns;
    BurghArrays edge_columns;
} BurghGraph;

static inline BurghGraph burgh_graph(const BurghBuffer *buffer)
{
    const BurghArray *ids = burgh_field(buffer, "ids");
    BurghGraph graph = {(int32_t)ids->length,
                        ids,
                        (const int64_t *)burgh_field(buffer, "offsets")->values,
                        (const int32_t *)burgh_field(buffer, "neighbors")->values,
                        (const double *)burgh_field(buffer, "weights")->values,
                        burgh_arrays(buffer, BURGH_COLUMN),
                        burgh_arrays(buffer, BURGH_EDGE_COLUMN)};
    return graph;
}

/* "points": a position for each id. */
typedef struct BurghPoints {
    int32_t count;
    const BurghArray *ids;
    int32_t dimensions;
    const double *coordinates; /* finite; `count` rows of `dimensions` */
    BurghArrays columns;
} BurghPoints;

static inline BurghPoints burgh_points(const BurghBuffer *buffer)
{
    const BurghArray *ids = burgh_field(buffer, "ids");
    BurghPoints points = {(int32_t)ids->length, ids,
                          *(const int32_t *)burgh_field(buffer, "dimensions")->values,
                          (const double *)burgh_field(buffer, "coordinates")->values,
                          burgh_arrays(buffer, BURGH_COLUMN)};
    return points;
}

/* "partition": a group for each id.
 *
 * A stage that has no names for its groups leaves "labels" out and may use any numbers from 0
 * up. The host then renumbers them, the largest group first and equal ones by their first id,
 * and labels each with its number. */
typedef struct BurghPartition {
    int32_t count;
    const BurghArray *ids;
    int32_t group_count;
    const int32_t *groups;    /* for each id, a row of `labels` */
    const BurghArray *labels; /* distinct strings; a group that a stage labelled may be empty */
    BurghArrays columns;
} BurghPartition;

static inline BurghPartition burgh_partition(const BurghBuffer *buffer)
{
    const BurghArray *ids = burgh_field(buffer, "ids");
    const BurghArray *labels = burgh_field(buffer, "labels");
    BurghPartition partition = {(int32_t)ids->length,
                                ids,
                                (int32_t)labels->length,
                                (const int32_t *)burgh_field(buffer, "groups")->values,
                                labels,
                                burgh_arrays(buffer, BURGH_COLUMN)};
    return partition;
}

/* "table": columns of one length. One read from a file also has the fields "file" (one string)
 * and "lines", so that a later stage can point at a bad cell. For a workbook, "file" also names the
 * sheet, and the field "letters" has a string such as "C:age" for each column.
 *
 * A loader may add the fields "id_column" and "name_column", of one string each, which name the
 * columns that it took for ids and names. A graph may have "name_column" too. */
typedef struct BurghTable {
    int32_t row_count;
    BurghArrays columns;
    const char *file;          /* or NULL */
    const int64_t *lines;      /* each row's line in `file`, or NULL */
    const BurghArray *letters; /* or NULL */
} BurghTable;

static inline BurghTable burgh_table(const BurghBuffer *buffer)
{
    BurghArrays columns = burgh_arrays(buffer, BURGH_COLUMN);
    const BurghArray *file = burgh_field(buffer, "file");
    const BurghArray *lines = burgh_field(buffer, "lines");
    BurghTable table = {columns.count ? (int32_t)columns.at[0]->length : 0, columns,
                        file ? burgh_string(file, 0) : NULL,
                        lines ? (const int64_t *)lines->values : NULL,
                        burgh_field(buffer, "letters")};
    return table;
}

/* "metrics": named numbers, each a field of one double, which may be infinite. */
static inline double burgh_metric(const BurghArray *field)
{
    return *(const double *)field->values;
}

#ifdef __cplusplus
}
#endif

#endif
