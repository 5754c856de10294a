/* Checks buffers at the boundary, so that stages can trust them. */
#pragma once

#include <burgh/buffer.h>
#include <glib.h>

/* What every buffer must be, then what its type must be if that is built in. */
bool check_buffer(const BurghBuffer *buffer, GError **error);

bool check_is_built_in(const char *type);

/* Parts for the checks of each type. */

/* A field with no missing values. A `length` of -1 takes any. */
const BurghArray *check_field(const BurghBuffer *buffer, const char *name, BurghKind kind,
                              int64_t length, GError **error);

/* Whether 32-bit values are all from 0 up to, but not including, `end`. */
bool check_indices(const BurghArray *field, int64_t end, GError **error);

bool check_network(const BurghBuffer *buffer, GError **error);
