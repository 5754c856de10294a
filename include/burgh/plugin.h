/* All that a stage plugin needs. A plugin links nothing of the host's:
 *
 *     static bool run(BurghCall *call)
 *     {
 *         BurghGraph graph = burgh_graph(burgh_input(call, "graph"));
 *         int32_t *groups = burgh_new_partition(burgh_output(call, "partition"), graph.ids);
 *         for (int32_t v = 0; groups && v < graph.node_count; v++)
 *             groups[v] = graph.offsets[v + 1] - graph.offsets[v] >= burgh_integer(call, "ties");
 *         return true;
 *     }
 *
 *     static const BurghStage hubs = {
 *         BURGH_STAGE("acme.hubs", "Part the well connected from the rest", run),
 *         BURGH_INPUTS(BURGH_PORT("graph", "graph", "Who knows whom")),
 *         BURGH_OUTPUTS(BURGH_PORT("partition", "partition", "Hubs and others")),
 *         BURGH_PARAMS(BURGH_PARAM("ties", BURGH_INTEGER, "The fewest ties that make a hub",
 *                                  .fallback = "5", .range = "[1, inf)")),
 *     };
 *
 *     BURGH_PLUGIN(&hubs)
 *
 * The host has checked the inputs and parameters before `run`, and checks the outputs after it.
 * abi.h describes each member of a declaration, and which calls may come from which thread. */
#ifndef BURGH_PLUGIN_H
#define BURGH_PLUGIN_H

#include "abi.h"
#include "random.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Declarations. C++ has no compound literals: there, name each struct and list. ---- */

#define BURGH_STAGE(id_, summary_, run_)                                                           \
    .size = sizeof(BurghStage), .id = (id_), .summary = (summary_), .run = (run_)
#define BURGH_INPUTS(...) .inputs = ((const BurghPort *const[]){__VA_ARGS__, NULL})
#define BURGH_OUTPUTS(...) .outputs = ((const BurghPort *const[]){__VA_ARGS__, NULL})
#define BURGH_PARAMS(...) .params = ((const BurghParam *const[]){__VA_ARGS__, NULL})

/* A name, a type, a line of help, then any further members by name. */
#define BURGH_PORT(name_, type_, ...)                                                              \
    (&(const BurghPort){                                                                           \
        .size = sizeof(BurghPort), .name = name_, .type = type_, .help = __VA_ARGS__})
#define BURGH_PARAM(name_, type_, ...)                                                             \
    (&(const BurghParam){                                                                          \
        .size = sizeof(BurghParam), .name = name_, .type = type_, .help = __VA_ARGS__})

/* Defines a BurghLayout for a port's `.layout`, in C or C++:
 *
 *     BURGH_LAYOUT(prices, "acme.prices",
 *                  BURGH_COLUMN_RULE("ware", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, "Its name"),
 *                  BURGH_COLUMN_RULE("price", BURGH_KIND_DOUBLE, 0, "(0, inf)", "In coins"));
 */
