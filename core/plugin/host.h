/* The plugins on the search path, and their stages by id. It never changes once it is made. */
#pragma once

#include "core/plugin/plugin.h"

#include <burgh/burgh.h>

struct BurghHost {
    Cache *cache;
    GPtrArray *plugins;  /* in search order, broken ones included */
    GTree *stages;       /* id to the first Stage that has it */
    GHashTable *shadows; /* id to the second Stage that has it */
};

/* The stage with this id. The error gives the near miss and any plugin that failed to load. */
const Stage *host_find_stage(const BurghHost *host, const char *id, GError **error);

/* If another plugin offers the stage's id too, a message that names both files; else NULL. */
char *host_explain_shadow(const BurghHost *host, const Stage *stage);
