#include "core/stage/guard.h"

static GBytes *copy_bytes(GBytes *bytes)
{
    return bytes ? g_bytes_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

void guard_copy_inputs(Job *job)
{
    for (guint i = 0; i < job->inputs->len; i++) {
        Input *input = &g_array_index(job->inputs, Input, i);
        g_autoptr(Buffer) shared = input->buffer;
        if (!shared)
            continue;
        Buffer *copy = input->buffer = buffer_new(shared->view.type);
        copy->digest = shared->digest;
        input->view.buffer = &copy->view;
        for (guint a = 0; a < shared->arrays->len; a++) {
            const Array *array = shared->arrays->pdata[a];
            buffer_adopt(copy, array->view, copy_bytes(array->values), copy_bytes(array->missing),
                         copy_bytes(array->text));
        }
    }
}

static bool is_intact(const Buffer *buffer)
{
    Digest digest = {0};
    buffer_digest_content(buffer, &digest);
    return digest_equal(digest, buffer->digest);
}

static bool is_large(const Buffer *buffer)
{
    enum { MOST_CHECKED_ROWS = 1 << 16 };
    for (int64_t i = 0; i < buffer->view.array_count; i++)
        if (buffer->view.arrays[i]->length > MOST_CHECKED_ROWS)
            return true;
    return false;
}

void guard_check_inputs(const Job *job, Digest before, bool trusted, Result *result)
{
    for (guint i = 0; i < job->inputs->len; i++) {
        const Input *input = &g_array_index(job->inputs, Input, i);
        if (!input->buffer || (trusted && is_large(input->buffer)) || is_intact(input->buffer))
            continue;
        /* The host holds one reference for the job, and any other is a stage's that may be at
         * fault. */
        bool is_shared = g_atomic_int_get(&input->buffer->references) > 1;
        g_atomic_int_set(&input->buffer->damaged, true);
        result_blame_plugin(result, "changed one of its inputs, \"%s\"%s",
                            job->stage->inputs[input->port].name,
                            is_shared ? ", or ran beside a stage that did; --isolate tells" : "");
    }
    if (!digest_equal(before, job_digest(job)))
        result_blame_plugin(result, "changed one of its inputs, a file or a parameter");
}

Result *guard_refuse(const Job *job)
{
    for (guint i = 0; i < job->inputs->len; i++) {
        const Input *input = &g_array_index(job->inputs, Input, i);
        if (!input->buffer || !g_atomic_int_get(&input->buffer->damaged))
            continue;
        Result *result = result_new(job->stage);
        result_say(result, BURGH_MESSAGE_FAILURE,
                   "was not run, since another stage changed its input");
        return result;
    }
    return NULL;
}
