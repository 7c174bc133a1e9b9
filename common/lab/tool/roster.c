// Moodle:  Ana Núñez_4711_assignsubmission_file_/lab05.zip, or ..._file_lab05.zip with no folder
// Canvas:  nunezana_LATE_4711_90210_lab05-1.zip, or nunezana_4711_text.html
// Anything else in the folder is a student too, named after itself.
#include "common/lab/tool/roster.h"

#include <errno.h>
#include <inttypes.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_GROUP = 1, ID_GROUP = 3, GROUPS, LONGEST_KEY = 100 };

static const char *const patterns[] = {
    "^((.)*)_([0-9]+)_assignsubmission_[a-z]+",
    "^(([^_]|_[^0-9])+)_([0-9]+)_([0-9]+_|text\\.html$|link\\.html$)",
};

static char *group_of(const char *string, regmatch_t group) {
  return text("%.*s", (int)(group.rm_eo - group.rm_so), string + group.rm_so);
}

static bool is_exported(const char *entry, Student *student) {
  bool found = false;
  for (size_t i = 0; !found && i < sizeof patterns / sizeof *patterns; ++i) {
    regex_t pattern;
    regmatch_t groups[GROUPS];
    if (regcomp(&pattern, patterns[i], REG_EXTENDED) != 0) {
      fail(STATUS_FAILED, "cannot compile the pattern %s", patterns[i]);
    }
    found = regexec(&pattern, entry, GROUPS, groups, 0) == 0;
    regfree(&pattern);
    if (found) {
      char *name = group_of(entry, groups[NAME_GROUP]);
      const bool late = ends_with(name, "_late");
      name[strlen(name) - (late ? strlen("_late") : 0)] = '\0';
      *student = (Student){name, group_of(entry, groups[ID_GROUP]), .late = late};
    }
  }
  return found;
}

// Readable, safe in any shell or file system, and cut between characters.
static char *plain_name(const char *name) {
  char *plain = text("%s", name);
  size_t end = 0;
  for (; plain[end] && (end < LONGEST_KEY || ((uint8_t)plain[end] & 0xC0) == 0x80); ++end) {
    const char lower = (char)(plain[end] | 0x20);
    const bool kept = (uint8_t)plain[end] >= 0x80 || (lower >= 'a' && lower <= 'z') ||
                      (plain[end] >= '0' && plain[end] <= '9');
    plain[end] = (char)(kept ? plain[end] : '_');
  }
  plain[end] = '\0';
  return plain;
}

static Student student_for(const char *entry, bool is_file) {
  Student student = {printable(entry), .id = ""};
  const bool exported = is_exported(student.name, &student);
  const char *dot = strrchr(student.name, '.');
  if (!exported && is_file && dot) {
    student.name = text("%.*s", (int)(dot - student.name), student.name);
  }
  // Two of the rest may have the same plain name, but never the same entry.
  student.key = text("%s_%s", plain_name(student.name),
                     exported ? text("%.20s", student.id)
                              : text("%08" PRIx64, hash_text(1, entry) >> 8 & 0xFFFFFFFF));
  return student;
}

static Words entries_of(const char *folder, const char *ignored) {
  const Words names = list_folder(folder);
  Words entries = {0};
  for (size_t i = 0; i < names.count; ++i) {
    if (strcmp(names.at[i], "__MACOSX") != 0 &&
        strcmp(text("%s/%s", folder, names.at[i]), ignored) != 0) {
      add_words(&entries, names.at[i], NULL);
    }
  }
  return entries;
}

// Unzipping an export may put one more folder around it.
static bool is_wrapper(const char *folder, const char *entry) {
  Student unused;
  const char *path = text("%s/%s", folder, entry);
  if (!is_folder(path) || is_exported(printable(entry), &unused)) {
    return false;
  }
  const Words inside = entries_of(path, "");
  return inside.count > 0 && is_exported(printable(inside.at[0]), &unused);
}

static void enrol(Roster *roster, const char *entry) {
  const char *path = text("%s/%s", roster->folder, entry);
  const Student found = student_for(entry, !is_folder(path));
  size_t i = 0;
  while (i < roster->count && strcmp(roster->at[i].key, found.key) != 0) {
    ++i;
  }
  if (i == roster->count) {
    roster->at = with_room(roster->at, roster->count++, &roster->room, sizeof *roster->at);
    roster->at[i] = found;
  }
  roster->at[i].late |= found.late;
  add_files(&roster->at[i].files, path);
}

Roster read_roster(const char *folder, const char *ignored) {
  Roster roster = {.folder = realpath(folder, NULL)};
  if (!roster.folder || !is_folder(folder)) {
    fail(STATUS_BAD_INPUT, "%s: %s", folder,
         roster.folder ? "that is not a folder; unzip an export first" : strerror(errno));
  }
  Words entries = entries_of(roster.folder, ignored);
  if (entries.count == 1 && is_wrapper(roster.folder, entries.at[0])) {
    roster.folder = text("%s/%s", roster.folder, entries.at[0]);
    entries = entries_of(roster.folder, ignored);
  }
  for (size_t i = 0; i < entries.count; ++i) {
    if (is_wrapper(roster.folder, entries.at[i])) {
      printf("%s is taken for one student. If it is a whole export, name it instead.\n",
             printable(entries.at[i]));
    }
    enrol(&roster, entries.at[i]);
  }
  if (roster.count == 0) {
    fail(STATUS_BAD_INPUT, "there are no submissions in %s", folder);
  }
  return roster;
}
