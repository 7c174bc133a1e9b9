#include "common/lab/tool/pick.h"

#include "common/lab/tool/starter.h"

#include "common/lab/tool/workbench.h"

#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_ARCHIVE = 2, MOST_ENTRIES = 10000, MOST_UNPACKED_MIB = 256 };

// How likely a file is to be the student's work.
typedef enum { UNLIKELY, UNTOUCHED, ANY_KERNEL, NAMES_THE_LAB } Rank;

typedef struct {
  const char *stem, *starter;
  Rank rank;
  Pick best;
  const char *rivals;    // the names of the same rank, if any of them differs
  const char *unopened;  // an archive that could not be read to its end
  int64_t entries, size; // that the archives have claimed so far
} Search;

static const char *base_name(const char *path) {
  const char *base = path;
  for (; *path; ++path) {
    base = *path == '/' || *path == '\\' ? path + 1 : base;
  }
  return base;
}

// A site puts words before a file's name, and a browser or an editor may put some after it.
static Rank rank_of(const Search *search, const char *path) {
  const char *base = base_name(path);
  if (*base == '.' || !(ends_with(base, ".cu") || ends_with(base, ".cu.txt"))) {
    return UNLIKELY;
  }
  if (strcasestr(base, search->stem)) {
    return NAMES_THE_LAB;
  }
  const bool is_other_lab = fnmatch("*lab[0-9][0-9]*", base, FNM_CASEFOLD) == 0;
  return is_other_lab || strstr(path, "chapters/") || strstr(path, "common/") ? UNLIKELY
                                                                              : ANY_KERNEL;
}

static bool is_archive(const char *path) {
  return *base_name(path) != '.' && (ends_with(path, ".zip") || ends_with(path, ".tar") ||
                                     ends_with(path, ".gz") || ends_with(path, ".tgz"));
}

static size_t limit_for(const char *path) {
  return is_archive(path) ? (size_t)ARCHIVE_MIB << 20 : (size_t)SOURCE_KIB << 10;
}

static bool is_wanted(const Search *search, const char *path) {
  return is_archive(path) || rank_of(search, path) >= (search->rank ? search->rank : UNTOUCHED);
}

static void consider(Search *search, const char *path, Bytes contents) {
  const Bytes best = search->best.source;
  const bool untouched = contents.data && is_untouched(contents.data, search->starter);
  const Rank rank = untouched ? UNTOUCHED : rank_of(search, path);
  if (rank > search->rank) {
    search->rank = rank;
    search->best = (Pick){printable(path), .source = contents};
    search->rivals = NULL;
    return;
  }
  const bool differs =
      contents.size != best.size ||
      (best.data && contents.data && memcmp(contents.data, best.data, best.size) != 0);
  if (rank == search->rank && !untouched && differs) {
    search->rivals =
        text("%.2000s\n%s", search->rivals ? search->rivals : search->best.name, printable(path));
  }
  free(contents.data);
}

// Its data is NULL if it is over the limit, or broken.
static Bytes read_entry(struct archive *archive, size_t limit) {
  char *data = allocate(limit + 2);
  const la_ssize_t size = archive_read_data(archive, data, limit + 1);
  if (size < 0 || (size_t)size > limit) {
    free(data);
    return (Bytes){0};
  }
  return (Bytes){data, (size_t)size};
}

// NOLINTBEGIN(misc-no-recursion): as deep as DEEPEST_ARCHIVE
static void look_at(Search *search, const char *path, Bytes contents, int32_t depth);

static bool look_inside(Search *search, const char *path, Bytes contents, int32_t depth) {
  struct archive *archive = archive_read_new();
  archive_read_support_format_zip(archive);
  archive_read_support_format_tar(archive);
  archive_read_support_filter_gzip(archive);
  int status = archive_read_open_memory(archive, contents.data, contents.size);
  struct archive_entry *entry = NULL;
  while (status >= ARCHIVE_WARN && ++search->entries <= MOST_ENTRIES &&
         (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF &&
         status >= ARCHIVE_WARN) {
    const int64_t most = (int64_t)MOST_UNPACKED_MIB << 20;
    if (archive_entry_size(entry) < 0 || archive_entry_size(entry) > most - search->size) {
      break;
    }
    search->size += archive_entry_size(entry);
    const char *name = archive_entry_pathname(entry);
    const char *inner = text("%s/%.500s", path, name ? name : "");
    if (archive_entry_filetype(entry) == AE_IFREG && is_wanted(search, inner)) {
      const Bytes found = read_entry(archive, limit_for(inner));
      search->size += (int64_t)(found.data ? found.size : limit_for(inner)); // it may have lied
      look_at(search, inner, found, depth + 1);
    }
  }
  archive_read_free(archive);
  return status == ARCHIVE_EOF;
}

static void look_at(Search *search, const char *path, Bytes contents, int32_t depth) {
  if (!is_archive(path)) {
    consider(search, path, contents);
    return;
  }
  if (!contents.data || depth == DEEPEST_ARCHIVE || !look_inside(search, path, contents, depth)) {
    search->unopened = printable(path);
  }
  free(contents.data);
}
// NOLINTEND(misc-no-recursion)

Pick pick_file(const Lab *lab, const Words *files, const char *folder) {
  Search search = {lab_stem(lab), .starter = read_starter(lab).data};
  const char *names = "";
  for (size_t i = 0; i < files->count; ++i) {
    const char *path = files->at[i] + strlen(folder) + 1;
    names = text("%.2000s\n%s", names, printable(path));
    if (is_wanted(&search, path)) {
      look_at(&search, path, try_to_read(files->at[i], limit_for(path)), 0);
    }
  }
  const char *pack = text("Hand in just what \"build/lab pack %.2s\" makes.", lab->chapter);
  if (search.rivals) {
    return (Pick){"", .trouble = "several files",
                  text("These files differ, and any might be the one to grade:\n%s\n%s",
                       search.rivals, pack)};
  }
  if (search.rank == UNLIKELY && search.unopened) {
    return (Pick){search.unopened, .trouble = "unreadable",
                  text("%s is broken, or is over %d MiB. %s", search.unopened, ARCHIVE_MIB, pack)};
  }
  if (search.rank == UNLIKELY) {
    return (Pick){"", .trouble = "no file",
                  text("There is no %s.cu in what was handed in:%s\n%s", search.stem, names, pack)};
  }
  if (!search.best.source.data) {
    return (Pick){search.best.name, .trouble = "unreadable",
                  text("%s is broken, or is over %d KiB. %s", search.best.name, SOURCE_KIB, pack)};
  }
  if (!is_plain_text(search.best.source)) {
    return (Pick){search.best.name, .trouble = "unreadable",
                  text("%s is not plain text. Save it as UTF-8. %s", search.best.name, pack)};
  }
  return search.best;
}
