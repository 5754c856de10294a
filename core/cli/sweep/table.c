/* sweep.csv, with a row for each case and metric, and runs.csv, with one for each seed too. */
#include "core/cli/sweep/sweep.h"

#include "support/csv_writer.h"
#include "support/error.h"
#include "support/file.h"
#include "support/number.h"

#include <math.h>

static const Measure *find_measure(const Cell *cell, const char *name)
{
    for (guint i = 0; !cell->failure && i < cell->measures->len; i++)
        if (g_str_equal(g_array_index(cell->measures, Measure, i).name, name))
            return &g_array_index(cell->measures, Measure, i);
    return NULL;
}

/* By Welford's method, under which equal values have a spread of exactly 0. */
Spread sweep_spread(const Sweep *sweep, const Cell *cells, guint case_index, const char *measure)
{
    Spread spread = {.least = INFINITY, .greatest = -INFINITY};
    double squares = 0;
    for (guint seed = 0; seed < sweep->seeds->len; seed++) {
        const Measure *found = find_measure(&cells[case_index * sweep->seeds->len + seed], measure);
        if (!found)
            continue;
        double step = found->value - spread.mean;
        spread.mean += step / ++spread.count;
        squares += step * (found->value - spread.mean);
        spread.least = fmin(spread.least, found->value);
        spread.greatest = fmax(spread.greatest, found->value);
    }
    if (spread.count > 0 && !isfinite(spread.mean))
        spread.mean = isinf(spread.greatest) ? spread.greatest : spread.least;
    else if (spread.count > 1)
        spread.deviation = sqrt(squares / (spread.count - 1));
    return spread;
}

GPtrArray *sweep_measures(const Sweep *sweep, const Cell *cells)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint c = 0; c < sweep_cell_count(sweep); c++) {
        for (guint i = 0; !cells[c].failure && i < cells[c].measures->len; i++) {
            char *name = g_array_index(cells[c].measures, Measure, i).name;
            if (g_hash_table_add(seen, name))
                g_ptr_array_add(names, name);
        }
    }
    return names;
}

/* A variable that shares a name with one of our columns is told apart from it. */
static GString *start_table(const Sweep *sweep, const char *own_columns)
{
    g_auto(GStrv) own = g_strsplit(own_columns, ",", -1);
    GString *csv = g_string_new(NULL);
    for (guint i = 0; i < sweep->names->len; i++) {
        if (g_strv_contains((const char *const *)own, sweep->names->pdata[i]))
            g_string_append(csv, "var.");
        csv_append_text(csv, sweep->names->pdata[i]);
        g_string_append_c(csv, ',');
    }
    return g_string_append_c(g_string_append(csv, own_columns), '\n');
}

static void put_text(GString *csv, const char *text, char after)
{
    csv_append_text(csv, text ? text : "");
    g_string_append_c(csv, after);
}

static void put_number(GString *csv, double number, bool is_known)
{
    if (is_known)
        number_append(csv, number);
    g_string_append_c(csv, ',');
}

static void start_row(GString *csv, const Sweep *sweep, guint case_index)
{
    GPtrArray *values = sweep->cases->pdata[case_index];
    for (guint i = 0; i < values->len; i++)
        put_text(csv, values->pdata[i], ',');
}

static void put_case(GString *csv, const Sweep *sweep, const Cell *cells, guint index,
                     GPtrArray *measures)
{
    int failed = 0;
    const char *failure = NULL;
    for (guint seed = sweep->seeds->len; seed-- > 0;) {
        const Cell *cell = &cells[index * sweep->seeds->len + seed];
        failed += cell->failure != NULL;
        failure = cell->failure ? cell->failure : failure;
    }
    /* A case whose every seed failed still gets a row, with no metric. */
    bool all_failed = failed == (int)sweep->seeds->len;
    for (guint m = 0; m < (all_failed ? 1 : measures->len); m++) {
        const char *name = all_failed ? "" : measures->pdata[m];
        Spread spread = sweep_spread(sweep, cells, index, name);
        if (spread.count == 0 && !all_failed)
            continue;
        start_row(csv, sweep, index);
        put_text(csv, name, ',');
        put_number(csv, spread.mean, spread.count > 0);
        put_number(csv, spread.deviation, spread.count > 1 && isfinite(spread.mean));
        put_number(csv, spread.least, spread.count > 0);
        put_number(csv, spread.greatest, spread.count > 0);
        g_string_append_printf(csv, "%d,%d,", spread.count, failed);
        put_text(csv, failure, '\n');
    }
}

static void put_cell(GString *csv, const Sweep *sweep, const Cell *cell, guint index)
{
    for (guint m = 0; m < (cell->failure ? 1 : cell->measures->len); m++) {
        Measure measure = cell->failure ? (Measure){0} : g_array_index(cell->measures, Measure, m);
        start_row(csv, sweep, index / sweep->seeds->len);
        number_append_integer(csv, g_array_index(sweep->seeds, int64_t, index % sweep->seeds->len));
        g_string_append_c(csv, ',');
        put_text(csv, measure.name, ',');
        put_number(csv, measure.value, !cell->failure);
        put_text(csv, cell->failure, '\n');
    }
}

static bool write_table(const char *folder, const char *name, GString *csv, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(csv->str, csv->len);
    return file_write(path, bytes, error);
}

bool sweep_write_tables(const Sweep *sweep, const Cell *cells, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) measures = sweep_measures(sweep, cells);
    g_autoptr(GString) summary = start_table(sweep, "metric,mean,sd,min,max,seeds,failed,error");
    for (guint i = 0; i < sweep->cases->len; i++)
        put_case(summary, sweep, cells, i, measures);

    g_autoptr(GString) runs = start_table(sweep, "seed,metric,value,error");
    for (guint i = 0; i < sweep_cell_count(sweep); i++)
        put_cell(runs, sweep, &cells[i], i);
    return write_table(folder, RUNS_FILE, runs, error) &&
           write_table(folder, CASES_FILE, summary, error);
}

static bool check_not_table(const char *value, const char *folder, GError **error)
{
    g_autofree char *real = file_resolve(value);
    g_autofree char *real_folder = file_resolve(folder);
    const char *name = g_str_has_prefix(real, real_folder) ? real + strlen(real_folder) : "";
    return (!g_str_equal(name, "/" CASES_FILE) && !g_str_equal(name, "/" RUNS_FILE)) ||
           error_set(error,
                     "%s: the sweep reads this file, so it will not overwrite it; choose another "
                     "place with --out",
                     value);
}

bool sweep_check_tables(const Sweep *sweep, const Options *options, GError **error)
{
    for (char **setting = options->settings; setting && *setting; setting++)
        if (!check_not_table(strchr(*setting, '=') + 1, options->out, error))
            return false;
    for (guint c = 0; c < sweep->cases->len; c++) {
        GPtrArray *values = sweep->cases->pdata[c];
        for (guint i = 0; i < values->len; i++)
            if (values->pdata[i] && !check_not_table(values->pdata[i], options->out, error))
                return false;
    }
    return true;
}
