/* Runs a pipeline without the cache, and prints each stage's path and its wall time in seconds. */
#include "support/file.h"

#include <burgh/burgh.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>

enum { PIPELINE = 1, OUT, THREADS, SEED, SETTINGS };

/* `starts` maps the path of each stage to when it started. Output is buffered until the end. */
static void watch(const BurghEvent *event, void *starts)
{
    int64_t now = g_get_monotonic_time();
    if (event->type == BURGH_EVENT_STARTED)
        g_hash_table_insert(starts, g_strdup(event->stage), g_memdup2(&now, sizeof now));
    if (event->type == BURGH_EVENT_FINISHED) {
        const int64_t *start = g_hash_table_lookup(starts, event->stage);
        printf("%s\t%.6f\n", event->stage, (double)(now - *start) / G_USEC_PER_SEC);
    }
}

/* A peer is timed after its imports, so burgh is timed after its plugins have loaded. */
static void load_plugins(void)
{
    g_autoptr(GPtrArray) paths = file_list(PLUGIN_FOLDER, ".so");
    for (guint i = 0; i < paths->len; i++)
        dlopen(paths->pdata[i], RTLD_NOW | RTLD_LOCAL);
}

int main(int argc, char **argv)
{
    if (argc < SETTINGS || (argc - SETTINGS) % 2 != 0) {
        fputs("usage: stopwatch PIPELINE OUT THREADS SEED [VARIABLE VALUE]...\n", stderr);
        return BURGH_INVALID;
    }
    g_setenv("OPENBLAS_NUM_THREADS", "1", true); /* as the burgh program does */
    load_plugins();
    g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    BurghHost *host = burgh_host_new(NULL);
    BurghRun *run = burgh_run_new(host, argv[PIPELINE]);
    burgh_run_set_out(run, argv[OUT]);
    burgh_run_set_option(run, BURGH_OPTION_JOBS, g_ascii_strtoll(argv[THREADS], NULL, 10));
    burgh_run_set_option(run, BURGH_OPTION_SEED, g_ascii_strtoll(argv[SEED], NULL, 10));
    burgh_run_set_option(run, BURGH_OPTION_CACHE, false);
    for (int i = SETTINGS; i < argc; i += 2)
        burgh_run_set(run, argv[i], argv[i + 1]);
    burgh_run_watch(run, watch, starts);

    BurghStatus status = burgh_run_execute(run);
    if (status != BURGH_DONE)
        fprintf(stderr, "%s\n", burgh_run_error(run));
    burgh_run_free(run);
    burgh_host_free(host);
    return status;
}
