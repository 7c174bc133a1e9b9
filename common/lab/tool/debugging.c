#include "common/lab/tool/debugging.h"

#include "common/csv_file.h"
#include "common/debugger.h"
#include "common/harness/options.h"
#include "common/harness/verify.h"
#include "common/inspect/columns.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PRODUCTS = 1 << 27 };

bool chooses_trial(const Request *request) {
  return request->trial || has_sizes(request->sizes);
}

static int32_t chosen_trial(const Request *request) {
  const Part *part = request->lab->parts[find_part(request->part)];
  const char *choices = "";
  for (int32_t i = 0; request->trial && i < trial_count(part); ++i) {
    const char *name = trial_at(part, i)->name;
    if (strcasecmp(request->trial, name) == 0 || strcmp(request->trial, text("%d", i + 1)) == 0) {
      return i;
    }
    choices = text("%s\n  %2d  %s", choices, i + 1, name);
  }
  if (request->trial) {
    fail(STATUS_BAD_INPUT, "the %s has no trial '%s'. It has:%s", request->part,
         printable(request->trial), choices);
  }
  return trial_count(part) - 1;
}

static double products_of(Trial trial) {
  return (double)trial.m * trial.n * trial.k;
}

static void check_choice(const Request *request) {
  if (!request->part) {
    fail(STATUS_BAD_INPUT, "each part has its own trials and sizes: choose one with --part");
  }
  if (request->gpu) {
    fail(STATUS_BAD_INPUT, "--gpu runs every trial, so it does not go with a choice of one");
  }
  const Trial *trial =
      trial_at(request->lab->parts[find_part(request->part)], chosen_trial(request));
  if (products_of(resized(*trial, request->sizes)) > fmax(MOST_PRODUCTS, products_of(*trial))) {
    fail(STATUS_BAD_INPUT, "that is too much to inspect: M x N x K may be at most 512 x 512 x 512");
  }
}

void check_debugging(const Request *request) {
  if (chooses_trial(request)) {
    check_choice(request);
  }
  if (request->html && request->trace && strcmp(request->html, request->trace) == 0) {
    fail(STATUS_BAD_INPUT, "--html and --trace need a file each");
  }
  if (request->html) {
    check_page_path(request->html);
  }
  if (request->trace) {
    csv_check_header("--trace", request->trace, TRACE_HEADER);
  }
}

static Exam exam_for(const Request *request, PartName part, int32_t trial) {
  return set_one_trial(request->lab, part, request->seed, trial, request->sizes);
}

Score try_trial(const Request *request, const Workbench *bench, PartName part) {
  Score score = {part_names[part], .reached = chosen_trial(request)};
  const Exam exam = exam_for(request, part, score.reached);
  FILE *notes = open_bytes(&score.notes);
  const Sitting sitting = sit_exam(notes, bench, part, ON_INSPECTOR, &exam);
  score.outcome = sitting.outcome;
  if (sitting.outcome == PASSED) {
    describe_exercise(notes, &exam.at[0]);
    fputs("D is right. The inspector's counts:\n", notes);
    print_quoted(notes, "", sitting.table, TABLE_LINES);
  } else if (has_sizes(request->sizes)) {
    fputs("Those sizes are your own, and the assignment may not ask for them.\n", notes);
  }
  fclose(notes);
  return score;
}

static bool has_run(const Score *score) {
  return score->outcome != NOT_RUN && score->outcome != DOES_NOT_COMPILE;
}

typedef struct {
  const char *prefix;
  char *rows;
} Trace;

// The rows come from the student's program, so each field is made safe again.
static void write_rows(FILE *file, const void *which) {
  const Trace *trace = which;
  char *rest = trace->rows;
  for (char *row = strsep(&rest, "\n"); rest; row = strsep(&rest, "\n")) {
    fputs(trace->prefix, file);
    while (row) {
      csv_text(file, strsep(&row, ","));
    }
    fseek(file, -1, SEEK_CUR);
    fputc('\n', file);
  }
}

