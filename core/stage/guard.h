/* Catches a stage that writes to its inputs, which other stages and the cache take to be fixed. */
#pragma once

#include "core/stage/job.h"
#include "core/stage/result.h"

/* Gives the job copies of its input buffers, so that nothing else can see a write to them. */
void guard_copy_inputs(Job *job);

/* Fails the result if an input buffer is no longer as it was sealed, or if the job's digest is no
 * longer `before`, which catches a write to a file's bytes. A plugin that is `trusted` is spared
 * the hashing of large buffers, since a stage that writes to those would to small ones. */
void guard_check_inputs(const Job *job, Digest before, bool trusted, Result *result);

/* The result for a job that must not run, since an earlier stage wrote to its input; or NULL. */
Result *guard_refuse(const Job *job);