#define BURGH_LAYOUT(symbol, name, ...)                                                            \
    static const BurghArrayRule symbol##_rules[] = {__VA_ARGS__};                                  \
    static const BurghLayout symbol __attribute__((unused)) = {                                    \
        sizeof(BurghLayout), name, symbol##_rules, sizeof symbol##_rules / sizeof(BurghArrayRule)}

/* Any rule, by the members of BurghArrayRule after `size`. The next three are the usual ones: a
 * column, a field with a value for each of `rows`, and such a field of rows of `indexes`. */
#define BURGH_RULE(...)                                                                            \
    {                                                                                              \
        sizeof(BurghArrayRule), __VA_ARGS__                                                        \
    }
#define BURGH_COLUMN_RULE(name, kind, traits, range, help)                                         \
    BURGH_RULE(name, BURGH_COLUMN, kind, traits, NULL, NULL, range, help)
#define BURGH_FIELD_RULE(name, kind, traits, rows, range, help)                                    \
    BURGH_RULE(name, BURGH_FIELD, kind, traits, rows, NULL, range, help)
#define BURGH_INDEX_RULE(name, rows, indexes, help)                                                \
    BURGH_RULE(name, BURGH_FIELD, BURGH_KIND_INT32, 0, rows, indexes, NULL, help)
#define BURGH_ANY_KIND ((BurghKind)0) /* as a rule's `kind` */

/* Exports the stages whose addresses are given. Once in a plugin, in C or C++. */
#define BURGH_PLUGIN(...)                                                                          \
    const BurghPlugin *burgh_plugin(void)                                                          \
    {                                                                                              \
        static const BurghStage *const stages[] = {__VA_ARGS__, NULL};                             \
        static const BurghPlugin plugin = {sizeof plugin, BURGH_ABI_MAJOR, BURGH_ABI_MINOR,        \
                                           stages};                                                \
        return &plugin;                                                                            \
    }

/* ---- Parameters. One that is unset reads as false, 0 or NULL. ---- */

static inline const BurghValue *burgh_param(BurghCall *call, const char *name)
{
    return call->host->param(call, name);
}

static inline bool burgh_is_set(BurghCall *call, const char *name)
{
    return burgh_param(call, name)->text != NULL;
}

static inline bool burgh_boolean(BurghCall *call, const char *name)
{
    return burgh_param(call, name)->integer != 0;
}

static inline int64_t burgh_integer(BurghCall *call, const char *name)
{
    return burgh_param(call, name)->integer;
}

static inline double burgh_number(BurghCall *call, const char *name)
{
    return burgh_param(call, name)->number;
}

static inline const char *burgh_text(BurghCall *call, const char *name)
{
    return burgh_param(call, name)->text;
}

/* ---- Inputs ---- */

/* The buffer on a port that is no list; NULL only if it is optional and nothing reached it. */
static inline const BurghBuffer *burgh_input(BurghCall *call, const char *port)
{
    const BurghInput *input = call->host->input(call, port, 0);
    return input ? input->buffer : NULL;
}

/* As burgh_input(), for a buffer that must have a layout. Also NULL if it does not: the stage has
 * then failed. Call it from the thread of `run`. */
static inline const BurghBuffer *burgh_checked_input(BurghCall *call, const char *port,
                                                     const BurghLayout *layout)
{
    return call->host->check_input(call, port, layout) ? burgh_input(call, port) : NULL;
}

/* An item of a list port, or NULL past the last. */
static inline const BurghInput *burgh_input_at(BurghCall *call, const char *port, int64_t index)
{
    return call->host->input(call, port, index);
}

/* ---- Outputs ----
 *
 * The host allocates them. If it cannot, the stage has failed and the host has said why: the
 * functions that return memory return NULL, and the others do nothing. */

/* Where the next arrays go. */
typedef struct BurghOutput {
    BurghCall *call;
    const char *port;
    BurghRole role;
} BurghOutput;

/* Opens an output, to add its fields. */
static inline BurghOutput burgh_output(BurghCall *call, const char *port)
{
    BurghOutput out = {call, port, BURGH_FIELD};
    call->host->open_output(call, port);
    return out;
}

/* The same output, to add its columns. */
static inline BurghOutput burgh_columns(BurghOutput out)
{
    out.role = BURGH_COLUMN;
    return out;
}

static inline BurghOutput burgh_edge_columns(BurghOutput out)
{
    out.role = BURGH_EDGE_COLUMN;
    return out;
}

/* Adds zeroed numbers, which the stage may fill from any thread until it returns. */
static inline void *burgh_add_numbers(BurghOutput out, const char *name, BurghKind kind,
                                      int64_t length)
{
    BurghNewArray array = {sizeof array, name, out.role, kind, length, NULL, 0, NULL, NULL};
    return out.call->host->add_array(out.call, out.port, &array);
}

/* Marks a row as missing, in numbers that burgh_add_numbers() returned. */
static inline void burgh_set_missing(BurghOutput out, const void *numbers, int64_t row)
{
    out.call->host->set_missing(out.call, out.port, numbers, row);
}

/* Adds `length` strings, where row i is strings[pick[i]], or missing if pick[i] is negative. Each
 * of the `count` strings is stored once. */
static inline void burgh_add_picked_strings(BurghOutput out, const char *name,
                                            const char *const *strings, int64_t count,
                                            const int32_t *pick, int64_t length)
{
    BurghNewArray array = {sizeof array, name, out.role, BURGH_KIND_STRING, length, strings,
                           count,        NULL, pick};
    out.call->host->add_array(out.call, out.port, &array);
}

/* Adds a copy of some strings. A NULL one is missing. */
static inline void burgh_add_strings(BurghOutput out, const char *name, const char *const *strings,
                                     int64_t count)
{
    burgh_add_picked_strings(out, name, strings, count, NULL, count);
}

/* Adds `length` rows, where row i is row pick[i] of `source`, or missing if that is negative. */
static inline void burgh_add_picked(BurghOutput out, const char *name, const BurghArray *source,
                                    const int32_t *pick, int64_t length)
{
    BurghNewArray array = {sizeof array, name, out.role, source->kind, length,
                           NULL,         0,    source,   pick};
    out.call->host->add_array(out.call, out.port, &array);
}

/* Adds a copy of an input's array. */
static inline void burgh_add_copy(BurghOutput out, const char *name, const BurghArray *source)
{
    burgh_add_picked(out, name, source, NULL, source->length);
}

/* Makes `out` a partition of `ids`, and returns its groups to fill. */
static inline int32_t *burgh_new_partition(BurghOutput out, const BurghArray *ids)
{
    burgh_add_copy(out, "ids", ids);
    return (int32_t *)burgh_add_numbers(out, "groups", BURGH_KIND_INT32, ids->length);
}

/* Makes `out` a point for each of `ids`, and returns the coordinates to fill. */
static inline double *burgh_new_points(BurghOutput out, const BurghArray *ids, int32_t dimensions)
{
    burgh_add_copy(out, "ids", ids);
    int32_t *width = (int32_t *)burgh_add_numbers(out, "dimensions", BURGH_KIND_INT32, 1);
    if (!width)
        return NULL;
    *width = dimensions;
    return (double *)burgh_add_numbers(out, "coordinates", BURGH_KIND_DOUBLE,
                                       ids->length * dimensions);
}

static inline void burgh_add_metric(BurghOutput out, const char *name, double value)
{
    double *field = (double *)burgh_add_numbers(out, name, BURGH_KIND_DOUBLE, 1);
    if (field)
        *field = value;
}

/* ---- Files. To read one, see `bytes` in burgh_param(). ---- */

/* Appends to the file that an output or state path names; nothing if the path is unset. The host
 * puts the file in place whole, and only if the stage succeeds. */
static inline void burgh_write(BurghCall *call, const char *param, const void *bytes, size_t length)
{
    call->host->write(call, param, bytes, length);
}

/* ---- Messages, formatted as by printf() ---- */

#define BURGH_PRINTF(at, first) __attribute__((format(printf, at, first)))

BURGH_PRINTF(3, 0)
static inline void burgh_say(BurghCall *call, BurghMessage message, const char *format,
                             va_list arguments)
{
    va_list trial;
    va_copy(trial, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, trial) + 1;
    va_end(trial);
    char *text = size ? (char *)malloc(size) : NULL;
    bool formatted = text && vsnprintf(text, size, format, arguments) >= 0;
    call->host->say(call, message, formatted ? text : format);
    free(text);
}

/* Says why the stage fails, and returns false: `return burgh_fail(call, ...)`. */
BURGH_PRINTF(2, 3) static inline bool burgh_fail(BurghCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    burgh_say(call, BURGH_MESSAGE_FAILURE, format, arguments);
    va_end(arguments);
    return false;
}

/* Tells the user of something that the stage noticed or repaired. */
BURGH_PRINTF(2, 3) static inline void burgh_note(BurghCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    burgh_say(call, BURGH_MESSAGE_NOTE, format, arguments);
    va_end(arguments);
}

/* Adds a line, or several, to the results that the run prints. */
BURGH_PRINTF(2, 3) static inline void burgh_report(BurghCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    burgh_say(call, BURGH_MESSAGE_REPORT, format, arguments);
    va_end(arguments);
}

/* ---- Long work ---- */

/* A stream that depends on the run's seed, the stage's path in the pipeline and `key` alone. */
static inline BurghRandom burgh_random(BurghCall *call, const char *key)
{
    BurghRandom random = {call->host->stream(call, key)};
    return random;
}

/* How much is done, from 0 to 1. */
static inline void burgh_progress(BurghCall *call, double fraction)
{
    call->host->progress(call, fraction);
}

/* Whether to stop: the run was cancelled, or this stage has failed. If so, just return false. */
static inline bool burgh_cancelled(BurghCall *call)
{
    return call->host->cancelled(call);
}

/* Calls `body` on [0, chunk), [chunk, 2 * chunk) and so on up to `count`, on whichever threads
 * the run can spare, and waits. The chunks are the same for any number of threads, so sums kept
 * for each chunk and added in order are too. Returns false if it stopped early, as cancelled. */
static inline bool burgh_parallel_for(BurghCall *call, int64_t count, int64_t chunk,
                                      BurghLoopBody body, void *data)
{
    return call->host->parallel_for(call, count, chunk, body, data);
}

#endif
