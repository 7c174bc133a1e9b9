// A probe is a kernel that tests one layer from the inside, and so runs on either back end.
#pragma once

#include "common/gemm.h"

enum { PROBE_BYTES = 16384, PROBE_MAX_THREADS = 128 };

// What a probe is given. A and B are PROBE_BYTES of random data, and D as many zeros.
enum { PROBE_M = 21, PROBE_N = 19, PROBE_K = 150, PROBE_LD = 160, PROBE_LDC = 20 };

typedef struct {
  int32_t checks, failed_line;
} Verdict;

typedef struct {
  KernelFunction function;
  int32_t threads;
} Probe;

EXPORTED void probe_coords_on_host(Verdict *verdict);
