/* Ctrl-C and SIGTERM, which cancel the runs under way. */
#pragma once

#include <burgh/burgh.h>

/* Executes a run that a signal may cancel. Several threads may call it at once. */
BurghStatus interrupt_execute(BurghRun *run);

/* Starts to catch the signals. Call it before any other thread exists. */
void interrupt_catch(void);

bool interrupt_is_requested(void);
