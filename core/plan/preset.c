#include "core/plan/preset.h"

#include "core/plan/given.h"

/* What the caller gave for a variable or a STAGE.PARAM, or a null value. */
static Value caller_value(const Frame *frame, const Binding *bindings, const char *name)
{
    int variable = stage_find_param(frame->pipeline->interface, name);
    if (bindings && variable >= 0)
        return bindings[variable].value;
    g_autofree char *setting = g_strconcat(frame->prefix, name, NULL);
    const char *text = NULL;
    GArray *settings = frame->planner->request->settings;
    for (guint i = 0; i < settings->len; i++)
        if (g_str_equal(g_array_index(settings, Setting, i).name, setting))
            text = g_array_index(settings, Setting, i).value;
    return (Value){.text = text && *text && !g_str_equal(text, "null") ? text : NULL};
}

/* NULL if it cannot be read; the stage that reads it says why. */
static GBytes *content_of(Planner *planner, const char *path)
{
    GBytes *given = given_file(planner->request, path);
    if (given)
        return g_bytes_ref(given);
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool file_holds(Planner *planner, const Value *file, const char *text)
{
    enum { SEARCHED_BYTES = 1 << 16 };
    g_autoptr(GBytes) content =
        file->text ? content_of(planner, value_as_path(planner, file)) : NULL;
    gsize size = 0;
    const char *bytes = content ? g_bytes_get_data(content, &size) : NULL;
    return bytes && g_strstr_len(bytes, (gssize)MIN(size, SEARCHED_BYTES), text);
}

/* As in a copy of the pipeline that has been given its own files. */
static bool default_sets(const Pipeline *pipeline, const char *name)
{
    for (guint i = 0; i < pipeline->presets->len; i++)
        if (document_member(pipeline->document, g_array_index(pipeline->presets, Preset, i).vars,
                            name, SHAPE_ANY))
            return false;
    return document_member(pipeline->document, pipeline->vars, name, SHAPE_ANY);
}

/* `term` is NAME, or NAME~TEXT for a file that holds the text. */
static bool is_set(const Frame *frame, const Binding *bindings, const char *term)
{
    g_auto(GStrv) parts = g_strsplit(term, "~", 2);
    if (!parts[0])
        return false;
    Value given = caller_value(frame, bindings, parts[0]);
    if (parts[1])
        return file_holds(frame->planner, &given, parts[1]);
    return value_is_true(&given) || default_sets(frame->pipeline, term);
}

static bool any_is_set(const Frame *frame, const Binding *bindings, JsonNode *condition)
{
    g_auto(GStrv) terms = g_strsplit(json_node_get_string(condition), "|", -1);
    for (char **term = terms; *term; term++)
        if (is_set(frame, bindings, *term))
            return true;
    return false;
}

static JsonNode *find(const Frame *frame, const Binding *bindings, const char *name, bool in_sample)
{
    const GArray *presets = frame->pipeline->presets;
    for (guint i = 0; i < presets->len; i++) {
        Preset preset = g_array_index(presets, Preset, i);
        JsonNode *values = in_sample ? preset.sample : preset.vars;
        JsonNode *value =
            values ? json_object_get_member(json_node_get_object(values), name) : NULL;
        if (value && (!preset.when || any_is_set(frame, bindings, preset.when)) &&
            !(preset.unless && any_is_set(frame, bindings, preset.unless)))
            return value;
    }
    return NULL;
}

JsonNode *preset_default(const Frame *frame, const Binding *bindings, const char *name)
{
    return find(frame, bindings, name, false);
}

JsonNode *preset_sample(const Frame *frame, const char *name)
{
    JsonNode *value = find(frame, NULL, name, true);
    return value ? value
                 : json_object_get_member(json_node_get_object(frame->pipeline->sample), name);
}
