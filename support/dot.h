/* Graphviz's DOT language. */
#pragma once

#include <glib.h>

/* Appends `text` as a quoted string that Graphviz shows as it is, line breaks included. */
void dot_append_text(GString *out, const char *text);
