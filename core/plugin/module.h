/* Loads plugin files into this process. They stay loaded. */
#pragma once

#include <burgh/abi.h>
#include <glib.h>

/* The file's checked descriptor. */
const BurghPlugin *module_open(const char *path, GError **error);

/* One stage of a file whose descriptor was checked before. */
const BurghStage *module_stage(const char *path, const char *id, GError **error);
