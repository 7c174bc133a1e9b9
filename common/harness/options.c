#include "common/harness/options.h"

#include "common/harness/version.h"
#include "common/status.h"

#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
  SIZE,
  M,
  N,
  K,
  LDA,
  LDB,
  LDC,
  A,
  B,
  OUT,
  LAYOUT,
  ALPHA,
  BETA,
  C,
  OUT_TYPE,
  ROW_SCALE,
  COL_SCALE,
  BIAS,
  RELU,
  VARIANT,
  CHECK,
  CASE,
  QUICK,
  SWEEP,
  SUSTAINED,
  CSV,
  SEED,
  DEVICE,
  HELP,
  VERSION,
  FLAG_COUNT
} Flag;

static const struct {
  const char *name, *value, *help;
} flags[FLAG_COUNT] = {
    [SIZE] = {"size", "S",
              "M = N = K = S (default 4096 on a GPU, a small ragged shape on the CPU)"},
    [M] = {"m", "M", "rows of A and D"},
    [N] = {"n", "N", "columns of B and D"},
    [K] = {"k", "K", "columns of A, rows of B"},
    [LDA] = {"lda", "L", "elements from one row of A to the next (default: the fewest that work)"},
    [LDB] = {"ldb", "L", "elements from one column of B to the next"},
    [LDC] = {"ldc", "L", "elements from one row of C and D to the next"},
    [A] = {"a", "FILE", "A from a .npy file: int8, shape (M, K)"},
    [B] = {"b", "FILE", "B from a .npy file: int8, shape (K, N)"},
    [OUT] = {"out", "FILE", "write D to a .npy file, once it is verified"},
    [LAYOUT] = {"layout", "rc", "A by rows and B by columns on the device, the only layout here"},
    [ALPHA] = {"alpha", "X", "D = alpha*A*B + beta*C (default 1)"},
    [BETA] = {"beta", "X", "(default 0, which never reads C)"},
    [C] = {"c", "FILE", "C from a .npy file: the output's type, shape (M, N)"},
    [OUT_TYPE] = {"out-type", "TYPE", "s32 (default), f32 or s8"},
    [ROW_SCALE] = {"row-scale", "FILE", "a factor for each row: float32, shape (M,)"},
    [COL_SCALE] = {"col-scale", "FILE", "a factor for each column: float32, shape (N,)"},
    [BIAS] = {"bias", "FILE", "a term for each column: float32, shape (N,)"},
    [RELU] = {"relu", NULL, "replace negative results with zero"},
    [VARIANT] = {"variant", "NAME", "run one of the variants below"},
    [CHECK] = {"check", NULL, "run the edge cases until one fails, without timing"},
    [CASE] = {"case", "NUMBER", "with --check, run only this case"},
    [QUICK] = {"quick", NULL, "with --check, skip the largest cases and repeat none"},
    [SWEEP] = {"sweep", NULL,
               "time a range of sizes; any of --m, --n, --k that you give stays put"},
    [SUSTAINED] = {"sustained", NULL, "time a GPU under 250 ms of unbroken load, not in bursts"},
    [CSV] = {"csv", "FILE", "append a row for each result"},
    [SEED] = {"seed", "NUMBER", "for the random matrices (default 1)"},
    [DEVICE] = {"device", "NUMBER", "which GPU (default 0)"},
    [HELP] = {"help", NULL, "print this"},
    [VERSION] = {"version", NULL, "print the version and commit"},
};

// The text that followed each flag: "" for one that takes none, NULL for one not given.
typedef const char *Given[FLAG_COUNT];

const char *out_type_name(OutType type) {
  return (const char *const[]){[OUT_S32] = "s32", [OUT_F32] = "f32", [OUT_S8] = "s8"}[type];
}

static void print_help(const Chapter *chapter, const char *program) {
  printf("Usage: %s [OPTION]...\n"
         "Multiplies int8 matrices, verifies every element, and times the kernel.\n\n",
         program);
  for (Flag flag = 0; flag < FLAG_COUNT; ++flag) {
    if (flag < ALPHA || flag > RELU || chapter->variants[0].kernel->has_epilogue) {
      printf("  --%s %-*s %s\n", flags[flag].name, 14 - (int)strlen(flags[flag].name),
             flags[flag].value ? flags[flag].value : "", flags[flag].help);
    }
  }
  puts("\nVariants:");
  for (int i = 0; i < MAX_VARIANTS && chapter->variants[i].name; ++i) {
    printf("  %-17s %s\n", chapter->variants[i].name, chapter->variants[i].summary);
  }
  puts("\nExit status: 0 verified, 1 wrong or failed, 2 bad usage or input, 77 cannot run here.");
}

