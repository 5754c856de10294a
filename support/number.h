/* Numbers as text, whatever the locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Appends as few digits as read back to the same double; "inf" or "-inf" for an infinite one. */
void number_append(GString *out, double value);
void number_append_integer(GString *out, int64_t value);

/* Whether all of `text` is a finite decimal number, such as "-1.5e3". */
bool number_parse(const char *text, double *value);
