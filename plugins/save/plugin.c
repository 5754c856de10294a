#include "plugins/save/stages.h"

BURGH_PLUGIN(&save_graph, &save_table)
