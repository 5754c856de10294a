/* Plain arrays of row or group numbers. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* `count` copies of `value`. Never NULL; free it with g_free(). */
static inline int32_t *ints_new(int64_t count, int32_t value)
{
    int32_t *ints = g_new(int32_t, count + 1);
    for (int64_t i = 0; i < count; i++)
        ints[i] = value;
    return ints;
}

static inline int32_t *ints_copy(const int32_t *from, int64_t count)
{
    int32_t *ints = g_new(int32_t, count + 1);
    for (int64_t i = 0; i < count; i++)
        ints[i] = from[i];
    return ints;
}