static void collect(Given given, int argc, char **argv) {
  enum { FIRST_CODE = 256 }; // past the characters that getopt_long() returns for mistakes
  struct option table[FLAG_COUNT + 1] = {{0}};
  for (int flag = 0; flag < FLAG_COUNT; ++flag) {
    table[flag] =
        (struct option){flags[flag].name, flags[flag].value != NULL, NULL, FIRST_CODE + flag};
  }
  for (int code = 0; (code = getopt_long(argc, argv, "", table, NULL)) != -1;) {
    if (code < FIRST_CODE) { // it has already said which
      fail(STATUS_BAD_INPUT, "bad usage; --help lists the options");
    }
    const Flag flag = (Flag)(code - FIRST_CODE);
    given[flag] = flags[flag].value ? optarg : "";
    if (flags[flag].value && !*optarg) {
      fail(STATUS_BAD_INPUT, "--%s was given an empty value", flags[flag].name);
    }
    if (flags[flag].value && strncmp(optarg, "--", 2) == 0) {
      fail(STATUS_BAD_INPUT, "--%s lacks its value before %s", flags[flag].name, optarg);
    }
  }
  if (optind < argc) {
    fail(STATUS_BAD_INPUT, "unexpected argument '%s'; --help lists the options", argv[optind]);
  }
}

static uint64_t whole_number(const Given given, Flag flag, uint64_t most) {
  const char *text = given[flag];
  errno = 0;
  const uint64_t value = strtoull(text, NULL, 10);
  if (text[strspn(text, "0123456789")] != '\0' || errno != 0 || value > most) {
    fail(STATUS_BAD_INPUT, "--%s takes a whole number from 0 to %" PRIu64 ", not '%s'",
         flags[flag].name, most, text);
  }
  return value;
}

static int32_t number_or(const Given given, Flag flag, int32_t most, int32_t absent) {
  return given[flag] ? (int32_t)whole_number(given, flag, (uint64_t)most) : absent;
}

// Alpha or beta, as the output's arithmetic will hold it.
static double factor_or(const Given given, Flag flag, OutType type, double absent) {
  if (!given[flag]) {
    return absent;
  }
  char *end = NULL;
  const double value = strtod(given[flag], &end);
  if (*end != '\0' || !(fabs(value) <= (double)FLT_MAX)) {
    fail(STATUS_BAD_INPUT, "--%s takes a finite number, not '%s'", flags[flag].name, given[flag]);
  }
  if (type == OUT_S32 && (value != trunc(value) || value < INT32_MIN || value > INT32_MAX)) {
    fail(STATUS_BAD_INPUT, "--%s %s: s32 output takes only 32-bit integers; use --out-type f32",
         flags[flag].name, given[flag]);
  }
  return type == OUT_S32 ? value : (double)(float)value;
}

static OutType choose_out_type(const char *name) {
  for (OutType type = OUT_S32; type <= OUT_S8; ++type) {
    if (!name || strcmp(name, out_type_name(type)) == 0) {
      return type;
    }
  }
  fail(STATUS_BAD_INPUT, "--out-type takes s32, f32 or s8, not '%s'", name);
}

static const Variant *choose_variant(const Chapter *chapter, const char *name) {
  for (int i = 0; i < MAX_VARIANTS && chapter->variants[i].name; ++i) {
    if (!name || strcmp(name, chapter->variants[i].name) == 0) {
      return &chapter->variants[i];
    }
  }
  fail(STATUS_BAD_INPUT, "--variant: %s has none called '%s'; --help lists them", chapter->name,
       name);
}

// Refuses whichever of the flags from `first` to `last` was given.
static void refuse(const Given given, Flag first, Flag last, const char *why) {
  for (Flag flag = first; flag <= last; ++flag) {
    if (given[flag]) {
      fail(STATUS_BAD_INPUT, "--%s %s", flags[flag].name, why);
    }
  }
}

