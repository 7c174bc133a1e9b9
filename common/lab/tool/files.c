#include "common/lab/tool/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST_FOLDER = 32 };

Bytes read_descriptor(int descriptor) {
  Bytes bytes;
  FILE *stream = open_bytes(&bytes);
  char block[1 << 16];
  ssize_t got = 0;
  for (off_t at = 0; (got = pread(descriptor, block, sizeof block, at)) > 0; at += got) {
    fwrite(block, 1, (size_t)got, stream);
  }
  if (got < 0 || fclose(stream) != 0) {
    fail(STATUS_FAILED, "a file broke off as it was being read: %s", strerror(errno));
  }
  return bytes;
}

Bytes try_to_read(const char *path, size_t limit) {
  struct stat facts;
  if (stat(path, &facts) != 0) {
    return (Bytes){0};
  }
  if (!S_ISREG(facts.st_mode) || (size_t)facts.st_size > limit) {
    errno = S_ISREG(facts.st_mode) ? EFBIG : S_ISDIR(facts.st_mode) ? EISDIR : EINVAL;
    return (Bytes){0};
  }
  const int descriptor = open(path, O_RDONLY);
  if (descriptor < 0) {
    return (Bytes){0};
  }
  const Bytes bytes = read_descriptor(descriptor);
  close(descriptor);
  return bytes;
}

Bytes read_file(const char *path) {
  const Bytes bytes = try_to_read(path, SIZE_MAX);
  if (!bytes.data) {
    fail(STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
  }
  return bytes;
}

bool exists(const char *path) {
  return access(path, F_OK) == 0;
}

bool is_folder(const char *path) {
  struct stat facts;
  return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

// Makes every folder that a slash follows.
static void make_parents(const char *path, mode_t mode) {
  for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    const char *folder = text("%.*s", (int)(slash - path), path);
    if (mkdir(folder, mode) != 0 && !is_folder(folder)) {
      fail(STATUS_BAD_INPUT, "cannot make the folder %s: %s", folder, strerror(errno));
    }
  }
}

void make_folders(const char *path, mode_t mode) {
  make_parents(text("%s/", path), mode);
}

// `path` is what the user calls the file. `where` may be a draft of it.
static bool write_new(const char *where, const char *path, Bytes contents, mode_t mode) {
  make_parents(where, 0777);
  const int descriptor = open(where, O_WRONLY | O_CREAT | O_EXCL, mode);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
  if (!file && errno == EEXIST) {
    return false;
  }
  if (!file) {
    fail(STATUS_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
  }
  if (fwrite(contents.data, 1, contents.size, file) != contents.size || fclose(file) != 0) {
    const int why = errno;
    unlink(where);
    fail(STATUS_FAILED, "cannot write %s: %s", path, strerror(why));
  }
  return true;
}

bool create_file(const char *path, Bytes contents) {
  return write_new(path, path, contents, 0666);
}

void replace_file(const char *path, Bytes contents, mode_t mode) {
  struct stat facts;
  if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
    fail(STATUS_BAD_INPUT, "cannot write %s: something other than a file is there", path);
  }
  const char *draft = NULL;
  int32_t attempt = 0;
  do {
    draft = text("%s/.%d.part", dirname(text("%s", path)), attempt++);
  } while (!write_new(draft, path, contents, mode));
  if (rename(draft, path) != 0) {
    fail(STATUS_FAILED, "cannot rename %s to %s: %s", draft, path, strerror(errno));
  }
}

void save_json(const char *path, const json_t *value, mode_t mode) {
  const char *dumped = json_dumps(value, JSON_INDENT(2));
  if (!dumped) {
    fail(STATUS_FAILED, "cannot make the JSON for %s", path);
  }
  replace_file(path, as_bytes(text("%s\n", dumped)), mode);
}

Words list_folder(const char *path) {
  struct dirent **entries = NULL;
  const int count = scandir(path, &entries, NULL, alphasort);
  if (count < 0) {
    fail(STATUS_BAD_INPUT, "cannot read the folder %s: %s", printable(path), strerror(errno));
  }
  Words names = {0};
  for (int i = 0; i < count; ++i) {
    if (entries[i]->d_name[0] != '.') {
      add_words(&names, entries[i]->d_name, NULL);
    }
  }
  return names;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_FOLDER
static void add_files_within(Words *files, const char *path, int32_t depth) {
  struct stat facts;
  if (lstat(path, &facts) != 0) {
    return;
  }
  if (S_ISREG(facts.st_mode)) {
    add_words(files, path, NULL);
  } else if (S_ISDIR(facts.st_mode) && depth > 0 && access(path, R_OK | X_OK) == 0) {
    const Words names = list_folder(path);
    for (size_t i = 0; i < names.count; ++i) {
      add_files_within(files, text("%s/%s", path, names.at[i]), depth - 1);
    }
  }
}

void add_files(Words *files, const char *path) {
  add_files_within(files, path, DEEPEST_FOLDER);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *where) {
  (void)facts, (void)kind, (void)where;
  remove(path);
  return 0;
}

// Waits until nobody holds the pipe's other end, so even SIGKILL leaves nothing behind.
__attribute__((noreturn)) static void remove_when_closed(const char *folder, int pipe_end) {
  setsid();
  signal(SIGTERM, SIG_IGN);
  dup2(pipe_end, STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  getchar();
  nftw(folder, remove_entry, DEEPEST_FOLDER, FTW_DEPTH | FTW_PHYS);
  _exit(0);
}

char *scratch_folder(void) {
  const char *parent = getenv("TMPDIR");
  char *pattern = text("%s/layergemm-XXXXXX", parent && *parent ? parent : "/tmp");
  char *folder = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
  int ends[2];
  const pid_t janitor = folder && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
  if (janitor < 0) {
    fail(STATUS_FAILED, "cannot make %s: %s", pattern, strerror(errno));
  }
  if (janitor == 0) {
    remove_when_closed(folder, ends[0]);
  }
  close(ends[0]);
  return folder;
}
