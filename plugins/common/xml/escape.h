/* Users' text inside XML, SVG and HTML. */
#pragma once

#include <glib.h>

/* Appends UTF-8 `text` so that it stays text, in an element or in a quoted attribute. Characters
 * that XML 1.0 cannot hold become U+FFFD. */
void xml_append_text(GString *out, const char *text);
