#include "common/viewer/page.h"

#include "common/writable.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { NAME_BYTES = 1000, MESSAGE_BYTES = 16 * 1024 };

// viewer.mk makes this file. It is all of a page but the data, which follows it.
__asm__(".pushsection .rodata\nviewer_html: .incbin \"" VIEWER_HTML "\"\n.byte 0\n.popsection");
extern const char viewer_html[] __attribute__((visibility("hidden")));

void print_json_text(FILE *json, const char *untrusted, size_t most_bytes) {
  size_t done = 0;
  fputc('"', json);
  for (; untrusted[done] && done < most_bytes; ++done) {
    const uint8_t byte = (uint8_t)untrusted[done];
    fprintf(json, byte < ' ' || strchr("\"\\<", byte) ? "\\u%04x" : "%c", byte);
  }
  fputs(untrusted[done] ? "…\"" : "\"", json);
}

void check_page_path(const char *path) {
  require_writable("--html", path);
  struct stat existing;
  if (stat(path, &existing) == 0 && existing.st_size > 0) {
    char line[128] = "";
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file) ||
        strncmp(line, viewer_html, strcspn(viewer_html, "\n")) != 0) {
      fail(STATUS_BAD_INPUT, "--html %s: that is not one of our pages, so it is left as it is",
           path);
    }
    fclose(file);
  }
}

static void print_map(FILE *json, const WrongMap *map) {
  fprintf(json, ",\"map\":{\"rows\":%d,\"cols\":%d,\"patchRows\":%d,\"patchCols\":%d,\"patches\":[",
          map->rows, map->cols, map->patch_rows, map->patch_cols);
  for (int32_t row = 0; row * map->patch_rows < map->rows; ++row) {
    fprintf(json, "%s\"%s\"", row > 0 ? "," : "", map->patches[row]);
  }
  fputs("]}", json);
}

// Two lines. Whatever the recording holds, it cannot end its element or its line.
static Bytes run_as_html(const PageRun *run) {
  Bytes html;
  FILE *stream = open_bytes(&html);
  fputs("<script type=\"application/json\" class=\"run\">{\"name\":", stream);
  print_json_text(stream, run->name, NAME_BYTES);
  fputs(",\"about\":", stream);
  print_json_text(stream, run->about, NAME_BYTES);
  fputs(",\"message\":", stream);
  print_json_text(stream, run->message ? run->message : "", MESSAGE_BYTES);
  if (run->map && run->map->rows > 0) {
    print_map(stream, run->map);
  }
  fputs("}</script>\n<script type=\"application/json\" class=\"recording\">", stream);
  for (size_t i = 0; i < run->recording.size; ++i) {
    const uint8_t byte = (uint8_t)run->recording.data[i];
    fputc(byte < ' ' || byte == '<' ? ' ' : byte, stream);
  }
  fputs("</script>\n", stream);
  fclose(stream);
  return html;
}

void save_page(const char *path, const char *title, const PageRun *runs, size_t count) {
  fflush(stdout); // the path may be /dev/stdout
  FILE *page = fopen(path, "w");
  if (!page) {
    fail(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
  }
  fputs(viewer_html, page);
  size_t room = PAGE_BYTES - strlen(viewer_html) - 8 * (size_t)NAME_BYTES;
  size_t left_out = 0;
  for (size_t i = 0; i < count; ++i) {
    const Bytes html = run_as_html(&runs[i]);
    if (html.size <= room) {
      room -= fwrite(html.data, 1, html.size, page);
    } else {
      ++left_out;
    }
    free(html.data);
  }
  fputs("<script type=\"application/json\" id=\"page\">{\"title\":", page);
  print_json_text(page, title, NAME_BYTES);
  fprintf(page, ",\"leftOut\":%zu}</script>\n", left_out);
  if (ferror(page) | (fclose(page) != 0)) {
    fail(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
  }
}
