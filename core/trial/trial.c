/* burgh_plugin_check(): runs each stage twice on each of a few tiny inputs, in worker processes.
 * A stage may refuse an input with a message; it may not crash, hang, make an invalid output,
 * change its inputs or give two different results. */
#include "core/plugin/param.h"
#include "core/stage/call.h"
#include "core/trial/exports.h"
#include "core/trial/specimen.h"
#include "support/number.h"

#include <burgh/burgh.h>
#include <math.h>

enum { SIZES = 4, SECONDS_ALLOWED = 10, MIB_ALLOWED = 2048 };
static const int32_t sizes[SIZES] = {0, 1, 2, 24};

typedef struct {
    const Stage *stage;
    Job *jobs[SIZES];
    Digest results[SIZES];
    int accepted;
    char *refusal; /* the last reason that it gave */
    char *defect;
} Trial;

/* A value for a required parameter: 2 if its range allows, else one that it does. */
static char *invent_value(const BurghParam *param)
{
    if (param->type == BURGH_BOOLEAN)
        return g_strdup("true");
    if (param->choices)
        return g_strndup(param->choices, strcspn(param->choices, "|"));
    if (param->type >= BURGH_TEXT)
        return g_strdup("id");

    Range range;
    param_parse_range(param->range, &range);
    double low = isfinite(range.low) ? range.low : range.high - 2;
    double high = isfinite(range.high) ? range.high : range.low + 2;
    double middle = (low + high) / 2;
    GString *text = g_string_new(NULL);
    bool takes_two = param_parse(param, "2", &(BurghValue){0}, NULL);
    number_append(text, takes_two ? 2 : param->type == BURGH_INTEGER ? round(middle) : middle);
    return g_string_free(text, false);
}

/* `made` holds the plugin's own outputs by type, for the types that are not built in. */
static Buffer *find_input(const BurghPort *port, int32_t count, GHashTable *made)
{
    g_auto(GStrv) types = g_strsplit(g_str_equal(port->type, "*") ? "table" : port->type, "|", -1);
    for (char **type = types; *type; type++) {
        Buffer *own = g_hash_table_lookup(made, *type);
        Buffer *specimen = specimen_new(*type, count);
        if (specimen || own)
            return specimen ? specimen : buffer_ref(own);
    }
    return NULL;
}

/* NULL if a required input cannot be had. Optional inputs are given in the largest trial. */
static Job *make_job(const Stage *stage, int size, GHashTable *made)
{
    g_autoptr(Job) job = job_new(stage, "check", 1);
    for (int i = 0; i < stage->param_count; i++) {
        const BurghParam *param = &stage->params[i];
        g_autofree char *text = param->required ? invent_value(param) : g_strdup(param->fallback);
        if (text && job_set_param(job, i, text, NULL) && param->type == BURGH_INPUT_PATH)
            job_set_content(job, i, g_bytes_new_static("", 0));
    }
    for (int i = 0; i < stage->input_count; i++) {
        const BurghPort *port = &stage->inputs[i];
        g_autoptr(Buffer) buffer = find_input(port, sizes[size], made);
        if (!buffer && !port->optional)
            return NULL;
        if (buffer && (!port->optional || size == SIZES - 1))
            job_add_input(job, i, buffer, (BurghInput){.label = port->name});
    }
    return g_steal_pointer(&job);
}

static Result *attempt(Trial *trial, int size, int threads, Digest *digest)
{
    Limits limits = {SECONDS_ALLOWED, MIB_ALLOWED};
    Result *result = call_in_worker(trial->jobs[size], threads, limits, &(Monitor){0});
    if (result->is_defect)
        trial->defect = g_strdup_printf("on inputs of size %d: %s", sizes[size], result->failure);
    result->seconds = 0;
    g_autoptr(GVariant) whole = g_variant_ref_sink(result_to_variant(result));
    digest_add(digest, g_variant_get_data(whole), g_variant_get_size(whole));
    return result;
}

