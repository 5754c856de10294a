/* A pipeline file: its shape checked and its steps in order, but no name in it resolved yet. */
#pragma once

#include "core/plugin/child.h"
#include "core/plugin/declaration.h"
#include "support/document.h"

enum { PIPELINE_VERSION = 1, MOST_STAGES = 10000 };

typedef struct {
    bool enabled;
    Limits limits;
} Isolation;

/* The limits of the inner one win, where it has any. */
static inline Isolation isolation_within(Isolation outer, Isolation inner)
{
    return (Isolation){outer.enabled || inner.enabled,
                       {inner.limits.seconds > 0 ? inner.limits.seconds : outer.limits.seconds,
                        inner.limits.mib > 0 ? inner.limits.mib : outer.limits.mib}};
}

/* One member of "stages". A part that is absent or malformed is NULL. */
typedef struct {
    const char *name;
    JsonNode *node;
    JsonNode *use;
    JsonNode *inputs;
    JsonNode *params;
    JsonNode *when; /* "if" */
    JsonNode *unless;
    JsonNode *each;
    Isolation isolation;
} Step;

typedef struct {
    char *path;
    char *real_path;
    char *folder;
    Document *document; /* gathers every fault found in this file, now and when it is planned */
    const char *description;
    JsonNode *vars;
    JsonNode *help;
    JsonNode *sample;
    JsonNode *outputs;
    JsonNode *stages;
    JsonNode *sweep;  /* for burgh sweep to read */
    Stage *interface; /* its inputs, and its variables as parameters, for when it is nested */
    GPtrArray *steps; /* each after those that it reads */
} Pipeline;

/* NULL only if nothing can be made of the file; lesser faults are in its document. */
Pipeline *pipeline_new(const char *path, Document *document, GError **error); /* takes it over */
Pipeline *pipeline_read(const char *path, GError **error);
void pipeline_free(Pipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pipeline, pipeline_free)

/* Puts the steps in order, with a fault for each circle. */
void pipeline_order_steps(Pipeline *pipeline);

/* The strings in an input's wiring, which is "stage", "stage.port" or a list of those. */
GPtrArray *pipeline_references(JsonNode *wiring);

/* Whether a "use" names a stage ("family.name"), and not a pipeline or its file. */
bool pipeline_is_stage_id(const char *name);
