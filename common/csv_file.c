#include "common/csv_file.h"

#include "common/status.h"
#include "common/writable.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINE_BYTES = 4096 };

// Spreadsheets save the header with a byte-order mark, with quotes, or with columns added after it.
static bool begins_with(FILE *file, const char *header) {
  char line[LINE_BYTES] = "";
  if (!fgets(line, sizeof line, file)) {
    return false;
  }
  const char *at = line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  for (const char *expected = header; *expected; ++expected, ++at) {
    at += strspn(at, "\"");
    if (*at != *expected) {
      return false;
    }
  }
  return true;
}

bool csv_has_other_header(const char *path, const char *header) {
  struct stat existing;
  if (stat(path, &existing) != 0 || existing.st_size == 0) {
    return false;
  }
  FILE *file = fopen(path, "r");
  const bool is_ours = file && begins_with(file, header);
  if (file) {
    fclose(file);
  }
  return !is_ours;
}

void csv_check_header(const char *option, const char *path, const char *header) {
  require_writable(option, path);
  if (csv_has_other_header(path, header)) {
    fail(STATUS_BAD_INPUT,
         "%s %s: expected a new file, or one whose first line is our comma-separated header "
         "(chapter,variant,...). Nothing was added to it.",
         option, path);
  }
}

void csv_text(FILE *row, const char *text) {
  if (*text && strchr("=+-@", *text)) { // a spreadsheet would take it for a formula
    fputc('\'', row);
  }
  for (; *text; ++text) {
    fputc(strchr(",\"\r\n", *text) ? ' ' : *text, row);
  }
  fputc(',', row);
}

void csv_append_rows(const char *path, const char *header, RowWriter write_rows, const void *what) {
  fflush(stdout); // the path may be /dev/stdout
  // The lock lets several programs share a file; it lasts until the file is closed.
  const int file = open(path, O_RDWR | O_APPEND | O_CREAT, 0666);
  struct stat before;
  char *text = NULL;
  size_t length = 0;
  FILE *row = open_memstream(&text, &length);
  if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &before) != 0 || !row) {
    fail(STATUS_FAILED, "cannot append to %s: %s", path, strerror(errno));
  }

  char last = '\n';
  if (before.st_size == 0) {
    fprintf(row, "%s\n", header);
  } else if (pread(file, &last, 1, before.st_size - 1) == 1 && last != '\n') {
    fputc('\n', row);
  }
  write_rows(row, what);
  const bool whole = fclose(row) == 0;

  errno = ENOSPC; // what a short write means
  if (!whole || write(file, text, length) != (ssize_t)length) {
    const char *cause = strerror(errno);
    const bool restored = ftruncate(file, before.st_size) == 0;
    fail(STATUS_FAILED, "cannot append to %s: %s%s", path, cause,
         restored ? "; it is unchanged" : "");
  }
  free(text);
  if (close(file) != 0) {
    fail(STATUS_FAILED, "cannot append to %s: %s", path, strerror(errno));
  }
}
