/* Rows as CSV, JSON or JSON Lines. */
#pragma once

#include "plugins/common/table/table_view.h"

#include <burgh/plugin.h>
#include <glib.h>

/* The largest table that the loaders read. */
enum { TABLE_MAX_COLUMNS = 2000, TABLE_MAX_CELLS = 100000000 };

typedef enum { TABLE_CSV, TABLE_JSON, TABLE_JSON_LINES } TableFormat;

/* Writes the file that the output path `param` names; JSON is an array with an object for each
 * row. Returns false if the run was cancelled. */
bool table_write(BurghCall *call, const char *param, const TableView *table, TableFormat format);

/* Notes it if the table that is written to `param` is too large to load again. */
void table_note_if_unreadable(BurghCall *call, const char *param, const TableView *table);
