#include "plugins/divergence/stages.h"

BURGH_PLUGIN(&divergence_stage)
