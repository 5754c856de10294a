/* libburgh: run pipelines from a program of your own. The library never prints and never exits.
 *
 *     BurghHost *host = burgh_host_new(NULL);
 *     BurghRun *run = burgh_run_new(host, "cities");
 *     burgh_run_set(run, "graph", "ties.csv");
 *     burgh_run_keep(run, "cities");
 *     if (burgh_run_execute(run) == BURGH_DONE)
 *         use(burgh_partition(burgh_run_result(run, "cities")));
 *     burgh_run_free(run);
 *     burgh_host_free(host);
 *
 * Strings are UTF-8, and those passed in are copied. A host may serve several threads at once; a
 * run belongs to one thread, but for burgh_run_cancel(). */
#ifndef BURGH_H
#define BURGH_H

#include "abi.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The library's version, such as "1.0.0". */
const char *burgh_version(void);

/* These are also the exit statuses of the burgh program. */
typedef enum BurghStatus {
    BURGH_DONE = 0,
    BURGH_FAILED = 1,  /* a stage failed, bad data included */
    BURGH_INVALID = 2, /* the pipeline or a setting is wrong, and nothing ran */
    BURGH_INTERRUPTED = 130,
} BurghStatus;

/* ---- The host: the plugins that can be used ---- */

typedef struct BurghHost BurghHost;

/* Finds plugins in `folders` (a list that ends with NULL, or NULL), then in BURGH_PLUGIN_PATH,
 * then in the built-in folder. A broken plugin troubles only the runs that need it. */
BurghHost *burgh_host_new(const char *const *folders);

/* After all of its runs. */
void burgh_host_free(BurghHost *host);

/* Describes a stage or a pipeline as JSON or, for a NULL name, all that the host has. On
 * BURGH_INVALID `*text` is the reason instead. Release it with free(). */
BurghStatus burgh_host_describe(BurghHost *host, const char *name, char **text);

/* Tries a plugin file against the rules of the ABI, in child processes. `*text` lists what was
 * tried and what broke. Release it with free(). */
BurghStatus burgh_plugin_check(const char *file, char **text);

/* ---- A run of a pipeline: make it, set it up, execute it once, read its results ---- */

typedef struct BurghRun BurghRun;

/* `pipeline` is a file or the name of a shipped pipeline. For a pipeline as text, make up a file's
 * name and give the text to burgh_run_set_file(). Faults show when the run is checked. */
BurghRun *burgh_run_new(BurghHost *host, const char *pipeline);
void burgh_run_free(BurghRun *run);

/* The functions that set a run up return false, and do nothing, once it has been checked. */

/* Sets a variable, or "stage.parameter", to a value as a user would type it; NULL unsets it. */
bool burgh_run_set(BurghRun *run, const char *name, const char *value);

/* Gives the content of a file, which is copied. Wherever the run would read `path`, as a pipeline,
 * an input or a state file, it takes these bytes and never looks on disk. A state file, such as the
 * lock, is then not written either: burgh_run_file() has its new content, and NULL `bytes` say that
 * there is none yet. Since 1.1. */
bool burgh_run_set_file(BurghRun *run, const char *path, const void *bytes, size_t length);

/* Gives a buffer, which is copied: one of your own, or a result of another run. `name` is one of
 * the pipeline's "inputs", or else a variable or "stage.parameter" that takes a file. Then each
 * stage that would load that file is not run, and the buffer is its output. A buffer that breaks
 * a rule of buffer.h is a fault of the run. Since 1.1. */
bool burgh_run_set_input(BurghRun *run, const char *name, const BurghBuffer *buffer);

typedef enum BurghOption {
    BURGH_OPTION_SEED = 1,         /* default 1 */
    BURGH_OPTION_JOBS = 2,         /* threads; default 0, one for each processor */
    BURGH_OPTION_CACHE = 3,        /* reuse and store results; default 1 */
    BURGH_OPTION_ISOLATE = 4,      /* run every stage in a worker process; default 0 */
    BURGH_OPTION_TIME_LIMIT = 5,   /* isolate, with seconds for each stage; default 0, none */
    BURGH_OPTION_MEMORY_LIMIT = 6, /* isolate, with MiB for each stage; default 0, none */
    BURGH_OPTION_REPLACE_STATE =
        7,                    /* replace state files, such as the lock, on success; default 1 */
    BURGH_OPTION_DRY_RUN = 8, /* say what would change, and write nothing; default 0; since 1.1 */
} BurghOption;

/* Also false for an option that this release does not have. */
bool burgh_run_set_option(BurghRun *run, BurghOption option, int64_t value);

/* The output folder: "out" by default. With NULL no output is written. */
bool burgh_run_set_out(BurghRun *run, const char *folder);

/* Keeps an output, "stage" or "stage.port", for burgh_run_result(). Others are freed early.
 * Since 1.1, "*" keeps them all, those of an entry of "each" as "stage/label". */
