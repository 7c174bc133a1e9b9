// Lets gcc and g++ compile CUDA for the simulator. It goes between them and their own programs:
//
//     g++ -no-integrated-cpp -wrapper translate -DSIM_TRANSLATED -x c++ -c kernel.cu
//
// When the compiler proper is about to read the preprocessed file, this rewrites that file first.
// So macros are gone by then, and the line markers keep every line's place in the source. The
// assembler's file is rewritten too: see products.c.
#include "common/translate/diagnostics.h"
#include "common/translate/tokens.h"
#include "common/translate/translate.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool is_cpp;

static void translate_source(const char *source, FILE *translation) {
  read_tokens(source);
  translate_functions();
  if (is_cpp) {
    translate_launches();
  }
  write_tokens(translation);
}

static void rewrite(const char *path, void (*change)(const char *before, FILE *after)) {
  FILE *file = fopen(path, "r+");
  char *contents = NULL;
  if (!file || getdelim(&contents, &(size_t){0}, '\0', file) < 0) {
    fail(STATUS_FAILED, "cannot read %s: %s", path, strerror(errno));
  }
  file = freopen(path, "w", file);
  if (file) {
    change(contents, file);
  }
  if (!file || ferror(file) || fclose(file) != 0) {
    fail(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
  }
}

__attribute__((noreturn)) static void become(const char *const *command) {
  execvp(command[0], (char *const *)command);
  fail(STATUS_FAILED, "cannot start %s: %s", command[0], strerror(errno));
}

static int run_retelling(char **arguments) {
  Words command = {0};
  for (; *arguments; ++arguments) {
    add_words(&command, *arguments, NULL);
  }
  add_words(&command, "-fno-diagnostics-show-caret", "-fdiagnostics-color=never", NULL);
  int ends[2];
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) {
    fail(STATUS_FAILED, "cannot start a process: %s", strerror(errno));
  }
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    setenv("LC_ALL", "C", true);
    become(command.at);
  }
  close(ends[1]);
  retell_diagnostics(fdopen(ends[0], "r"));
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) {
    raise(WTERMSIG(status));
  }
  return WEXITSTATUS(status);
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fail(STATUS_BAD_INPUT, "this program is for gcc's -wrapper to run");
  }
  is_cpp = ends_with(argv[1], "cc1plus");
  for (int i = 2; i + 1 < argc; ++i) {
    if (strcmp(argv[i], "-fpreprocessed") == 0) {
      rewrite(argv[i + 1], translate_source);
    }
  }
  if (ends_with(argv[argc - 1], ".s") && ends_with(argv[1], "as")) {
    rewrite(argv[argc - 1], count_float_products);
  }
  if (!is_cpp) {
    become((const char *const *)argv + 1);
  }
  return run_retelling(argv + 1);
}
