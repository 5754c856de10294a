/* The files that a run reads and writes, and the rules that keep the user's own files safe. */
#include "core/run/run.h"

#include "core/plugin/param.h"
#include "support/error.h"
#include "support/file.h"

#include <errno.h>
#include <unistd.h>

/* A path parameter that is set. */
typedef struct {
    const Task *task;
    int param;
    BurghParamType type;
    char *path;
} FileUse;

static void file_use_clear(void *use)
{
    g_free(((FileUse *)use)->path);
}

static void add_uses(GArray *uses, const BurghRun *run, const Task *task)
{
    const Stage *stage = task->job->stage;
    for (int i = 0; i < stage->param_count; i++) {
        bool is_output = stage->params[i].type == BURGH_OUTPUT_PATH;
        if (!task->paths[i] || (is_output && !run->out))
            continue;
        FileUse use = {task, i, stage->params[i].type,
                       g_build_filename(is_output ? run->out : "", task->paths[i], NULL)};
        g_array_append_val(uses, use);
    }
}

/* Those of one task, or of all if `task` is NULL. */
static GArray *list_uses(const BurghRun *run, const Task *task)
{
    GArray *uses = g_array_new(false, false, sizeof(FileUse));
    g_array_set_clear_func(uses, file_use_clear);
    if (task)
        add_uses(uses, run, task);
    for (guint i = 0; !task && i < run->plan->tasks->len; i++)
        add_uses(uses, run, run->plan->tasks->pdata[i]);
    return uses;
}

/* The real paths of the uses of one type. */
static GHashTable *real_paths(GArray *uses, BurghParamType type)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < uses->len; i++)
        if (g_array_index(uses, FileUse, i).type == type)
            g_hash_table_add(paths, file_resolve(g_array_index(uses, FileUse, i).path));
    return paths;
}

static void check_source_is_safe(BurghRun *run, GHashTable *sources, const char *path)
{
    g_autofree char *real = file_resolve(path);
    if (g_hash_table_contains(sources, real))
        run_add_error(run,
                      "%s: the run reads this file, so it will not overwrite it; choose "
                      "another place with --out",
                      path);
}

/* `writers` maps each real path to the stage that writes it. */
static void check_output(BurghRun *run, GHashTable *writers, const char *path, const char *stage)
{
    g_autofree char *real = file_resolve(path);
    g_autofree char *real_out = file_resolve(run->out);
    g_autofree char *inside = g_build_filename(real_out, "/", NULL);
    const char *other = g_hash_table_lookup(writers, real);
    if (!g_str_has_prefix(real, inside))
        run_add_error(run, "%s: a link leads out of the output folder, to %s", path, real);
    else if (other)
        run_add_error(run, "%s: both %s and %s would write this file", path, other, stage);
    g_hash_table_insert(writers, g_steal_pointer(&real), (char *)stage);
}

bool files_check_outputs(BurghRun *run)
{
    g_autoptr(GArray) uses = list_uses(run, NULL);
    g_autoptr(GHashTable) sources = real_paths(uses, BURGH_INPUT_PATH);
    for (guint i = 0; i < run->plan->files->len; i++)
        g_hash_table_add(sources, file_resolve(run->plan->files->pdata[i]));

    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (run->out) {
        g_autofree char *metrics = g_build_filename(run->out, METRICS_FILE, NULL);
        check_source_is_safe(run, sources, metrics);
        check_output(run, writers, metrics, "the run itself");
    }
    for (guint i = 0; i < uses->len; i++) {
        const FileUse *use = &g_array_index(uses, FileUse, i);
        if (use->type != BURGH_INPUT_PATH)
            check_source_is_safe(run, sources, use->path);
        if (use->type == BURGH_OUTPUT_PATH)
            check_output(run, writers, use->path, use->task->job->path);
    }
    return run->error->len == 0;
}

/* Better to learn of a missing file or an unwritable folder now than after the work. */
bool files_prepare(BurghRun *run)
{
    g_autoptr(GArray) uses = list_uses(run, NULL);
    run->state_files = real_paths(uses, BURGH_STATE_PATH);
    bool writes = false;
    for (guint i = 0; i < uses->len; i++) {
        const FileUse *use = &g_array_index(uses, FileUse, i);
        g_autoptr(GError) error = NULL;
        writes |= use->type == BURGH_OUTPUT_PATH;
        if (use->type == BURGH_INPUT_PATH && !run_shield(use->task) &&
            !file_is_readable(use->path, &error))
            run_add_error(run, "%s: %s", use->task->job->path, error->message);
        /* Renaming would get past the mode, which version control may use as its lock. */
        bool is_written = use->type == BURGH_OUTPUT_PATH ||
                          (use->type == BURGH_STATE_PATH && run->options.replace_state);
        if (is_written && access(use->path, W_OK) != 0 && errno == EACCES)
            run_add_error(run, "%s: this file is read-only; check it out, or make it writable",
                          use->path);
    }
    if (writes && run->error->len == 0 &&
        (g_mkdir_with_parents(run->out, 0777) != 0 || access(run->out, W_OK) != 0))
        run_add_error(run, "%s: cannot write to this folder: %s", run->out, g_strerror(errno));
    return run->error->len == 0;
}

bool files_read_inputs(const Task *task, GError **error)
{
    Job *job = task->job;
    for (int i = 0; i < job->stage->param_count; i++) {
        BurghParamType type = job->stage->params[i].type;
        const char *path = task->paths[i];
        if (!path || type == BURGH_OUTPUT_PATH ||
            (type == BURGH_STATE_PATH && access(path, F_OK) != 0 && errno == ENOENT))
            continue;
        GBytes *content = file_read(path, error);
        if (!content)
            return false;
        job_set_content(job, i, content);
    }
    return true;
}

bool files_write(BurghRun *run, const Task *task, bool state, GError **error)
{
    Outcome *outcome = &run->outcomes[task->index];
    g_autoptr(GArray) uses = list_uses(run, task);
    for (guint i = 0; i < uses->len; i++) {
        const FileUse *use = &g_array_index(uses, FileUse, i);
        GString **content = &outcome->result->files[use->param];
        g_autofree char *real = *content ? file_resolve(use->path) : NULL;
        /* An output can be the very file of a state path: --set lock=out/world.lock.json. */
        if (!real || (bool)g_hash_table_contains(run->state_files, real) != state)
            continue;
        g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_steal_pointer(content));
        /* A link stays a link. */
        if (!file_write(g_file_test(use->path, G_FILE_TEST_IS_SYMLINK) ? real : use->path, bytes,
                        error))
            return false;
        if (!g_ptr_array_find_with_equal_func(outcome->written, use->path, g_str_equal, NULL))
            g_ptr_array_add(outcome->written, g_strdup(use->path));
    }
    return true;
}
