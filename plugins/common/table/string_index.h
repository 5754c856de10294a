/* Numbers distinct strings from 0, in the order that they come. The strings are borrowed. */
#pragma once

#include <burgh/buffer.h>
#include <glib.h>

typedef struct IndexSlot IndexSlot;

typedef struct {
    GPtrArray *list; /* const char *, by number */
    IndexSlot *slots;
    uint32_t mask;
} StringIndex;

StringIndex *string_index_new(void);
StringIndex *string_index_of(const BurghArray *column); /* of the cells that are not missing */
void string_index_free(StringIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StringIndex, string_index_free)

/* The number of `string`, which is added if it is new. */
int32_t string_index_add(StringIndex *index, const char *string);

/* The same for many, with their slots prefetched. NULL gives -1. */
void string_index_add_all(StringIndex *index, const char *const *many, int32_t count,
                          int32_t *numbers);

/* The same for each cell of a column; a missing one gives -1. Free it with g_free(). */
int32_t *string_index_add_column(StringIndex *index, const BurghArray *column);

/* The number of `string`, or -1. */
int32_t string_index_find(const StringIndex *index, const char *string);

/* The same for each cell of a column. Free it with g_free(). */
int32_t *string_index_find_all(const StringIndex *index, const BurghArray *column);

static inline int32_t string_index_count(const StringIndex *index)
{
    return (int32_t)index->list->len;
}

static inline const char *const *string_index_list(const StringIndex *index)
{
    return (const char *const *)index->list->pdata;
}
