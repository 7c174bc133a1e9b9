/** @file
 * The optional part: the same trials on a real GPU, and the task's time beside the solution's.
 */
#pragma once

#include "common/lab/tool/judge.h"

/** Exits 77 unless the lab can run on a GPU here. */
void require_gpu(const Lab *lab, bool sandboxed);

/** Runs on the GPU each part that had the right D on the simulator, and times the task. */
Score judge_on_gpu(const Workbench *bench, const Score *scores, uint64_t seed);
