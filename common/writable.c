#include "common/writable.h"

#include "common/text.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void require_writable(const char *option, const char *path) {
  char *copy = text("%s", path);
  const bool exists = stat(path, &(struct stat){0}) == 0;
  if (exists ? access(path, W_OK) != 0 : errno != ENOENT || access(dirname(copy), W_OK) != 0) {
    fail(STATUS_BAD_INPUT, "%s %s: cannot write there: %s", option, path, strerror(errno));
  }
  free(copy);
}
