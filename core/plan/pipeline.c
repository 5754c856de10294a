#include "core/plan/pipeline.h"

#include "core/plan/order.h"
#include "support/error.h"
#include "support/file.h"
#include "support/near_miss.h"

/* Dots, slashes and equals signs separate names in references, paths and settings. */
static void check_names(Document *document, JsonNode *object, unsigned shapes)
{
    for (DocumentWalk member = {.container = object}; document_next(&member);) {
        if (!*member.key || strpbrk(member.key, "./=${}"))
            document_fault(document, member.value, "a name cannot be empty or hold . / = $ { }");
        document_expect(document, member.value, shapes);
    }
}

static int count_members(JsonNode *object)
{
    return object ? (int)json_object_get_size(json_node_get_object(object)) : 0;
}

static void read_interface(Pipeline *pipeline, JsonNode *inputs)
{
    Stage *interface = pipeline->interface = g_new0(Stage, 1);
    interface->id = pipeline->path;
    interface->inputs = g_new0(BurghPort, count_members(inputs) + 1);
    interface->params = g_new0(BurghParam, count_members(pipeline->vars) + 1);
    for (DocumentWalk variable = {.container = pipeline->vars}; document_next(&variable);)
        interface->params[interface->param_count++].name = variable.key;

    for (DocumentWalk input = {.container = inputs}; document_next(&input);) {
        if (document_member(pipeline->document, pipeline->stages, input.key, SHAPE_ANY))
            document_fault(pipeline->document, input.value, "a stage has this name too");
        const char *type =
            document_shape(input.value) == SHAPE_TEXT ? json_node_get_string(input.value) : "*";
        bool optional = g_str_has_suffix(type, "?");
        interface->inputs[interface->input_count++] =
            (BurghPort){.name = input.key,
                        .type = g_strndup(type, strlen(type) - optional),
                        .optional = optional};
    }
}

/* A preset's condition names variables, or parameters as STAGE.PARAM, with bars between. A name
 * may be followed by ~TEXT. */
static JsonNode *read_preset_condition(const Pipeline *pipeline, JsonNode *preset, const char *key,
                                       const char *const *variables)
{
    JsonNode *condition = document_member(pipeline->document, preset, key, SHAPE_TEXT);
    g_auto(GStrv) names = g_strsplit(condition ? json_node_get_string(condition) : "", "|", -1);
    for (char **name = names; *name; name++) {
        (*name)[strcspn(*name, "~")] = '\0';
        if (strchr(*name, '.') || g_strv_contains(variables, *name))
            continue;
        g_autofree char *hint = near_miss_among(*name, variables, -1);
        document_fault(pipeline->document, condition, "there is no variable \"%s\"%s", *name, hint);
    }
    return condition;
}

static JsonNode *read_values(Document *document, JsonNode *object, const char *key,
                             const char *const *variables)
{
    JsonNode *values = document_member(document, object, key, SHAPE_OBJECT);
    check_names(document, values, SHAPE_SCALAR | SHAPE_ARRAY);
    document_allow(document, values, variables);
    return values;
}

static void read_presets(Pipeline *pipeline, const char *const *variables)
{
    Document *document = pipeline->document;
    JsonNode *list = document_member(document, document_root(document), "presets", SHAPE_ARRAY);
    for (DocumentWalk item = {.container = list}; document_next(&item);) {
        if (!document_expect(document, item.value, SHAPE_OBJECT))
            continue;
        document_allow(document, item.value,
                       (const char *[]){"if", "unless", "vars", "sample", NULL});
        Preset preset = {read_preset_condition(pipeline, item.value, "if", variables),
                         read_preset_condition(pipeline, item.value, "unless", variables),
                         read_values(document, item.value, "vars", variables),
                         read_values(document, item.value, "sample", variables)};
        if (!preset.vars && !preset.sample)
            document_fault(document, item.value, "a preset needs \"vars\" or \"sample\"");
        g_array_append_val(pipeline->presets, preset);
    }
}

static void read_variables(Pipeline *pipeline)
{
    const Stage *interface = pipeline->interface;
    g_autofree const char **names = g_new0(const char *, interface->param_count + 1);
    for (int i = 0; i < interface->param_count; i++)
        names[i] = interface->params[i].name;

    Document *document = pipeline->document;
    check_names(document, pipeline->vars, SHAPE_SCALAR | SHAPE_ARRAY);
    check_names(document, pipeline->help, SHAPE_TEXT);
    document_allow(document, pipeline->help, names);
    pipeline->sample = read_values(document, document_root(document), "sample", names);
    read_presets(pipeline, names);
}

