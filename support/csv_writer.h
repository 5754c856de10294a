/* CSV as RFC 4180 has it, with LF line ends. Numbers go through number.h. */
#pragma once

#include <glib.h>

/* Appends one cell, quoted if need be. Text that a spreadsheet would run as a formula gets an
 * apostrophe in front. */
void csv_append_text(GString *out, const char *text);

/* Undoes that apostrophe, for a cell that was read: returns `cell` or `cell + 1`. */
const char *csv_unguard(const char *cell);
