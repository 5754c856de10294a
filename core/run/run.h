/* What the parts of a run share. */
#pragma once

#include "core/plan/plan.h"
#include "core/stage/call.h"

#include <pthread.h>

typedef struct {
    int jobs;
    bool cache;
    bool replace_state;
    Isolation isolation;
} RunOptions;

/* What is left of a task once it has ended. */
typedef struct {
    Result *result; /* NULL if it never ran; an output goes after its last reader */
    bool blocked;   /* it never ran because a source failed */
    bool cached;
    GPtrArray *written; /* paths */
} Outcome;

struct BurghRun {
    BurghHost *host;
    char *pipeline;
    PlanRequest request;
    RunOptions options;
    char *out; /* or NULL */
    BurghWatcher watcher;
    void *watcher_data;
    pthread_mutex_t watcher_lock;
    atomic_bool cancelled;

    bool checked;
    Plan *plan; /* NULL if the check failed */
    char *dot;
    char *fingerprint;
    bool executed;
    BurghStatus status;
    GString *error;
    GHashTable *state_files; /* real paths */
    Outcome *outcomes;       /* one for each task */
};

void run_emit(BurghRun *run, BurghEventType type, const char *stage, const char *text,
              double number);
void run_add_error(BurghRun *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The entry that takes a task's failure in the run's place, or NULL. */
const Entry *run_shield(const Task *task);

/* schedule.c: runs every task whose sources succeed, and fills the outcomes. */
void schedule_run(BurghRun *run);

/* perform.c: runs one task whose job has its inputs, and leaves its outcome. */
void perform_task(BurghRun *run, const Task *task, Pool *pool);

/* conclude.c: tells the watcher what came of the run, and on success writes the last files. */
BurghStatus conclude_run(BurghRun *run);

/* files.c. The checks add their faults to the run's error. */
#define METRICS_FILE "metrics.json"
bool files_check_outputs(BurghRun *run);
bool files_prepare(BurghRun *run);
bool files_read_inputs(const Task *task, GError **error);

/* Writes a task's outputs or, with `state`, the files that must wait for the run to succeed. */
bool files_write(BurghRun *run, const Task *task, bool state, GError **error);
