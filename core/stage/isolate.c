/* The host's end of an isolated call; core/worker.c is the other. */
#include "core/stage/call.h"

Result *call_in_worker(const Job *job, int threads, Limits limits, const Monitor *monitor)
{
    const Stage *stage = job->stage;
    GVariant *request =
        g_variant_new("(^aysi@*)", stage->plugin->path, stage->id, threads, job_to_variant(job));
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = child_ask("call", request, RESULT_VARIANT, limits, monitor, &error);
    Result *result = reply ? result_from_variant(stage, reply) : NULL;
    if (!result) {
        result = result_new(stage);
        result_blame_plugin(result, "%s", error ? error->message : "damaged its own result");
    }
    return result;
}
