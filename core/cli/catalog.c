#include "core/cli/catalog.h"

#include "core/cli/console.h"

Document *catalog_open(BurghHost *host, const char *name)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    Document *catalog = burgh_host_describe(host, name, &text) == BURGH_DONE
                            ? document_parse("libburgh", text, (int64_t)strlen(text), &error)
                            : NULL;
    if (!catalog)
        console_error(BURGH_INVALID, "%s", error ? error->message : text);
    return catalog;
}

JsonNode *catalog_get(JsonNode *object, const char *key)
{
    return document_member(NULL, object, key, SHAPE_ANY);
}

const char *catalog_text(JsonNode *object, const char *key)
{
    JsonNode *member = catalog_get(object, key);
    return member ? json_node_get_string(member) : NULL;
}

bool catalog_flag(JsonNode *object, const char *key)
{
    return json_object_get_boolean_member(json_node_get_object(object), key);
}

char *catalog_show(JsonNode *value)
{
    if (document_shape(value) == SHAPE_TEXT)
        return g_strdup(json_node_get_string(value));
    if (document_shape(value) == SHAPE_OBJECT) {
        JsonNode *label = catalog_get(value, "label");
        JsonNode *shown = label ? label : catalog_get(value, "use");
        return shown ? catalog_show(shown) : g_strdup("{...}");
    }
    GString *text = g_string_new(NULL);
    if (document_shape(value) != SHAPE_ARRAY) {
        document_put(&(JsonWriter){.out = text}, NULL, value);
        return g_strchomp(g_string_free(text, false));
    }
    for (DocumentWalk item = {.container = value}; document_next(&item);) {
        g_autofree char *shown = catalog_show(item.value);
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", shown);
    }
    return g_string_free(text, false);
}

char *catalog_port_type(JsonNode *port)
{
    const char *declared = catalog_text(port, "type");
    GString *type = g_string_new(g_str_equal(declared, "*") ? "any" : declared);
    g_string_replace(type, "|", " or ", 0);
    if (catalog_flag(port, "list"))
        g_string_append(type, ", a list");
    if (catalog_flag(port, "optional"))
        g_string_append(type, ", optional");
    return g_string_free(type, false);
}

char *catalog_param_type(JsonNode *param)
{
    if (catalog_get(param, "choices")) {
        g_autofree char *choices = catalog_show(catalog_get(param, "choices"));
        return g_strconcat("one of ", choices, NULL);
    }
    const char *range = catalog_text(param, "range");
    return g_strconcat(catalog_text(param, "type"), range ? " in " : NULL, range, NULL);
}

char *catalog_path(const Document *catalog, const char *folder, const char *name)
{
    return g_build_filename(catalog_text(catalog_get(document_root(catalog), "folders"), folder),
                            name, NULL);
}
