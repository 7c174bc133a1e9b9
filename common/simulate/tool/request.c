#include "common/simulate/tool/request.h"

#include "common/harness/version.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { A_FILE = 1, NO_INSPECT = 256, GPU_MODEL, COUNTS, TRACE, HTML, GDB, HELP, VERSION };

static void print_help(const char *program) {
  printf(
      "Usage: %s FILE.cu [MORE.cu|.cpp|.c]... [OPTION]... [-- ARGUMENTS]\n"
      "Compiles a whole CUDA program, runs it on the CPU, and reports on each of its kernels.\n\n"
      "  -I DIR             look for headers there\n"
      "  -D NAME[=VALUE]    define a macro\n"
      "  --no-inspect       only run, as fast as the simulator can\n"
      "  --gpu-model MODEL  whose limits apply: sm_75, sm_80, sm_86 or sm_90 (the default)\n"
      "  --counts FILE      append the counts of each line, and their totals, as CSV\n"
      "  --trace FILE       append each lane's addresses in the first block, as CSV\n"
      "  --html FILE        write a page that steps through each kernel, or shows the fault\n"
      "  --gdb              stop in gdb, at a breakpoint in the first kernel\n"
      "  --help, --version  print, and exit\n\n"
      "The program's output passes through. The report goes to standard error.\n"
      "Exit status: 0 if the program returned 0 with no fault; 1 for a fault, or any other "
      "return;\n"
      "2 for bad usage, code that does not compile, or what the simulator cannot do.\n",
      program);
}

static void add_file(Request *request, const char *path) {
  struct stat facts;
  if (!ends_with(path, ".cu") && !ends_with(path, ".cpp") && !ends_with(path, ".c")) {
    fail(STATUS_BAD_INPUT,
         "'%s' is not a .cu, .cpp or .c file. The program's own arguments go after --", path);
  }
  if (stat(path, &facts) != 0 || access(path, R_OK) != 0) {
    fail(STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
  }
  if (!S_ISREG(facts.st_mode)) {
    fail(STATUS_BAD_INPUT, "%s is not a file", path);
  }
  add_words(&request->files, path, NULL);
}

static const char *file_for(const char *option) {
  if (!*optarg || strncmp(optarg, "--", 2) == 0) {
    fail(STATUS_BAD_INPUT, "--%s lacks its file", option);
  }
  return optarg;
}

static bool is_same(const char *one, const char *other) {
  return one && other && strcmp(one, other) == 0;
}

static void take_option(Request *request, int code, const char *program) {
  switch (code) {
  case A_FILE:
    add_file(request, optarg);
    return;
  case 'I':
  case 'D':
    add_words(&request->compiler_flags, code == 'I' ? "-I" : "-D", optarg, NULL);
    return;
  case NO_INSPECT:
    request->inspects = false;
    return;
  case GPU_MODEL:
    request->gpu = find_gpu_model(optarg);
    if (!request->gpu) {
      fail(STATUS_BAD_INPUT, "--gpu-model takes sm_75, sm_80, sm_86 or sm_90, not '%s'", optarg);
    }
    return;
  case COUNTS:
    request->counts = file_for("counts");
    return;
  case TRACE:
    request->trace = file_for("trace");
    return;
  case HTML:
    request->html = file_for("html");
    return;
  case GDB:
    request->debugs = true;
    return;
  case HELP:
    print_help(program);
    exit(STATUS_VERIFIED);
  case VERSION:
    printf("layergemm %s, commit %s\n", layergemm_version, layergemm_commit);
    exit(STATUS_VERIFIED);
  default: // getopt_long() has already said which
    fail(STATUS_BAD_INPUT, "bad usage; --help lists the options");
  }
}

Request read_request(int argc, char **argv) {
  static const struct option options[] = {{"no-inspect", no_argument, NULL, NO_INSPECT},
                                          {"gpu-model", required_argument, NULL, GPU_MODEL},
                                          {"counts", required_argument, NULL, COUNTS},
                                          {"trace", required_argument, NULL, TRACE},
                                          {"html", required_argument, NULL, HTML},
                                          {"gdb", no_argument, NULL, GDB},
                                          {"help", no_argument, NULL, HELP},
                                          {"version", no_argument, NULL, VERSION},
                                          {0}};
  Request request = {.gpu = simulated_gpu, .inspects = true};
  for (int code = 0; (code = getopt_long(argc, argv, "-I:D:", options, NULL)) != -1;) {
    take_option(&request, code, argv[0]);
  }
  for (; optind < argc; ++optind) {
    add_words(&request.arguments, argv[optind], NULL);
  }
  if (request.files.count == 0) {
    fail(STATUS_BAD_INPUT, "give a .cu file to run; --help lists the options");
  }
  if (!request.inspects && (request.counts || request.trace || request.html)) {
    fail(STATUS_BAD_INPUT, "--counts, --trace and --html need the inspector, so not --no-inspect");
  }
  if (is_same(request.counts, request.trace) || is_same(request.counts, request.html) ||
      is_same(request.trace, request.html)) {
    fail(STATUS_BAD_INPUT, "--counts, --trace and --html need a file each");
  }
  return request;
}
