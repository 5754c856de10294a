#include "plugins/world/work/workers.h"

#include "plugins/common/table/columns.h"
#include "plugins/common/table/lists.h"
#include "plugins/world/libworld/lock.h"
#include "plugins/world/libworld/membership.h"
#include "plugins/world/libworld/people.h"
#include "support/near_miss.h"

#include <burgh/network.h>

enum { MOST_SUGGESTIONS = 1000 };

/* ---- Jobs ---- */

static const Job *earlier_job(const Job *a, const Job *b)
{
    if (!a || !b)
        return a ? a : b;
    return (a->kind == b->kind ? a->number < b->number : a->kind->number < b->kind->number) ? a : b;
}

static const Job *job_in_cell(GHashTable *by_value, const char *cell)
{
    const Job *job = g_hash_table_lookup(by_value, cell);
    g_auto(GStrv) values = job || lists_is_plain(cell) ? NULL : lists_split(cell);
    for (char **value = values; value && *value; value++)
        job = earlier_job(job, g_hash_table_lookup(by_value, *value));
    return job;
}

static bool is_in_rules(BurghCall *call, const char *value)
{
    const BurghBuffer *rules = burgh_input(call, "network");
    const BurghArray *values = rules ? burgh_network(rules).values : NULL;
    for (int64_t v = 0; values && v < values->length; v++)
        if (g_str_equal(burgh_string(values, v), value))
            return true;
    return false;
}

/* A job that nobody has may be rare, so it gets a note only if it looks like a typo for one of the
 * column's `others`. */
static void note_typos(BurghCall *call, const Design *design, const GPtrArray *kinds,
                       GHashTable *by_value, GHashTable *found, const GPtrArray *others)
{
    for (guint k = 0; k < kinds->len; k++) {
        const WorkplaceKind *kind = kinds->pdata[k];
        for (int32_t j = 0; kind->by_value == by_value && j < kind->job_count; j++) {
            const Job *job = &kind->jobs[j];
            if (g_hash_table_contains(found, job) || is_in_rules(call, job->value))
                continue;
            g_autofree char *hint =
                near_miss_among(job->value, (const char *const *)others->pdata, others->len);
            g_autofree char *location = document_place(design->document, job->at);
            if (*hint)
                burgh_note(call, "%s: nobody has the job \"%s\"%s", location, job->value, hint);
        }
    }
}

/* For each person, their earliest job in the design, or NULL. Each different cell is read once. */
static const Job **find_jobs(BurghCall *call, const Design *design, const GPtrArray *kinds,
                             int32_t count)
{
    const Job **jobs = g_new0(const Job *, count + 1);
    g_autoptr(GString) scratch = g_string_new("");
    for (guint k = 0; k < kinds->len; k++) {
        const WorkplaceKind *kind = kinds->pdata[k];
        if (!kind->is_first_in_column)
            continue;
        g_autoptr(GHashTable) by_cell =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
        g_autoptr(GPtrArray) others = g_ptr_array_new();
        for (int32_t p = 0; p < count; p++) {
            const char *cell = columns_text(kind->column, p, scratch);
            void *job = NULL;
            if (cell && !g_hash_table_lookup_extended(by_cell, cell, NULL, &job)) {
                char *copy = g_strdup(cell);
                job = (Job *)job_in_cell(kind->by_value, cell);
                g_hash_table_insert(by_cell, copy, job);
                g_hash_table_add(found, job);
                if (!job && others->len < MOST_SUGGESTIONS)
                    g_ptr_array_add(others, copy);
            }
            jobs[p] = earlier_job(jobs[p], job);
        }
        note_typos(call, design, kinds, kind->by_value, found, others);
    }
    return jobs;
}

/* ---- The list ---- */

static const char *copy_cell(const Workers *workers, const BurghArray *column, int32_t person,
                             GString *scratch)
{
    const char *cell = column ? columns_text(column, person, scratch) : NULL;
    return cell == scratch->str ? g_string_chunk_insert(workers->strings, cell) : cell;
}

/* Numbers each household by its first worker. */
static void find_households(const Workers *workers)
{
    const BurghArray *column = people_column(workers->people.details, "household");
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) scratch = g_string_new("");
    WorkerRange all = workers_all(workers);
    for (Worker *worker = all.begin; worker < all.end; worker++) {
        const char *cell = copy_cell(workers, column, worker->person, scratch);
        const Worker *first = cell ? g_hash_table_lookup(firsts, cell) : NULL;
        if (!first && people_cell_is_stated(cell))
            g_hash_table_insert(firsts, (char *)cell, worker);
        worker->household = (first ? first : worker)->person;
    }
}

