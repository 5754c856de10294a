/* How groups are told apart, also by readers with any common colour blindness. Each has a
 * colour, and a shape or a dash as well, which tells it from the others of that colour. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum { PALETTE_COLORS = 10, PALETTE_SHAPES = 7 };

/* "#rrggbb". A negative group, meaning none, is pale grey. */
const char *palette_color(int32_t group);

/* Appends a filled marker to a path's data. Colour and shape together repeat only after
 * PALETTE_COLORS * PALETTE_SHAPES groups. */
void palette_append_marker(GString *out, int32_t group, double x, double y, double radius);

/* Draws one marker as an element of its own. `tooltip` may be NULL. */
void palette_draw_marker(GString *out, int32_t group, double x, double y, double radius,
                         const char *tooltip);

/* A value for "stroke-dasharray". */
const char *palette_dashes(int32_t series);
