/* burgh sweep: one pipeline, run for each case and seed. A run of one case with one seed is a cell.
 */
#pragma once

#include "core/cli/options.h"

enum { MOST_CELLS = 100000 };
#define CASES_FILE "sweep.csv"
#define RUNS_FILE "runs.csv"

typedef struct {
    GPtrArray *names; /* of the variables that vary */
    GPtrArray *cases; /* each a GPtrArray of values, one for each name; NULL leaves one alone */
    GArray *seeds;    /* int64_t */
    char **shown;     /* the metrics to print; NULL for all */
    char *across;     /* the variable whose values are printed side by side, or NULL */
} Sweep;

/* What the command line says, which wins over the file. Any member may be NULL. */
typedef struct {
    char **varied; /* NAME=A,B,C */
    char *seeds;
    char *spec; /* a JSON file to read in place of the pipeline's "sweep" */
    char *shown;
} SweepOptions;

/* spec.c */
bool sweep_read(Sweep *sweep, const char *pipeline_file, const SweepOptions *given,
                const Options *options, GError **error);
void sweep_clear(Sweep *sweep);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sweep, sweep_clear)

/* values.c: "a,b,2..4,0..1:0.5" as a list. */
GPtrArray *sweep_parse_values(const char *text, GError **error);

static inline guint sweep_cell_count(const Sweep *sweep)
{
    return sweep->cases->len * sweep->seeds->len;
}

typedef struct {
    char *name; /* "stage.metric", or "seconds" */
    double value;
} Measure;

/* What came of a cell. Cells go by case, then by seed. */
typedef struct {
    GArray *measures; /* NULL until it has ended */
    char *failure;
    bool invalid; /* its settings do not fit the pipeline */
    bool resumed;
} Cell;

/* cell.c */
void cell_begin(Cell *cell);
void cell_measure(Cell *cell, const char *name, double value);
void cell_clear(Cell *cell);
bool cell_save(const Cell *cell, const char *path, const char *fingerprint, GError **error);

/* False if there is no sound record of a run with this fingerprint. */
bool cell_load(Cell *cell, const char *path, const char *fingerprint);

/* table.c. The tables may not take the place of a file that the sweep was given. */
bool sweep_check_tables(const Sweep *sweep, const Options *options, GError **error);
bool sweep_write_tables(const Sweep *sweep, const Cell *cells, const char *folder, GError **error);

/* The figures of one measure over the seeds of one case. */
typedef struct {
    int count;
    double mean;
    double deviation; /* the sample's; 0 unless there are two values, all finite */
    double least;
    double greatest;
} Spread;

Spread sweep_spread(const Sweep *sweep, const Cell *cells, guint case_index, const char *measure);

/* Every measure's name, in the order that they first appear. */
GPtrArray *sweep_measures(const Sweep *sweep, const Cell *cells);

/* print.c */
void sweep_print(const Sweep *sweep, const Cell *cells);