static void find_kept(const Workers *workers, const BurghLock *lock)
{
    const BurghArray *names = lock_kept(lock, WORKPLACE_COLUMN);
    const BurghArray *jobs = lock_kept(lock, KEPT_JOB_COLUMN);
    if (!lock->cities || !names || !jobs)
        return;
    g_autofree int32_t *rows = lock_rows(lock, workers->people.ids);
    g_autofree int32_t *cities = lock_current_cities(lock, &workers->cities);
    WorkerRange all = workers_all(workers);
    for (Worker *worker = all.begin; worker < all.end; worker++) {
        int32_t row = rows[worker->person];
        if (worker->written || row < 0 || burgh_is_missing(names, row) || lock->cities[row] < 0 ||
            cities[lock->cities[row]] != worker->city)
            continue;
        const Job *job = g_hash_table_lookup(worker->job->kind->by_value, burgh_string(jobs, row));
        if (job && job->kind == worker->job->kind)
            worker->kept = burgh_string(names, row);
    }
}

static int32_t kind_number(const Worker *worker)
{
    return worker->job ? worker->job->kind->number : -1;
}

static int compare_up_to(const Worker *a, const Worker *b, Likeness likeness)
{
    if (a->city != b->city || likeness == SAME_CITY)
        return a->city - b->city;
    if (kind_number(a) != kind_number(b) || likeness == SAME_KIND)
        return kind_number(a) - kind_number(b);
    return a->household - b->household;
}

static int compare_workers(const void *first, const void *second)
{
    const Worker *a = first;
    const Worker *b = second;
    int order = compare_up_to(a, b, SAME_HOUSEHOLD);
    if (order == 0 && a->job)
        order = a->job->number - b->job->number;
    return order ? order : a->person - b->person;
}

WorkerRange workers_take(WorkerRange *range, Likeness likeness)
{
    Worker *first = range->begin;
    while (range->begin < range->end && compare_up_to(first, range->begin, likeness) == 0)
        range->begin++;
    return (WorkerRange){first, range->begin};
}

Workers *workers_read(BurghCall *call, const Design *design, const GPtrArray *kinds)
{
    g_autoptr(Workers) workers = g_new(Workers, 1);
    *workers = (Workers){.list = g_array_sized_new(false, false, sizeof(Worker), 1),
                         .strings = g_string_chunk_new(4096)};
    BurghLock lock;
    if (!burgh_view_people(call, "people", &workers->people) ||
        !burgh_view_cities(call, "cities", &workers->cities) ||
        !burgh_view_lock(call, "lock", &lock))
        return NULL;
    const BurghPeople *people = &workers->people;
    g_autoptr(Membership) membership = membership_read(call, "people", people->ids, "cities");
    if (!membership)
        return NULL;
    workers->written = people_column(people->details, WORKPLACE_COLUMN);
    workers->first_names = people_column(people->details, "first_name");
    workers->surnames = people_column(people->details, "surname");

    g_autofree const Job **jobs = find_jobs(call, design, kinds, people->count);
    g_autoptr(GString) scratch = g_string_new("");
    for (int32_t p = 0; p < people->count; p++) {
        const char *cell = copy_cell(workers, workers->written, p, scratch);
        Worker worker = {p, membership->city_of[p], .job = jobs[p], .written = cell};
        if (worker.city >= 0 && (cell ? people_cell_is_stated(cell) : jobs[p] != NULL))
            g_array_append_val(workers->list, worker);
    }
    find_households(workers);
    find_kept(workers, &lock);
    g_array_sort(workers->list, compare_workers);
    return g_steal_pointer(&workers);
}

void workers_free(Workers *workers)
{
    g_array_unref(workers->list);
    g_string_chunk_free(workers->strings);
    g_free(workers);
}

/* ---- Names ---- */

static const char *text_or(const BurghArray *column, int32_t person, const char *otherwise)
{
    return column && column->kind == BURGH_KIND_STRING && !burgh_is_missing(column, person)
               ? burgh_string(column, person)
               : otherwise;
}

Slots workers_slots(const Workers *workers, const Worker *owner, GString *scratch)
{
    const char *name = text_or(workers->people.names, owner->person,
                               burgh_string(workers->people.ids, owner->person));
    g_string_truncate(scratch, 0);
    g_string_append_len(scratch, name, (gssize)strcspn(name, " "));
    const char *space = strrchr(name, ' ');
    return (Slots){{
        [SLOT_CITY] = burgh_string(workers->cities.names, owner->city),
        [SLOT_OWNER] = name,
        [SLOT_FIRST_NAME] = text_or(workers->first_names, owner->person, scratch->str),
        [SLOT_SURNAME] = text_or(workers->surnames, owner->person, space ? space + 1 : name),
    }};
}