static PageRun record_part(const Request *request, const Workbench *bench, PartName part,
                           int32_t trial) {
  Exam exam = exam_for(request, part, trial);
  exam.at[0].question.recorded = true;
  exam.at[0].question.traced = request->trace;
  Bytes message;
  FILE *notes = open_bytes(&message);
  const Sitting sitting = sit_exam(notes, bench, part, ON_INSPECTOR, &exam);
  fclose(notes);

  const Spec *spec = &exam.at[0].question.problem.spec;
  char *rows = sitting.recording.data;
  const char *recording = strsep(&rows, "\n");
  if (request->trace && rows && *rows) {
    const char *prefix = text("%s,%s,%s,%d,%d,%d,", lab_stem(request->lab), part_names[part],
                              out_type_name(spec->out_type), spec->m, spec->n, spec->k);
    csv_append_rows(request->trace, TRACE_HEADER, write_rows, &(Trace){prefix, rows});
    printf("Added the %s's trial \"%s\" to %s.\n", part_names[part], exam.at[0].name,
           request->trace);
  } else if (request->trace) {
    printf("The %s left no trace.\n", part_names[part]);
  }
  WrongMap *map = allocate(sizeof *map);
  *map = *last_wrong_map();
  return (PageRun){part_names[part],
                   text("the trial “%s”; %d × %d × %d", exam.at[0].name, spec->m, spec->n, spec->k),
                   sitting.outcome == PASSED ? NULL : message.data,
                   sitting.outcome == WRONG_ANSWER ? map : NULL, as_bytes(rows ? recording : "")};
}

void record_parts(const Request *request, const Workbench *bench, const Score scores[PART_COUNT]) {
  PageRun runs[PART_COUNT];
  size_t count = 0;
  putchar('\n');
  for (PartName part = 0; part < PART_COUNT; ++part) {
    if (has_run(&scores[part])) {
      runs[count++] = record_part(request, bench, part, scores[part].reached);
    } else if (scores[part].outcome == DOES_NOT_COMPILE) {
      runs[count++] = (PageRun){part_names[part], outcome_names[DOES_NOT_COMPILE],
                                .message = scores[part].notes.data};
    }
  }
  if (request->html) {
    save_page(request->html, text("Lab %.2s: %s", request->lab->chapter, request->lab->title), runs,
              count);
    printf("Wrote %s.\n", request->html);
  }
}

// Ctrl-C is for the command, and must not end this process, whose folder it is in.
static void run_in(const char *folder, const Words *command) {
  const pid_t child = fork();
  if (child == 0 && chdir(folder) == 0) {
    execvp(command->at[0], (char *const *)command->at);
  }
  if (child <= 0) {
    fail(STATUS_CANNOT_RUN, "cannot start %s: %s", command->at[0], strerror(errno));
  }
  int status = 0;
  signal(SIGINT, SIG_IGN);
  if (waitpid(child, &status, 0) == child && WEXITSTATUS(status) == STATUS_CANNOT_RUN) {
    exit(STATUS_CANNOT_RUN);
  }
}

void debug_part(const Request *request, Workbench bench, const Score scores[PART_COUNT]) {
  PartName chosen = PART_COUNT;
  for (PartName part = 0; part < PART_COUNT; ++part) {
    if (has_run(&scores[part]) && (chosen == PART_COUNT || scores[chosen].outcome == PASSED)) {
      chosen = part;
    }
  }
  bench.debugs = true;
  if (chosen == PART_COUNT || build_part(&bench, chosen, ON_INSPECTOR).status != 0) {
    fail(STATUS_FAILED, "nothing compiles, so gdb has nothing to run");
  }
  const Exam exam = exam_for(request, chosen, scores[chosen].reached);
  replace_file(text("%s/questions", bench.folder), questions_of(&exam), 0600);
  printf("\ngdb runs the %s, outside the sandbox, from a copy called %s.cu.\n", part_names[chosen],
         lab_stem(request->lab));
  describe_exercise(stdout, &exam.at[0]);
  fflush(stdout);
  Words command = {0};
  add_debugger(&command, course_path(""), text("run <questions %d>/dev/null", REPLY_FD));
  add_words(&command, "-directory", ".", "./program", NULL);
  run_in(bench.folder, &command);
}