bool burgh_run_keep(BurghRun *run, const char *output);

/* Runs just this stage or nested pipeline and what it needs; call it again for more. State files,
 * metrics.json and the files of the other stages stay as they are. Since 1.1. */
bool burgh_run_only(BurghRun *run, const char *stage);

typedef enum BurghEventType {
    BURGH_EVENT_STARTED = 1,
    BURGH_EVENT_PROGRESS = 2, /* `number` is the fraction done */
    BURGH_EVENT_FINISHED = 3, /* `number` is processor seconds; since 1.1, `text` a loader's file */
    BURGH_EVENT_CACHED = 4,   /* as FINISHED, but the result came from the cache */
    BURGH_EVENT_FAILED = 5,   /* `text` says why */
    /* The rest come when the run ends, in the pipeline's order. */
    BURGH_EVENT_NOTE = 6,   /* `text` */
    BURGH_EVENT_REPORT = 7, /* `text` */
    BURGH_EVENT_METRIC = 8, /* `text` is its name and `number` its value */
    BURGH_EVENT_WROTE = 9,  /* `text` is a file's path */
    /* Since 1.1. `text` is a file's path and `number` a BurghChange. A dry run sends no WROTE. */
    BURGH_EVENT_CHANGED = 10,
    /* Since 1.1, before any stage starts: this run waits for another in the folder `text`. */
    BURGH_EVENT_WAITING = 11,
} BurghEventType;

typedef enum BurghChange {
    BURGH_FILE_ADDED = 1,
    BURGH_FILE_REPLACED = 2, /* with other content */
    BURGH_FILE_REMOVED = 3,
} BurghChange;

/* Valid during the callback only. Ignore a type that you do not know. */
typedef struct BurghEvent {
    size_t size;
    BurghEventType type;
    const char *stage; /* its path, such as "cities/kmeans"; "" for the run as a whole */
    const char *text;
    double number;
} BurghEvent;

typedef void (*BurghWatcher)(const BurghEvent *event, void *data);

/* `watcher` is called during burgh_run_execute(), from any thread but one call at a time. */
void burgh_run_watch(BurghRun *run, BurghWatcher watcher, void *data);

/* Checks the whole pipeline without running it. The setup is fixed from here on. */
BurghStatus burgh_run_check(BurghRun *run);

/* The check's notes, as "stage: text", from index 0 until NULL. They belong to the run, which also
 * sends them to its watcher when it ends. Since 1.1. */
const char *burgh_run_note(BurghRun *run, size_t index);

/* The checked pipeline in Graphviz's DOT, or NULL if it is invalid. It belongs to the run. */
const char *burgh_run_dot(BurghRun *run);

/* A digest of all that the results depend on (plugins, wiring, parameters, seed and the content of
 * the files), or NULL if the pipeline is invalid. It belongs to the run. */
const char *burgh_run_fingerprint(BurghRun *run);

/* The paths of one type that the pipeline uses, from index 0 until NULL. They belong to the run.
 * The input paths start with the pipeline's own files, which are listed even if it is invalid.
 * Since 1.1. */
const char *burgh_run_path(BurghRun *run, BurghParamType type, size_t index);

/* Checks the pipeline, runs it and waits for the end. It first waits for any run, in any process,
 * that writes to its output folder or beside its state files. */
BurghStatus burgh_run_execute(BurghRun *run);

/* Asks the run to stop soon. Safe from any thread and from a signal handler. */
void burgh_run_cancel(BurghRun *run);

/* What went wrong, one fault a line, or "". It belongs to the run. */
const char *burgh_run_error(const BurghRun *run);

/* A kept output, or NULL if it was not made. It belongs to the run. */
const BurghBuffer *burgh_run_result(const BurghRun *run, const char *output);

/* A file that a successful run made but did not put on disk: an output if there is no output
 * folder, or a state file that was given in memory or may not be replaced. `path` is as the
 * pipeline gives it, such as "world.json". NULL if there is no such file; `length` may be NULL. It
 * has a NUL after it, and belongs to the run. Since 1.1. */
const char *burgh_run_file(const BurghRun *run, const char *path, size_t *length);

/* ---- The history of a state file, such as a world's lock. Since 1.1 ---- */

typedef enum BurghUndo {
    BURGH_UNDO = 1,      /* put back the state before its last change, and the outputs of then */
    BURGH_UNDO_REDO = 2, /* take back the last BURGH_UNDO */
    BURGH_UNDO_LIST = 3, /* only list the changes */
} BurghUndo;

/* `state` is the file, or a folder, for the file in it whose history changed last; BURGH_INVALID if
 * there is no such history. Waits for runs that use the files. `*text` says what was done, or why
 * nothing was. Release it with free(). */
BurghStatus burgh_undo(const char *state, BurghUndo action, char **text);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
