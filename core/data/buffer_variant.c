/* A buffer as a GVariant, which is how it goes to the cache and to a worker process. */
#include "core/data/buffer.h"

#include "support/error.h"

/* Values are stored as integers of their width, so that GVariant keeps them aligned. */
static const GVariantType *values_type(int32_t width)
{
    return G_VARIANT_TYPE(width == 1 ? "ay" : width == 2 ? "aq" : width == 4 ? "au" : "at");
}

/* The width of stored values, or 0 if they cannot be of that kind. */
static int32_t find_width(GVariant *values, BurghKind kind)
{
    int32_t width = 8;
    while (width > 0 && !g_variant_is_of_type(values, values_type(width)))
        width /= 2;
    bool is_wide = kind == BURGH_KIND_INT64 || kind == BURGH_KIND_DOUBLE;
    bool fits = kind == BURGH_KIND_STRING || (kind == BURGH_KIND_INT32 && width == 4) ||
                (is_wide && width == 8);
    return fits ? width : 0;
}

static GVariant *wrap(const GVariantType *type, GBytes *bytes)
{
    return bytes ? g_variant_new_from_bytes(type, bytes, true)
                 : g_variant_new_array(g_variant_type_element(type), NULL, 0);
}

GVariant *buffer_to_variant(const Buffer *buffer)
{
    GVariantBuilder arrays;
    g_variant_builder_init(&arrays, G_VARIANT_TYPE("a(syyayayv)"));
    for (guint i = 0; i < buffer->arrays->len; i++) {
        const Array *array = buffer->arrays->pdata[i];
        g_variant_builder_add(&arrays, "(syy@ay@ayv)", array->view.name, array->view.role,
                              array->view.kind, wrap(G_VARIANT_TYPE_BYTESTRING, array->missing),
                              wrap(G_VARIANT_TYPE_BYTESTRING, array->text),
                              wrap(values_type(array->view.width), array->values));
    }
    return g_variant_new(BUFFER_VARIANT, buffer->view.type, &arrays);
}

static GBytes *unwrap(GVariant *variant)
{
    return g_variant_get_size(variant) ? g_variant_get_data_as_bytes(variant) : NULL;
}

static bool adopt_array(Buffer *buffer, GVariant *array)
{
    const char *name = NULL;
    guchar role = 0;
    guchar kind = 0;
    g_autoptr(GVariant) missing = NULL;
    g_autoptr(GVariant) text = NULL;
    g_autoptr(GVariant) values = NULL;
    g_variant_get(array, "(&syy@ay@ayv)", &name, &role, &kind, &missing, &text, &values);
    int32_t width = find_width(values, kind);
    if (role > BURGH_EDGE_COLUMN || width == 0)
        return false;

    size_t length = g_variant_n_children(values);
    size_t mask_length = g_variant_get_size(missing);
    if (mask_length != 0 && mask_length != length)
        return false;
    BurghArray view = {
        .name = name, .role = role, .kind = kind, .width = width, .length = (int64_t)length};
    buffer_adopt(buffer, view, length ? unwrap(values) : g_bytes_new(NULL, 0), unwrap(missing),
                 unwrap(text));
    return true;
}

Buffer *buffer_from_variant(GVariant *variant, GError **error)
{
    const char *type = NULL;
    g_autoptr(GVariant) arrays = NULL;
    g_variant_get(variant, "(&s@*)", &type, &arrays);
    g_autoptr(Buffer) buffer = buffer_new(type);
    bool whole = true;
    for (size_t i = 0; whole && i < g_variant_n_children(arrays); i++) {
        g_autoptr(GVariant) array = g_variant_get_child_value(arrays, i);
        whole = adopt_array(buffer, array);
    }
    /* Sealing would renumber unlabelled groups in place, and this memory is not ours to write. */
    if (!whole || (g_str_equal(type, "partition") && !burgh_field(&buffer->view, "labels"))) {
        error_set(error, "a stored buffer is damaged");
        return NULL;
    }
    return buffer_seal(buffer, error) ? g_steal_pointer(&buffer) : NULL;
}
