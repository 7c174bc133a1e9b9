#include "common/lab/tool/workers.h"

#include "common/status.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start(size_t index, Work work, const void *context) {
  fflush(NULL);
  const pid_t worker = fork();
  if (worker < 0) {
    fail(STATUS_FAILED, "cannot start a process: %s", strerror(errno));
  }
  if (worker == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    exit(work(index, context) ? STATUS_VERIFIED : STATUS_FAILED);
  }
  return worker;
}

size_t in_parallel(size_t count, int32_t jobs, Work work, const void *context) {
  pid_t *workers = allocate(count * sizeof *workers);
  size_t started = 0;
  size_t ended = 0;
  size_t failed = 0;
  while (ended < count) {
    if (started < count && started - ended < (size_t)jobs) {
      workers[started] = start(started, work, context);
      ++started;
      continue;
    }
    int status = 0;
    const pid_t child = wait(&status);
    for (size_t i = 0; i < started; ++i) { // it may have been some other child
      if (workers[i] == child) {
        workers[i] = 0;
        ++ended;
        failed += status != 0;
      }
    }
  }
  free(workers);
  return failed;
}
