// `kernel<<<grid, block>>>(x)` becomes `(sim_configure(grid, block), kernel(x))`.
#include "common/translate/tokens.h"
#include "common/translate/translate.h"

// nvcc allows spaces between the three, which some editors put there.
static bool is_triple(int at, const char *angle) {
  return is(at, angle) && is(at + 1, angle) && is(at + 2, angle);
}

bool opens_launch(int at) {
  return is_triple(at, "<") && !is(at - 1, "operator");
}

static int before_template_arguments(int close) {
  for (int open = close - 1; open > 0 && !is_any(open, "; { }"); --open) {
    if (is_word(open - 1) && after_template_arguments(open) == close + 1) {
      return open - 1;
    }
  }
  return close;
}

static bool is_name(int at) {
  return is_word(at) && !is_any(at, "return else do if for while switch");
}

// The first token of the expression that names the kernel, given its last.
static int start_of_kernel(int at) {
  for (;;) {
    at = is(at, ">") ? before_template_arguments(at) : at;
    if (is_any(at, ") ]")) {
      at = partner(at);
      if (!is_name(at - 1) && !is_any(at - 1, "] >")) {
        return at;
      }
      --at;
    } else if (!is_any(at - 1, ":: . ->")) {
      return at;
    } else if (is_name(at - 2) || is(at - 2, ">") || !is(at - 1, "::")) {
      at -= 2;
    } else {
      return at - 1;
    }
  }
}

static void translate_launch(int open) {
  int close = open + 3;
  while (close < token_count() && !is(close, ";") &&
         !(is_triple(close, ">") && is(close + 3, "("))) {
    close = after(close);
  }
  if (!is(close, ">")) {
    refuse(open, "this <<< has no >>> with the kernel's arguments after it");
  }
  insert_before(start_of_kernel(open - 1),
                text("(::sim_configure(%s), ", spelling(open + 3, close)));
  remove_tokens(open, close + 3);
  insert_after(partner(close + 3), ")");
}

void translate_launches(void) {
  for (int at = 0; at < token_count(); ++at) {
    if (opens_launch(at)) {
      translate_launch(at);
      at += 2;
    } else if (is(at, "cudaLaunchKernel") && is(at + 2, "(") && is(partner(at + 2) - 2, "void")) {
      remove_tokens(at + 2, after(at + 2)); // the cast would lose the types of the parameters
    }
  }
}
