/* Screens JSON text for what json-glib would misread or crash on. Used by document.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether every token of `text` is strict JSON that fits its type, in a single outermost value of
 * bounded depth. If not, the error gives the line and the column. */
bool json_screen(const char *path, const char *text, GError **error);
