/* Loads plugin files into this process. They stay loaded. */
#pragma once

#include "core/data/digest.h"

#include <burgh/abi.h>
#include <glib.h>

/* The file's checked descriptor. */
const BurghPlugin *module_open(const char *path, GError **error);

/* One stage of a file whose descriptor was checked before. */
const BurghStage *module_stage(const char *path, const char *id, GError **error);

/* Whether this process may load the file with this digest. It may not if it has loaded another
 * build from that path, since that one's code would run in its place. */
bool module_claim(const char *path, Digest digest);