static void run_first(Trial *trial, int size, GHashTable *made)
{
    if (trial->defect || trial->jobs[size] ||
        !(trial->jobs[size] = make_job(trial->stage, size, made)))
        return;
    g_autoptr(Result) result = attempt(trial, size, 1, &trial->results[size]);
    if (result->failure) {
        g_free(trial->refusal);
        trial->refusal = g_strdup(result->failure);
        return;
    }
    trial->accepted++;
    for (int i = 0; i < trial->stage->output_count; i++)
        if (result->outputs[i])
            g_hash_table_insert(made, (char *)trial->stage->outputs[i].type,
                                buffer_ref(result->outputs[i]));
}

static void run_again(Trial *trial, int size)
{
    if (trial->defect || !trial->jobs[size])
        return;
    Digest again = {0};
    result_free(attempt(trial, size, 4, &again));
    if (!trial->defect && !digest_equal(again, trial->results[size]))
        trial->defect = g_strdup_printf("on inputs of size %d: the same seed gave different "
                                        "results on 1 and on 4 threads; take "
                                        "randomness from burgh_random() alone",
                                        sizes[size]);
}

static void run_trials(Trial *trials, guint count)
{
    for (int size = 0; size < SIZES; size++) {
        g_autoptr(GHashTable) made =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)buffer_unref);
        /* The second round is for a stage that is declared before the one that feeds it. */
        for (guint i = 0; i < 2 * count; i++)
            run_first(&trials[i % count], size, made);
    }
    /* Let the clock turn over, to catch a stage that is seeded from it. */
    bool any_sound = false;
    for (guint i = 0; i < count; i++)
        any_sound |= !trials[i].defect;
    if (any_sound)
        g_usleep(G_USEC_PER_SEC - g_get_real_time() % G_USEC_PER_SEC + G_USEC_PER_SEC / 50);
    for (guint i = 0; i < SIZES * count; i++)
        run_again(&trials[i / SIZES], (int)(i % SIZES));
}

static bool conclude(Trial *trial, GString *report)
{
    const char *id = trial->stage->id;
    bool passed = !trial->defect;
    if (trial->defect)
        g_string_append_printf(report, "FAIL  %s %s\n", id, trial->defect);
    else if (trial->accepted > 0)
        g_string_append_printf(
            report, "ok    %s: valid, repeatable outputs on %d of %d tiny inputs%s\n", id,
            trial->accepted, SIZES, trial->accepted < SIZES ? ", and refused the rest" : "");
    else
        g_string_append_printf(report, "skip  %s: %s%s\n", id,
                               trial->refusal ? "it refused every tiny input: "
                                              : "nothing here makes its inputs",
                               trial->refusal ? trial->refusal : "");
    for (int size = 0; size < SIZES; size++)
        g_clear_pointer(&trial->jobs[size], job_free);
    g_free(trial->refusal);
    g_free(trial->defect);
    return passed;
}

static bool check(Plugin *plugin, GString *report)
{
    g_autoptr(GPtrArray) plugins = g_ptr_array_new();
    g_ptr_array_add(plugins, plugin);
    plugins_describe(plugins, NULL);
    if (plugin->failure) {
        g_string_append_printf(report, "FAIL  %s: %s\n", plugin->path, plugin->failure);
        return false;
    }
    g_string_append(report, "ok    it loads, and its ABI version and declarations are sound\n");

    g_autofree char *extra = exports_list_extra(plugin->path);
    bool passed = !*extra;
    if (passed)
        g_string_append(report, "ok    it exports burgh_plugin alone\n");
    else
        g_string_append_printf(report, "FAIL  it also exports %s; build with -fvisibility=hidden\n",
                               extra);

    g_autofree Trial *trials = g_new0(Trial, plugin->stages->len);
    for (guint i = 0; i < plugin->stages->len; i++)
        trials[i].stage = plugin->stages->pdata[i];
    run_trials(trials, plugin->stages->len);
    for (guint i = 0; i < plugin->stages->len; i++)
        passed &= conclude(&trials[i], report);
    return passed;
}

BurghStatus burgh_plugin_check(const char *file, char **text)
{
    g_autoptr(Plugin) plugin = plugin_new(file);
    GString *report = g_string_new(NULL);
    bool passed = check(plugin, report);
    *text = g_string_free(report, false);
    return passed ? BURGH_DONE : BURGH_FAILED;
}
