// gcc has no hook for a multiplication, and only the compiler knows which `*` is of floats. So they
// are found in its output, which for the inspector is not optimized: the flags are never live
// there.
#include "common/text.h"
#include "common/translate/translate.h"

#include <string.h>

// On x86-64. Another processor's assembly has none of these, and its products go uncounted.
static bool multiplies(const char *line) {
  return begins_with(line, "\tmulss\t") || begins_with(line, "\tmulsd\t") ||
         begins_with(line, "\tcall\tfmaf@") || begins_with(line, "\tcall\tfma@");
}

void count_float_products(const char *assembly, FILE *counting) {
  const bool is_inspected = strstr(assembly, "__tsan_init");
  bool is_model = false; // an instruction's, whose products are counted by its name
  for (const char *line = assembly; *line;) {
    if (begins_with(line, "\t.section") || begins_with(line, "\t.text")) {
      is_model = begins_with(line, "\t.section\tsim_isa");
    }
    if (is_inspected && !is_model && multiplies(line)) {
      fputs("\tincq\t%fs:sim_float_products@tpoff\n", counting);
    }
    const char *end = line + strcspn(line, "\n");
    fprintf(counting, "%.*s\n", (int)(end - line), line);
    line = end + (*end == '\n');
  }
}
