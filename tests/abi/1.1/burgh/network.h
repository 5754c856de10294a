/* The "network" buffer: a Bayesian network over attributes with named values.
 *
 * As in buffer.h, the view's members bear the names of the fields, and the host has checked all
 * that is stated here. A list for each attribute is stored flat: attribute a has the entries from
 * offsets[a] up to offsets[a + 1]. A character is one value for each attribute, counted from 0
 * within that attribute. */
#ifndef BURGH_NETWORK_H
#define BURGH_NETWORK_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The bits of an attribute's `flags`. A reader ignores those that it does not know. */
enum {
    BURGH_HIDDEN = 1 << 0,   /* left out of the characters that are written */
    BURGH_ORDERED = 1 << 1,  /* its values run from the least to the greatest */
    BURGH_SUPPLIED = 1 << 2, /* comes from outside, as a city does; its table is a stand-in */
    BURGH_TARGETED = 1 << 3, /* `wanted` holds the distribution that it should have */
};

typedef struct BurghNetwork {
    int32_t attribute_count;
    const BurghArray *names; /* distinct strings, in the order that their author gave */
    const int32_t *flags;

    const int32_t *value_offsets; /* each attribute has at least one value */
    const BurghArray *values;     /* strings, distinct within an attribute */
    const double *wanted;         /* for each of `values`; sums to 1 for a targeted attribute */

    const int32_t *parent_offsets;
    const int32_t *parents; /* distinct for each attribute, and without cycles */

    /* An attribute's table has a row for each combination of its parents' values, the last parent
     * changing fastest. A row has a probability for each value, and sums to 1 within 1e-9. */
    const int64_t *table_offsets;
    const double *probabilities;

    /* Optional fields, NULL if absent. */
    const char *file;      /* one string: where it was read from, for messages */
    const char *source;    /* one string: the text of the rules that it was compiled from */
    const int64_t *places; /* for each probability, the byte of `source` that states it, or -1 */
} BurghNetwork;

static inline BurghNetwork burgh_network(const BurghBuffer *buffer)
{
    const BurghArray *names = burgh_field(buffer, "names");
    const BurghArray *file = burgh_field(buffer, "file");
    const BurghArray *source = burgh_field(buffer, "source");
    const BurghArray *places = burgh_field(buffer, "places");
    BurghNetwork network = {(int32_t)names->length,
                            names,
                            (const int32_t *)burgh_field(buffer, "flags")->values,
                            (const int32_t *)burgh_field(buffer, "value_offsets")->values,
                            burgh_field(buffer, "values"),
                            (const double *)burgh_field(buffer, "wanted")->values,
                            (const int32_t *)burgh_field(buffer, "parent_offsets")->values,
                            (const int32_t *)burgh_field(buffer, "parents")->values,
                            (const int64_t *)burgh_field(buffer, "table_offsets")->values,
                            (const double *)burgh_field(buffer, "probabilities")->values,
                            file ? burgh_string(file, 0) : NULL,
                            source ? burgh_string(source, 0) : NULL,
                            places ? (const int64_t *)places->values : NULL};
    return network;
}

/* One attribute's share of each field. */
typedef struct BurghAttribute {
    const char *name;
    int32_t flags;
    int32_t value_count;
    int32_t first_value; /* its first row of `values` and `wanted` */
    int32_t parent_count;
    const int32_t *parents;
    int64_t row_count;
    const double *table; /* `row_count` rows of `value_count` */
} BurghAttribute;

static inline BurghAttribute burgh_attribute(const BurghNetwork *network, int32_t a)
{
    int32_t value_count = network->value_offsets[a + 1] - network->value_offsets[a];
    int64_t size = network->table_offsets[a + 1] - network->table_offsets[a];
    BurghAttribute attribute = {burgh_string(network->names, a),
                                network->flags[a],
                                value_count,
                                network->value_offsets[a],
                                network->parent_offsets[a + 1] - network->parent_offsets[a],
                                network->parents + network->parent_offsets[a],
                                size / value_count,
                                network->probabilities + network->table_offsets[a]};
    return attribute;
}

static inline int32_t burgh_value_count(const BurghNetwork *network, int32_t attribute)
{
    return network->value_offsets[attribute + 1] - network->value_offsets[attribute];
}

static inline const char *burgh_value_name(const BurghNetwork *network, int32_t attribute,
                                           int32_t value)
{
    return burgh_string(network->values, network->value_offsets[attribute] + value);
}

#ifdef __cplusplus
}
#endif

#endif
