#include "plugins/export/stages.h"

BURGH_PLUGIN(&export_json, &export_graphml, &export_page)
