// What the inspector needs to know of the source, and could not tell from running it.
#include "common/translate/tokens.h"
#include "common/translate/translate.h"

#include <ctype.h>
#include <string.h>

enum { ACCESSOR_STATEMENTS = 4 };

static bool occurs_before(int end, const char *word, size_t length) {
  for (int at = end; at-- > 0;) {
    if (strncmp(token(at), word, length) == 0 && !token(at)[length]) {
      return true;
    }
  }
  return false;
}

// The pragma's argument. Macros are gone by now, but stay in a pragma: one counts as no argument.
static const char *factor_of(int loop, const char *argument) {
  static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  for (const char *at = argument; *at;) {
    const size_t length = strspn(at, word);
    if (length > 0 && !isdigit((uint8_t)*at) && !occurs_before(loop, at, length)) {
      return "0";
    }
    at += length > 0 ? length : 1;
  }
  return strpbrk(argument, word) ? text("(int)(%s)", argument) : "0";
}

// Gives the ) of a `for` with three clauses, or else 0.
static int end_of_clauses(int loop) {
  int semicolons = 0;
  for (int at = loop + 2; at < partner(loop + 1); at = after(at)) {
    semicolons += is(at, ";");
  }
  return semicolons == 2 ? partner(loop + 1) : 0;
}

void mark_unrolled_loops(int brace) {
  static const char pragma[] = "#pragma unroll";
  for (int loop = brace; loop < partner(brace); ++loop) {
    if (!is_any(loop, "for while") || !begins_with(pragma_before(loop), pragma)) {
      continue;
    }
    const char *mark =
        text(is_cpp ? "(__builtin_is_constant_evaluated() ? (void)0 : ::sim_unroll(%s))"
                    : "sim_unroll(%s)",
             factor_of(loop, pragma_before(loop) + strlen(pragma)));
    const int close = end_of_clauses(loop);
    if (close) {
      insert_before(close, text("%s%s", is(close - 1, ";") ? "" : ", ", mark));
    } else if (is(after(loop + 1), "{")) {
      insert_after(after(loop + 1), text(" %s;", mark));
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
