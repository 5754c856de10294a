/* The one GError domain. Nothing branches on an error: its message is all there is to it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` and returns false: `return error_set(error, ...)`. A fault in a user's file reads
 * "FILE:LINE: cause" or "FILE:LINE:COLUMN: cause". */
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
