#include "common/lab/tool/archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <time.h>

static void require(const Zip *zip, bool success) {
  if (!success) {
    fail(STATUS_FAILED, "cannot make the archive: %s", archive_error_string(zip->archive));
  }
}

void zip_open(Zip *zip) {
  zip->archive = archive_write_new();
  zip->stream = open_bytes(&zip->bytes);
  require(zip, archive_write_set_format_zip(zip->archive) == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(zip->archive, 1) == ARCHIVE_OK &&
                   archive_write_open_FILE(zip->archive, zip->stream) == ARCHIVE_OK);
}

void zip_add(Zip *zip, const char *name, Bytes contents, mode_t mode) {
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, AE_IFREG | mode);
  archive_entry_set_size(entry, (int64_t)contents.size);
  // Two days ago, so that in no time zone will make find a file from the future.
  archive_entry_set_mtime(entry, time(NULL) - (time_t)48 * 3600, 0);
  require(zip, archive_write_header(zip->archive, entry) == ARCHIVE_OK &&
                   archive_write_data(zip->archive, contents.data, contents.size) ==
                       (ssize_t)contents.size);
  archive_entry_free(entry);
}

void zip_save(Zip *zip, const char *path, mode_t mode) {
  if (!ends_with(path, ".zip")) { // which also keeps it from replacing somebody's work
    fail(STATUS_BAD_INPUT, "--out %s: the name must end in .zip", path);
  }
  require(zip, archive_write_close(zip->archive) == ARCHIVE_OK && fclose(zip->stream) == 0);
  archive_write_free(zip->archive);
  replace_file(path, zip->bytes, mode);
}
