/* burgh-worker: the process in which libburgh reads plugins and runs isolated stages. */
#include "core/stage/call.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* _exit() skips the plugins' destructors, which are one more place to hang or crash. */
static _Noreturn void reply(GVariant *answer)
{
    _exit(child_write(CHILD_REPLY_FD, answer) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static _Noreturn void inspect(GVariant *paths)
{
    GVariantBuilder descriptions;
    g_variant_builder_init(&descriptions, G_VARIANT_TYPE("a" DESCRIPTION_VARIANT));
    const char **list = g_variant_get_bytestring_array(paths, NULL);
    for (const char **path = list; *path; path++)
        g_variant_builder_add_value(&descriptions, plugin_inspect(*path));
    reply(g_variant_builder_end(&descriptions));
}

static void send_progress(G_GNUC_UNUSED void *data, double fraction)
{
    char percent = (char)(100 * fraction + 0.5);
    if (write(CHILD_PROGRESS_FD, &percent, 1) < 0)
        _exit(EXIT_FAILURE);
}

/* Unlike job_digest(), this reads the buffers as they are now. */
static Digest digest_inputs(const Job *job)
{
    Digest digest = job_digest(job);
    for (guint i = 0; i < job->inputs->len; i++) {
        const Buffer *buffer = g_array_index(job->inputs, Input, i).buffer;
        if (buffer)
            buffer_digest_content(buffer, &digest);
    }
    return digest;
}

typedef struct {
    const Job *job;
    Pool *pool;
    Result *result;
} Assignment;

static void run_assignment(void *data)
{
    Assignment *assignment = data;
    Digest before = digest_inputs(assignment->job);
    Monitor monitor = {.progress = send_progress};
    assignment->result = call_in_process(assignment->job, assignment->pool, &monitor);
    if (!digest_equal(before, digest_inputs(assignment->job)))
        result_blame_plugin(assignment->result, "changed one of its inputs");
}

static const Stage *load_stage(const char *path, const char *id)
{
    Plugin *plugin = plugin_new(path);
    plugin_set_description(plugin, plugin_inspect(path));
    for (guint i = 0; i < plugin->stages->len; i++) {
        const Stage *stage = plugin->stages->pdata[i];
        if (g_str_equal(stage->id, id))
            return stage;
    }
    return NULL;
}

static _Noreturn void call(GVariant *request)
{
    const char *path = NULL;
    const char *id = NULL;
    int threads = 1;
    GVariant *stored = NULL;
    g_variant_get(request, "(^&ay&si@*)", &path, &id, &threads, &stored);

    const Stage *stage = load_stage(path, id);
    Job *job = stage ? job_from_variant(stage, stored, NULL) : NULL;
    if (!job) {
        fputs("the plugin changed while in use\n", stderr);
        _exit(EXIT_FAILURE);
    }
    Assignment assignment = {.job = job, .pool = pool_new(threads)};
    pool_submit(assignment.pool, run_assignment, &assignment);
    pool_finish(assignment.pool);
    reply(result_to_variant(assignment.result));
}

int main(int argc, char **argv)
{
    /* Never outlive the host, nor leave a core file for a crash that it reports. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    GVariant *request = NULL;
    if (argc == 2 && g_str_equal(argv[1], "inspect") &&
        (request = child_read(CHILD_REQUEST_FD, "aay")))
        inspect(request);
    if (argc == 2 && g_str_equal(argv[1], "call") &&
        (request = child_read(CHILD_REQUEST_FD, CALL_VARIANT)))
        call(request);
    fputs("burgh-worker is started by burgh, and has no use by itself\n", stderr);
    return 2;
}
