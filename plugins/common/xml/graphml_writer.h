/* GraphML that Gephi, igraph, networkx and load.graph all read. */
#pragma once

#include "plugins/common/table/table_writer.h"

/* A <key> of this id tells load.graph that the node ids are the user's own, even if they look like
 * the counters that other tools make up. */
#define GRAPHML_OWN_IDS "burgh.ids"

/* Writes the file that the output path `param` names. Edges get their weight and the graph's edge
 * columns; nodes get the columns of `nodes`, which has a row for each. Gephi shows the columns
 * "label", "x" and "y". Returns false if the run was cancelled. */
bool graphml_write(BurghCall *call, const char *param, const BurghGraph *graph,
                   const TableView *nodes);
