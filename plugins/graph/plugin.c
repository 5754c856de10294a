#include "plugins/graph/stages.h"

BURGH_PLUGIN(&graph_generate_stage, &graph_perturb_stage)
