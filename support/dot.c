#include "support/dot.h"

void dot_append_text(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (const char *c = text; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_printf(out, "\\%c", *c);
        else if (*c == '\n')
            g_string_append(out, "\\n");
        else if (*c == '&') /* Graphviz expands HTML entities even in a quoted label */
            g_string_append(out, "&amp;");
        else
            g_string_append_c(out, *c);
    }
    g_string_append_c(out, '"');
}
