#include "plugins/common/table/columns.h"
#include "plugins/world/work/stages.h"
#include "plugins/world/work/workplace_names.h"

static bool run(BurghCall *call);

const BurghStage people_workplaces_stage = {
    BURGH_STAGE("people.workplaces", "Give each job a named workplace in its city", run),
    BURGH_INPUTS(PEOPLE_PORT, CITIES_PORT, DESIGN_PORT, LOCK_PORT,
                 BURGH_PORT("network", "network",
                            "The rules, to tell a rare job from a mistyped one", .optional = true)),
    BURGH_OUTPUTS(BURGH_PEOPLE_PORT("people", "The same, with workplace if the design asks"),
                  BURGH_KEPT_PORT("kept", "The workplaces that were given, for save.lock")),
};

static void emit_workplaces(BurghOutput out, const Workers *workers)
{
    g_autofree const char **cells = g_new0(const char *, workers->people.count + 1);
    g_autoptr(GString) scratch = g_string_new("");
    for (int32_t p = 0; workers->written && p < workers->people.count; p++) {
        const char *text = columns_text(workers->written, p, scratch);
        cells[p] = text ? g_string_chunk_insert(workers->strings, text) : NULL;
    }
    WorkerRange all = workers_all(workers);
    for (const Worker *worker = all.begin; worker < all.end; worker++)
        if (!worker->written)
            cells[worker->person] = worker->workplace->name;
    burgh_add_strings(out, workers->written ? workers->written->name : WORKPLACE_COLUMN, cells,
                      workers->people.count);
}

/* `workers` is NULL if the design has no workplaces. */
static void emit_people(BurghOutput out, BurghArrays columns, const Workers *workers)
{
    for (int64_t c = 0; c < columns.count; c++) {
        if (workers && columns.at[c] == workers->written)
            emit_workplaces(out, workers);
        else
            burgh_add_copy(out, columns.at[c]->name, columns.at[c]);
    }
    if (workers && !workers->written)
        emit_workplaces(out, workers);
}

static void emit_kept(BurghOutput out, const Workers *workers)
{
    int32_t count = workers->people.count;
    g_autofree const char **names = g_new0(const char *, count + 1);
    g_autofree const char **jobs = g_new0(const char *, count + 1);
    WorkerRange all = workers_all(workers);
    for (const Worker *worker = all.begin; worker < all.end; worker++) {
        if (!worker->written) {
            names[worker->person] = worker->workplace->name;
            jobs[worker->person] = worker->job->value;
        }
    }
    burgh_add_strings(out, WORKPLACE_COLUMN, names, count);
    burgh_add_strings(out, KEPT_JOB_COLUMN, jobs, count);
}

static bool run(BurghCall *call)
{
    BurghPeople people;
    g_autoptr(Design) design = design_input(call);
    if (!design || !burgh_view_people(call, "people", &people))
        return false;
    g_assert(people.ids); /* the port is required */
    BurghArrays columns = burgh_table(burgh_input(call, "people")).columns;
    g_autoptr(GPtrArray) kinds = workplace_kinds_read(call, design, columns);
    if (!kinds)
        return false;
    BurghOutput out = burgh_columns(burgh_output(call, "people"));
    BurghOutput kept = burgh_columns(burgh_output(call, "kept"));
    burgh_add_copy(kept, "id", people.ids);
    if (kinds->len == 0) {
        emit_people(out, columns, NULL);
        return true;
    }
    g_autoptr(Workers) workers = workers_read(call, design, kinds);
    if (!workers)
        return false;
    g_autoptr(GPtrArray) workplaces = staffing_assign(workers);
    workplace_names_assign(call, workers);
    if (burgh_cancelled(call))
        return false;
    emit_people(out, columns, workers);
    emit_kept(kept, workers);
    return true;
}
