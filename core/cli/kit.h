/* Starts something in a new folder, from a template and files of the sample. */
#pragma once

#include "core/cli/catalog.h"

typedef struct {
    const char *template;
    const char *const *samples; /* files of the sample world to put beside it */
    const char *name;           /* replaces "acme" in the files, or NULL */
} Kit;

/* Returns the catalog, or NULL after saying what went wrong. It overwrites nothing. */
Document *kit_unpack(Kit kit, const char *folder);

/* A word as a shell would need it, for the commands that the user is told to type next. */
char *kit_quote(const char *word);
