/* Fields of ids, which are sorted: see burgh/buffer.h. */
#pragma once

#include <burgh/plugin.h>

/* For each of `from`, its row in `to` or -1. Free it with g_free(). */
int32_t *ids_join(const BurghArray *from, const BurghArray *to);

/* The positions of `count` ids in sorted order, equal ones as they came. Free it with g_free(). */
int32_t *ids_order(const char *const *ids, int32_t count);

/* `; did you mean "..."?` for a name that is not among the strings, or "". Free with g_free(). */
char *ids_hint(const BurghArray *strings, const char *typed);

/* For each row of a column of text, its row in `ids`, or -1. Free it with g_free(). */
int32_t *ids_find_all(const BurghArray *names, const BurghArray *ids);
