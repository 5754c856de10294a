/* Makes the arrays that stages ask for. */
#include "core/data/buffer.h"

#include "support/error.h"

/* Sizes come from stages and their data, so running out of memory here is an error to report. */
static GBytes *try_allocate(int64_t count, size_t size)
{
    void *memory = g_try_malloc0_n(MAX(count, 1), size);
    return memory ? g_bytes_new_take(memory, count * size) : NULL;
}

static void *writable(GBytes *bytes)
{
    return (void *)g_bytes_get_data(bytes, NULL);
}

static int64_t picked_row(const BurghNewArray *request, int64_t row)
{
    return request->pick ? request->pick[row] : row;
}

static int64_t string_count(const BurghNewArray *request)
{
    return request->strings ? MAX(request->string_count, 0) : 0;
}

static bool check_request(const BurghNewArray *request, GError **error)
{
    if (!request->name || !g_utf8_validate(request->name, -1, NULL))
        return error_set(error, "an array needs a name in UTF-8");
    if (!buffer_kind_size(request->kind) || (unsigned)request->role > BURGH_EDGE_COLUMN ||
        request->length < 0 || (request->strings && request->kind != BURGH_STRING) ||
        (request->source && (request->strings || request->source->kind != request->kind)))
        return error_set(error, "\"%s\" has a wrong kind, role or length", request->name);
    if (!request->strings && !request->source && !request->pick)
        return true;

    int64_t available = request->source ? request->source->length : string_count(request);
    int64_t last = request->pick ? -1 : request->length - 1;
    for (int64_t row = 0; request->pick && row < request->length; row++)
        last = MAX(last, request->pick[row]);
    return last < available ||
           error_set(error, "\"%s\" takes rows past the end of its content", request->name);
}

/* Packs strings after an empty one, at offset 0, which missing rows share. */
static GBytes *pack_strings(const char *const *strings, int64_t count, int64_t *offsets)
{
    int64_t size = 1;
    for (int64_t i = 0; i < count; i++) {
        offsets[i] = strings[i] ? size : 0;
        size += strings[i] ? (int64_t)strlen(strings[i]) + 1 : 0;
    }
    GBytes *text = try_allocate(size, 1);
    char *end = text ? writable(text) : NULL;
    for (int64_t i = 0; end && i < count; i++)
        if (strings[i])
            end = stpcpy(end + 1, strings[i]);
    return text;
}

/* Fills `values` from `content`, and returns the mask of missing rows, or NULL if there are none.
 * A missing row gets the value `blank`. */
static GBytes *gather(const BurghNewArray *request, const BurghArray *content, int64_t blank,
                      void *values)
{
    size_t size = buffer_kind_size(request->kind);
    if (!request->pick && !content->missing && !request->strings) {
        if (request->length > 0)
            memcpy(values, content->values, request->length * size);
        return NULL;
    }
    uint8_t *missing = NULL;
    for (int64_t row = 0; row < request->length; row++) {
        int64_t from = picked_row(request, row);
        bool absent = from < 0 || burgh_is_missing(content, from) ||
                      (request->strings && !request->strings[from]);
        if (absent && !missing)
            missing = g_malloc0(request->length);
        if (absent)
            missing[row] = 1;
        if (size == sizeof(int32_t))
            ((int32_t *)values)[row] = absent ? 0 : ((const int32_t *)content->values)[from];
        else
            memcpy((int64_t *)values + row,
                   absent ? &blank : (const int64_t *)content->values + from, sizeof(int64_t));
    }
    return missing ? g_bytes_new_take(missing, request->length) : NULL;
}

/* Fills a string array and returns its text, or NULL if there is no memory for that. */
static GBytes *fill_strings(const BurghNewArray *request, void *values, GBytes **missing)
{
    const BurghArray *source = request->source;
    if (source) {
        /* Any NUL reads as an empty string, and the text ends with one. */
        *missing = gather(request, source, source->text_length - 1, values);
        return g_bytes_new(source->text, source->text_length);
    }
    int64_t count = string_count(request);
    g_autofree int64_t *offsets = g_new(int64_t, count + 1);
    GBytes *text = pack_strings(request->strings, count, offsets);
    if (request->strings || request->pick)
        *missing = gather(request, &(BurghArray){.values = offsets}, 0, values);
    return text;
}

void *buffer_add(Buffer *buffer, const BurghNewArray *request, GError **error)
{
    if (!check_request(request, error))
        return NULL;

    g_autoptr(GBytes) values = try_allocate(request->length, buffer_kind_size(request->kind));
    g_autoptr(GBytes) missing = NULL;
    GBytes *text = NULL;
    if (values && request->kind == BURGH_STRING)
        text = fill_strings(request, writable(values), &missing);
    else if (values && request->source)
        missing = gather(request, request->source, 0, writable(values));
    if (!values || (request->kind == BURGH_STRING && !text)) {
        error_set(error, "not enough memory for the %" G_GINT64_FORMAT " values of \"%s\"",
                  request->length, request->name);
        return NULL;
    }

    void *memory = writable(values);
    BurghArray view = {.name = request->name,
                       .role = request->role,
                       .kind = request->kind,
                       .length = request->length};
    buffer_adopt(buffer, view, g_steal_pointer(&values), g_steal_pointer(&missing), text);
    return memory;
}
