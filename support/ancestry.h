/* The order of a directed graph whose vertex v has parents[offsets[v]] up to offsets[v + 1]. */
#pragma once

#include <stdint.h>

/* The vertices, each after its parents; free it with g_free(). If there is a cycle it returns
 * NULL, and `looped` is a vertex on the cycle. O(vertices + parents). */
int32_t *ancestry_order(int32_t count, const int32_t *offsets, const int32_t *parents,
                        int32_t *looped);
