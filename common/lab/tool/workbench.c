#include "common/lab/tool/workbench.h"

#include <sys/stat.h>

static Words headers_for(const Lab *lab) {
  const Words all = public_files(lab);
  Words headers = {0};
  for (size_t i = 0; i < all.count; ++i) {
    if (ends_with(all.at[i], ".h")) {
      add_words(&headers, all.at[i], NULL);
    }
  }
  return headers;
}

// The scratch folder is private, so what is in it may be open to the user that the compiler runs
// as.
static void lay(const Workbench *bench, const char *name, Bytes contents) {
  const mode_t usual = umask(022);
  create_file(text("%s/%s", bench->folder, name), contents);
  umask(usual);
}

Workbench open_workbench(const Lab *lab, Bytes source, bool sandboxed) {
  const Workbench bench = {lab, scratch_folder(), sandboxed};
  const Words headers = headers_for(lab);
  for (size_t i = 0; i < headers.count; ++i) {
    lay(&bench, headers.at[i], read_file(course_path(headers.at[i])));
  }
  lay(&bench, text("%s.cu", lab_stem(lab)), source);
  return bench;
}

Ending build_part(const Workbench *bench, PartName part, Backend backend) {
  static const char *const switches[PART_COUNT] = {"PART_WARM_UP", "PART_BUG", "PART_TASK"};
  const Toolchain tools = toolchain_for(backend, bench->lab->needs);
  const char *runner = text("runner-%d.o", (int)backend);
  lay(bench, runner, read_file(tools.runner));
  const char *command = text("%s %s -D%s -c %s.cu -o part.o && %s part.o %s %s -o program",
                             tools.compiler, tools.compile, switches[part], lab_stem(bench->lab),
                             tools.link, runner, tools.libraries);
  return run_job(&(Job){bench->folder, command, backend, .sandboxed = bench->sandboxed});
}

uint64_t hash_course(const Lab *lab) {
  uint64_t hash = hash_bytes(1, read_file(tool_path()));
  hash = hash_bytes(hash, read_file(toolchain_for(ON_INSPECTOR, lab->needs).runner));
  const Words headers = headers_for(lab);
  for (size_t i = 0; i < headers.count; ++i) {
    hash = hash_bytes(hash, read_file(course_path(headers.at[i])));
  }
  return hash;
}
