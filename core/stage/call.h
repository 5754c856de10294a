/* The two ways to run a job. Both give the same bytes, and always a result; if the monitor was
 * cancelled meanwhile, that result may be incomplete. */
#pragma once

#include "core/plugin/child.h"
#include "core/stage/job.h"
#include "core/stage/pool.h"
#include "core/stage/result.h"

/* On a thread of `pool`. */
Result *call_in_process(const Job *job, Pool *pool, const Monitor *monitor);

/* In a worker process, which may use `threads` threads. */
Result *call_in_worker(const Job *job, int threads, Limits limits, const Monitor *monitor);

/* The worker's request: the plugin's path, the stage's id, the threads and the job. */
#define CALL_VARIANT "(aysi" JOB_VARIANT ")"