static void read_parts(Pipeline *pipeline)
{
    static const char *const keys[] = {"burgh",  "description", "vars",   "help",  "sample",
                                       "inputs", "outputs",     "stages", "sweep", "$schema",
                                       "atomic", "presets",     NULL};
    Document *document = pipeline->document;
    JsonNode *root = document_root(document);
    document_allow(document, root, keys);
    JsonNode *description = document_member(document, root, "description", SHAPE_TEXT);
    pipeline->sweep = document_member(document, root, "sweep", SHAPE_OBJECT);
    JsonNode *inputs = document_member(document, root, "inputs", SHAPE_OBJECT);
    pipeline->description = description ? json_node_get_string(description) : "";
    JsonNode *atomic = document_member(document, root, "atomic", SHAPE_BOOLEAN);
    pipeline->atomic = atomic && json_node_get_boolean(atomic);
    pipeline->vars = document_member(document, root, "vars", SHAPE_OBJECT);
    pipeline->help = document_member(document, root, "help", SHAPE_OBJECT);
    pipeline->outputs = document_member(document, root, "outputs", SHAPE_OBJECT);

    check_names(document, inputs, SHAPE_TEXT);
    check_names(document, pipeline->outputs, SHAPE_TEXT);
    check_names(document, pipeline->stages, SHAPE_OBJECT);
    read_interface(pipeline, inputs);
    read_variables(pipeline);
    for (DocumentWalk step = {.container = pipeline->stages}; document_next(&step);)
        g_ptr_array_add(pipeline->steps, step_read(document, step.key, step.value));
    order_steps(pipeline->steps, document);
}

/* Checks the version and the number of stages, without which the rest is not worth reading. */
static bool read_head(Pipeline *pipeline, GError **error)
{
    Document *document = pipeline->document;
    JsonNode *root = document_root(document);
    JsonNode *version = document_member(document, root, "burgh", SHAPE_INTEGER);
    if (!version)
        document_fault(document, root, "a pipeline starts with \"burgh\": %d", PIPELINE_VERSION);
    else if (json_node_get_int(version) != PIPELINE_VERSION)
        return error_set(error,
                         "%s: burgh: this release reads version %d of the pipeline format, not "
                         "%" G_GINT64_FORMAT,
                         pipeline->path, PIPELINE_VERSION, json_node_get_int(version));

    pipeline->stages = document_require(document, root, "stages", SHAPE_OBJECT);
    if (!version && !pipeline->stages)
        return document_is_sound(document, error);
    if (count_members(pipeline->stages) > MOST_STAGES)
        return error_set(error,
                         "%s: stages: a run may have up to %d; use burgh sweep to repeat one",
                         pipeline->path, MOST_STAGES);
    return true;
}

Pipeline *pipeline_new_empty(const char *path, Document *document)
{
    Pipeline *pipeline = g_new0(Pipeline, 1);
    pipeline->path = g_strdup(path);
    pipeline->real_path = file_resolve(path);
    pipeline->folder = g_path_get_dirname(path);
    pipeline->document = document;
    pipeline->presets = g_array_new(false, false, sizeof(Preset));
    pipeline->steps = g_ptr_array_new_with_free_func(g_free);
    return pipeline;
}

Pipeline *pipeline_new(const char *path, Document *document, GError **error)
{
    g_autoptr(Pipeline) pipeline = pipeline_new_empty(path, document);
    if (!read_head(pipeline, error))
        return NULL;
    read_parts(pipeline);
    return g_steal_pointer(&pipeline);
}

Pipeline *pipeline_read(const char *path, GError **error)
{
    Document *document = document_read(path, error);
    return document ? pipeline_new(path, document, error) : NULL;
}

Pipeline *pipeline_copy(const Pipeline *pipeline)
{
    g_autoptr(GString) text = g_string_new(NULL);
    document_put(&(JsonWriter){.out = text}, NULL, document_root(pipeline->document));
    Document *document = document_parse(pipeline->path, text->str, (int64_t)text->len, NULL);
    return document ? pipeline_new(pipeline->path, document, NULL) : NULL;
}

void pipeline_free(Pipeline *pipeline)
{
    for (int i = 0; pipeline->interface && i < pipeline->interface->input_count; i++)
        g_free((char *)pipeline->interface->inputs[i].type);
    g_clear_pointer(&pipeline->interface, stage_free);
    g_array_unref(pipeline->presets);
    g_ptr_array_unref(pipeline->steps);
    document_free(pipeline->document);
    g_free(pipeline->folder);
    g_free(pipeline->real_path);
    g_free(pipeline->path);
    g_free(pipeline);
}

bool pipeline_is_stage_id(const char *name)
{
    return strchr(name, '.') && !strchr(name, '/') && !g_str_has_suffix(name, ".json");
}
