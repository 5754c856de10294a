#include "plugins/interchange/stages.h"

BURGH_PLUGIN(&save_network_stage)
