// What the inspector needs to know of the source, and could not tell from running it.
#include "common/translate/tokens.h"
#include "common/translate/translate.h"

#include <string.h>

enum { ACCESSOR_STATEMENTS = 4 };

static bool stays_rolled(int loop) {
  char count = '\0';
  char more = '\0';
  const int found = sscanf(pragma_before(loop), "#pragma unroll%*[ (]%c %c", &count, &more);
  return count == '1' && (found == 1 || more == ')');
}

void mark_rolled_loops(int brace) {
  const char *mark =
      is_cpp ? "(__builtin_is_constant_evaluated() ? (void)0 : ::sim_rolled())" : "sim_rolled()";
  for (int loop = brace; loop < partner(brace); ++loop) {
    if (!is(loop, "for") || !stays_rolled(loop)) {
      continue;
    }
    const int close = partner(loop + 1);
    int semicolons = 0;
    for (int at = loop + 2; at < close; at = after(at)) {
      semicolons += is(at, ";");
    }
    if (semicolons == 2) { // and not a loop over a range
      insert_before(close, text("%s%s", is(close - 1, ";") ? "" : ", ", mark));
    }
  }
}

// common/inspect/source.c reads these. They go last, since a template's statics can have no
// section.
void mark_accessor(int brace) {
  int statements = 0;
  for (int at = brace; at < partner(brace); ++at) {
    statements += is(at, ";");
    if (statements > ACCESSOR_STATEMENTS || is_any(at, "for while threadIdx __shared__")) {
      return;
    }
  }
  const char *folder_end = strrchr(file_of(brace), '/');
  insert_after(token_count() - 1,
               text(" static const char sim_accessor_%d[] "
                    "__attribute__((section(\"sim_accessors\"), used, aligned(1))) = \"%d %d %s\";",
                    brace, line_of(brace), line_of(partner(brace)),
                    folder_end ? folder_end + 1 : file_of(brace)));
}
