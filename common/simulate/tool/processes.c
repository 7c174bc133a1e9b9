#include "common/simulate/tool/processes.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static char *scratch;
static volatile pid_t awaited;

void add_split(Words *words, const char *spaced) {
  char *rest = text("%s", spaced);
  for (const char *word = NULL; (word = strtok_r(rest, " ", &rest));) {
    add_words(words, word, NULL);
  }
}

void add_all(Words *words, const Words *more) {
  for (size_t i = 0; i < more->count; ++i) {
    add_words(words, more->at[i], NULL);
  }
}

pid_t start_process(const Words *command, const char *errors) {
  posix_spawn_file_actions_t actions;
  pid_t process = 0;
  posix_spawn_file_actions_init(&actions);
  if (errors) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY | O_CREAT, 0600);
  }
  const int error =
      posix_spawnp(&process, command->at[0], &actions, NULL, (char *const *)command->at, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    fail(STATUS_BAD_INPUT, "cannot start %s: %s.%s", command->at[0], strerror(error),
         strstr(command->at[0], "g++") ? " \"make setup\" installs it." : "");
  }
  return process;
}

int await_process(pid_t process) {
  int status = 0;
  awaited = process;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  awaited = 0;
  return status;
}

// This process stays to clean up. What a terminal sends has reached the child already.
static void pass_on(int number, siginfo_t *origin, void *unused) {
  (void)unused;
  if (awaited > 0 && origin->si_code != SI_KERNEL) {
    kill(awaited, number);
  }
}

static int remove_one(const char *path, const struct stat *facts, int kind, struct FTW *place) {
  (void)facts, (void)kind, (void)place;
  return remove(path);
}

static void remove_scratch(void) {
  nftw(scratch, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

const char *make_scratch_folder(void) {
  const char *temporary = getenv("TMPDIR");
  scratch = text("%s/layergemm-XXXXXX", temporary && *temporary ? temporary : "/tmp");
  if (!mkdtemp(scratch)) {
    fail(STATUS_BAD_INPUT, "cannot make the folder %s: %s", scratch, strerror(errno));
  }
  atexit(remove_scratch);
  for (size_t i = 0; i < sizeof stopping_signals / sizeof *stopping_signals; ++i) {
    sigaction(stopping_signals[i],
              &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO}, NULL);
  }
  return scratch;
}