static void refuse_without_epilogue(const Given given, const Spec *spec) {
  const char *why = "needs the epilogue, which begins in 06_epilogue; this chapter computes A*B";
  if (spec->alpha != 1) {
    refuse(given, ALPHA, ALPHA, why);
  }
  if (spec->beta != 0) {
    refuse(given, BETA, BETA, why);
  }
  if (spec->out_type != OUT_S32) {
    refuse(given, OUT_TYPE, OUT_TYPE, why);
  }
  refuse(given, C, C, why);
  refuse(given, ROW_SCALE, RELU, why);
}

static void refuse_conflicts(const Given given, const Options *options) {
  if (!options->variant->kernel->has_epilogue) {
    refuse_without_epilogue(given, &options->spec);
  }
  if (given[LAYOUT] && strcmp(given[LAYOUT], "rc") != 0) {
    refuse(given, LAYOUT, LAYOUT, "takes only rc here; .npy files may still be in either order");
  }
  if (options->check) {
    const char *why = "does not go with --check, which makes its own problems and times nothing";
    refuse(given, SIZE, OUT, why);
    refuse(given, ALPHA, RELU, why);
    refuse(given, SWEEP, CSV, why);
  } else {
    refuse(given, CASE, QUICK, "needs --check");
  }
  if (options->sweep) {
    const char *why = "does not go with --sweep, which changes the shape";
    refuse(given, SIZE, SIZE, why);
    refuse(given, LDA, OUT, why);
    refuse(given, C, C, why);
    refuse(given, ROW_SCALE, BIAS, why);
    if (given[M] && given[N] && given[K]) {
      refuse(given, SWEEP, SWEEP, "has nothing to vary: leave out one of --m, --n and --k");
    }
  }
  if (options->spec.out_type == OUT_S32) {
    refuse(given, ROW_SCALE, RELU, "needs --out-type f32 or --out-type s8");
  }
  if (!given[A] != !given[B]) {
    refuse(given, A, B, given[A] ? "needs --b too" : "needs --a too");
  }
  if (given[A] && !given[C] && options->spec.beta != 0) {
    refuse(given, BETA, BETA, "needs --c, when --a and --b are files");
  }
}

Options parse_options(const Chapter *chapter, int argc, char **argv) {
  Given given = {0};
  collect(given, argc, argv);
  if (given[HELP]) {
    print_help(chapter, argv[0]);
    exit(STATUS_VERIFIED);
  }
  if (given[VERSION]) {
    printf("layergemm %s, commit %s\n", layergemm_version, layergemm_commit);
    exit(STATUS_VERIFIED);
  }

  const int32_t size = number_or(given, SIZE, MAX_DIMENSION, UNSET);
  const OutType type = choose_out_type(given[OUT_TYPE]);
  const Options options = {
      .variant = choose_variant(chapter, given[VARIANT]),
      .spec = {.m = number_or(given, M, MAX_DIMENSION, size),
               .n = number_or(given, N, MAX_DIMENSION, size),
               .k = number_or(given, K, MAX_DIMENSION, size),
               .lda = number_or(given, LDA, INT32_MAX, UNSET),
               .ldb = number_or(given, LDB, INT32_MAX, UNSET),
               .ldc = number_or(given, LDC, INT32_MAX, UNSET),
               .out_type = type,
               .alpha = factor_or(given, ALPHA, type, 1),
               .beta = factor_or(given, BETA, type, 0),
               .relu = given[RELU] != NULL},
      .a = given[A],
      .b = given[B],
      .c = given[C],
      .row_scale = given[ROW_SCALE],
      .col_scale = given[COL_SCALE],
      .bias = given[BIAS],
      .out = given[OUT],
      .csv = given[CSV],
      .check = given[CHECK] != NULL,
      .quick = given[QUICK] != NULL,
      .sweep = given[SWEEP] != NULL,
      .sustained = given[SUSTAINED] != NULL,
      .only_case = number_or(given, CASE, INT32_MAX, UNSET),
      .device = number_or(given, DEVICE, INT32_MAX, 0),
      .seed = given[SEED] ? whole_number(given, SEED, UINT64_MAX) : 1,
  };
  refuse_conflicts(given, &options);
  return options;
}
