#include "core/run/execute.h"

#include "core/plugin/locations.h"
#include "core/plugin/module.h"
#include "core/run/files.h"
#include "core/run/memory.h"
#include "core/run/metric_params.h"
#include "core/run/outputs.h"
#include "core/stage/call.h"
#include "core/stage/guard.h"
#include "core/stage/isolate.h"

typedef struct {
    BurghRun *run;
    const Task *task;
    Pool *pool;
} Execution;

static void report_progress(void *data, double fraction)
{
    const Execution *execution = data;
    run_emit(execution->run, BURGH_EVENT_PROGRESS, execution->task->job->path, "", fraction);
}

static bool is_installed(const Plugin *plugin)
{
    const char *folder = locations()->plugins;
    return g_str_has_prefix(plugin->path, folder) && plugin->path[strlen(folder)] == '/';
}

/* `digest` is the job's. Installed plugins are spared the time and memory of the copies. */
static Result *call(Execution *execution, Digest digest)
{
    BurghRun *run = execution->run;
    Job *job = execution->task->job;
    Result *result = guard_refuse(job);
    if (result)
        return result;
    Monitor monitor = {&run->cancelled, report_progress, execution};
    Isolation isolation = isolation_within(run->options.isolation, execution->task->isolation);
    bool installed = is_installed(job->stage->plugin);
    bool wants_worker =
        isolation.enabled || isolation.limits.seconds > 0 || isolation.limits.mib > 0;
    if (!wants_worker && module_claim(job->stage->plugin->path, job->stage->plugin->digest)) {
        if (!installed)
            guard_copy_inputs(job);
        outputs_offer_drafts(run, execution->task);
        result = call_in_process(job, execution->pool, &monitor);
    } else {
        int lent = pool_lend(execution->pool);
        result = isolate_call(job, 1 + lent, isolation.limits, &monitor);
        pool_take_back(execution->pool, lent);
    }
    guard_check_inputs(job, digest, installed, result);
    return result;
}

/* Storing a large result, and loading it, may take longer than making it again. */
static bool is_worth_keeping(GVariant *stored, double seconds)
{
    enum { ALWAYS_BYTES = 1 << 20, BYTES_PER_SECOND = 100 << 20 };
    return (double)g_variant_get_size(stored) <= MAX(ALWAYS_BYTES, seconds * BYTES_PER_SECOND);
}

static Result *call_unless_cached(Execution *execution, bool *cached)
{
    BurghRun *run = execution->run;
    const Job *job = execution->task->job;
    Result *given = memory_result(run->memory, execution->task);
    if (given)
        return given;
    Digest key = job_digest(job);
    if (!run->options.cache || job_writes(job))
        return call(execution, key);

    g_autoptr(GVariant) stored = cache_load(run->host->cache, key, RESULT_VARIANT);
    Result *result = stored ? result_from_variant(job->stage, stored) : NULL;
    if (result) {
        *cached = true;
        return result;
    }
    result = call(execution, key);
    if (!result->failure && !run->options.dry_run && !atomic_load(&run->cancelled)) {
        g_autoptr(GVariant) fresh = g_variant_ref_sink(result_to_variant(result));
        if (is_worth_keeping(fresh, result->seconds))
            cache_store(run->host->cache, key, fresh);
    }
    return result;
}

/* The first file of a loader, which is a stage that needs nothing but files; or "". */
static const char *loaded_file(const Task *task)
{
    const Stage *stage = task->job->stage;
    for (int i = 0; i < stage->input_count; i++)
        if (!stage->inputs[i].optional)
            return "";
    for (int i = 0; i < stage->param_count; i++)
        if (stage->params[i].type == BURGH_INPUT_PATH && task->paths[i])
            return task->paths[i];
    return "";
}

void execute_task(BurghRun *run, const Task *task, Pool *pool)
{
    Outcome *outcome = &run->outcomes[task->index];
    const Job *job = task->job;
    run_emit(run, BURGH_EVENT_STARTED, job->path, "", 0);

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Result) result =
        metric_params_set(run, task, notes, &error) && files_read_inputs(task, &error)
            ? call_unless_cached(&(Execution){run, task, pool}, &outcome->cached)
            : result_new(job->stage);
    if (atomic_load(&run->cancelled))
        return;

    result_complete_remedies(result, job->path);
    Result *kept = outcome->result = g_steal_pointer(&result);
    for (guint i = 0; i < notes->len; i++)
        result_say(kept, BURGH_MESSAGE_NOTE, notes->pdata[i]);
    if (!error && !kept->failure)
        outputs_take(run, task, &error);
    if (error)
        result_say(kept, BURGH_MESSAGE_FAILURE, error->message);

    if (kept->failure)
        run_emit(run, BURGH_EVENT_FAILED, job->path, kept->failure, 0);
    else
        run_emit(run, outcome->cached ? BURGH_EVENT_CACHED : BURGH_EVENT_FINISHED, job->path,
                 loaded_file(task), kept->seconds);
}
