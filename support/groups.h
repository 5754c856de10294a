/* The one numbering of a partition's groups, so that equal partitions are equal bytes. */
#pragma once

#include <stdint.h>

/* Renumbers groups (any numbers from 0 up) from 0: the largest first, and equal ones in the order
 * of their first members. Returns how many there are. */
int32_t groups_renumber(int32_t *groups, int32_t count);
