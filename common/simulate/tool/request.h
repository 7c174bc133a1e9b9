// What the command line asks for.
#pragma once

#include "common/sim/gpus.h"
#include "common/text.h"

typedef struct {
  Words files;
  Words compiler_flags; // -I and -D
  Words arguments;      // the program's own
  const GpuModel *gpu;
  const char *counts, *trace, *html;
  bool inspects, debugs;
} Request;

// Exits 2 on bad usage, and 0 after --help or --version.
Request read_request(int argc, char **argv);
