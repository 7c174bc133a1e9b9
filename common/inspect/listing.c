#include "common/inspect/listing.h"

#include "common/viewer/page.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FOLDERS = 2, LONGEST_LINE = 400 };

static const char *folders[MAX_FOLDERS];
static int32_t folder_count;

void add_source_folder(const char *folder) {
  assert(folder_count < MAX_FOLDERS);
  folders[folder_count++] = folder;
}

static FILE *open_source(const char *file) {
  FILE *source = *file == '/' ? fopen(file, "r") : NULL;
  for (int32_t i = 0; !source && i < folder_count; ++i) {
    char *path = text("%s/%s", folders[i], file);
    source = fopen(path, "r");
    free(path);
  }
  return source;
}

static bool is_newer_than_program(FILE *source) {
  struct stat own;
  struct stat program;
  return fstat(fileno(source), &own) == 0 && stat("/proc/self/exe", &program) == 0 &&
         own.st_mtime > program.st_mtime;
}

static bool is_near(const Line *lines, size_t count, int32_t number, int32_t reach) {
  for (size_t i = 0; i < count; ++i) {
    if (abs(lines[i].number - number) <= reach && strcmp(lines[i].file, lines->file) == 0) {
      return true;
    }
  }
  return false;
}

// The file of the first of these lines.
static void print_listing(FILE *json, const Line *lines, size_t count, int32_t reach) {
  FILE *source = open_source(lines->file);
  fputs("{\"file\":", json);
  print_json_text(json, lines->file, SIZE_MAX);
  fputs(",\"lines\":[", json);
  char *line = NULL;
  size_t room = 0;
  int32_t number = 0;
  int32_t shown = 0;
  while (source && getline(&line, &room, source) > 0) {
    if (is_near(lines, count, ++number, reach)) {
      line[strcspn(line, "\r\n")] = '\0';
      fprintf(json, "%s[%d,", shown++ > 0 ? "," : "", number);
      print_json_text(json, line, LONGEST_LINE);
      fputc(']', json);
    }
  }
  fprintf(json, "],\"length\":%d,\"stale\":%d}", number, source && is_newer_than_program(source));
  free(line);
  if (source) {
    fclose(source);
  }
}

void print_listings(FILE *json, const Line *lines, size_t count, int32_t reach) {
  fputc('[', json);
  for (size_t i = 0; i < count; ++i) {
    size_t first = 0;
    while (strcmp(lines[first].file, lines[i].file) != 0) {
      ++first;
    }
    if (first == i) {
      fputs(i > 0 ? "," : "", json);
      print_listing(json, &lines[i], count - i, reach);
    }
  }
  fputc(']', json);
}
