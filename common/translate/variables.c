#include "common/translate/variables.h"

#include "common/translate/translate.h"

// More than any variable needs, so that an overflow of one hits no other.
#define SPACED "__attribute__((aligned(65536))) "

// Removes CUDA's words, these other words, and these attributes. Gives the attributes.
static const char *strip(const Declaration *declaration, const char *words,
                         const char *attributes) {
  const char *removed = "";
  for (int at = declaration->begin, end = 0; at < declaration->first_declarator; at = end) {
    end = is_any(at, attributes) ? after(at + 1) : after(at);
    if (is_any(at, attributes)) {
      removed = text("%s%s", removed, spelling(at, end));
    }
    if (is_any(at, attributes) || is_any(at, SPACE_WORDS) || is_any(at, words)) {
      remove_tokens(at, end);
    }
  }
  return removed;
}

static const char *size_within(const Declarator *variable, int subscripts) {
  const char *size = text("sizeof %s", token(variable->name));
  for (int i = 0; i < subscripts; ++i) {
    size = text("%s[0]", size);
  }
  return size;
}

// `twin`, if any, declares the same names again, with no alignment but their own.
static const char *declare_calls(const Declaration *declaration, const char *space,
                                 const char *twin) {
  const char *addresses = "";
  const char *calls = "";
  for (int i = 0; i < declaration->count; ++i) {
    const Declarator *variable = &declaration->at[i];
    const char *name = token(variable->name);
    addresses = text("%s&%s, ", addresses, name);
    calls = text("%s sim_declare(%s, \"%s\", sim_starts[%d], sizeof %s, %s, %s, __alignof__(%s));",
                 calls, space, name, i, name,
                 variable->dimensions > 1 ? size_within(variable, variable->dimensions - 1) : "0",
                 size_within(variable, variable->dimensions), name);
  }
  return text("{ const volatile void *const sim_starts[] = {%s}; { %s%s } }", addresses, twin,
              calls);
}

// Each array becomes a pointer to its first element.
static void translate_dynamic(const Declaration *declaration, bool is_local) {
  strip(declaration, "extern", ATTRIBUTE_WORDS);
  insert_before(declaration->begin, "typedef ");
  for (int i = 0; i < declaration->count; ++i) {
    const char *name = token(declaration->at[i].name);
    const char *pointer = text("__typeof__(&(*(sim_array_%s *)0)[0])", name);
    replace(declaration->at[i].name, text("sim_array_%s", name));
    insert_after(declaration->semicolon, text(" %s%s const %s = (%s)sim_dynamic_shared;",
                                              is_local ? "" : "static ", pointer, name, pointer));
  }
}

static void translate_device_variables(const Declaration *declaration, bool is_local) {
  const bool is_shared = find_qualifier(declaration, "__shared__");
  const bool is_extern = find_qualifier(declaration, "extern");
  if (is_shared && is_extern) {
    translate_dynamic(declaration, is_local);
    return;
  }
  for (int at = declaration->first_declarator; is_cpp && is_shared && at < declaration->semicolon;
       at = after(at)) {
    if (is(at, "=")) {
      refuse(at, "a __shared__ variable cannot begin with a value. Have one thread set it, and "
                 "then call __syncthreads().");
    }
  }
  const char *space = is_shared                                     ? "SIM_SHARED"
                      : find_qualifier(declaration, "__constant__") ? "SIM_CONSTANT"
                      : find_qualifier(declaration, "__managed__")  ? "SIM_MANAGED"
                                                                    : "SIM_GLOBAL";
  // C++ wants alignas at the very front.
  const char *front = strip(declaration, is_shared ? "static" : "", "alignas _Alignas");
  const char *rest = spelling(declaration->begin, declaration->semicolon + 1);
  insert_before(declaration->begin, text("%s%s", front, is_shared ? "static " SPACED : ""));
  if (is_extern || find_qualifier(declaration, "constexpr")) {
    return;
  }
  const char *calls =
      declare_calls(declaration, space, is_shared ? text("%sstatic %s", front, rest) : "");
  insert_after(declaration->semicolon,
               is_local ? calls
                        : text(" static __attribute__((constructor)) void sim_declare_%d(void) %s",
                               declaration->begin, calls));
}

__attribute__((noreturn)) static void refuse_unreadable(int at) {
  refuse(at, "the simulator cannot read this declaration. Write it as a type and then a name, with "
             "a typedef if need be, and end it with a semicolon.");
}

int translate_global_variables(int word) {
  int begin = word;
  while (begin > 0 && !is_any(begin - 1, "; { }")) {
    --begin;
  }
  const Declaration declaration = read_declaration(begin);
  if (declaration.count == 0) {
    refuse_unreadable(word);
  }
  translate_device_variables(&declaration, false);
  return declaration.semicolon;
}

// One lane may set a variable and broadcast it, while the others pass theirs in unset.
static bool is_broadcast(int name, int block_end) {
  for (int at = name; at < block_end; ++at) {
    // In C, the macro has made `sim_shuffled = (value); sim_shuffle(SIM_FROM_LANE` of it.
    const int open = is_any(at, "__shfl_sync shfl") ? at + 1
                     : is(at, "SIM_FROM_LANE")      ? partner(at - 4)
                                                    : 0;
    for (int argument = open; open > 0 && argument < partner(open); ++argument) {
      if (is(argument, token(name))) {
        return true;
      }
    }
  }
  return false;
}

static void translate_unset(const Declaration *declaration, int block_end) {
  for (const Declarator *variable = declaration->at;
       variable < declaration->at + declaration->count; ++variable) {
    const char *name = token(variable->name);
    if (!variable->has_value) {
      insert_after(
          declaration->semicolon,
          text(" %s sim_unset(%s, (void *)&%s, sizeof %s);",
               is_cpp ? text("if constexpr (__is_trivially_constructible(decltype(%s)))", name)
                      : "",
               is_broadcast(variable->name, block_end) ? "0" : text("\"%s\"", name), name, name));
    }
  }
}

static bool has_statements(int brace) {
  for (int at = brace + 1; at < partner(brace); at = after(at)) {
    if (is_any(at, "; for while if")) {
      return true;
    }
  }
  return false;
}

// Gives the token after the statement's semicolon.
static int translate_simple_statement(int begin, int block_end) { // NOLINT(misc-no-recursion)
  const Declaration declaration = read_declaration(begin);
  const bool is_static = declaration.count > 0 && find_qualifier(&declaration, "static");
  if (declaration.count == 0 && find_qualifier(&declaration, "__shared__")) {
    refuse_unreadable(begin);
  } else if (find_qualifier(&declaration, SPACE_WORDS) ||
             (is_static && !find_qualifier(&declaration, "const constexpr"))) {
    translate_device_variables(&declaration, true);
  } else if (!find_qualifier(&declaration, "static extern register const constexpr")) {
    translate_unset(&declaration, block_end);
  }
  if (!is_any(begin, "typedef struct class union")) { // whose braces hold members, not lambdas
    for (int at = declaration.first_declarator; at < declaration.semicolon; ++at) {
      if (is(at, "{") && has_statements(at)) {
        translate_local_variables(at);
        at = after(at) - 1;
      }
    }
  }
  return declaration.semicolon + 1;
}

void translate_local_variables(int brace) { // NOLINT(misc-no-recursion)
  for (int at = brace + 1; at < partner(brace);) {
    if (is(at, "{")) {
      translate_local_variables(at);
      at = after(at);
    } else if (is_any(at, "if for while switch")) {
      at = after(at + (is(at + 1, "constexpr") ? 2 : 1));
    } else if (is_any(at, "else do :") || (is_word(at) && is(at + 1, ":"))) {
      ++at;
    } else if (is(at, "case")) {
      while (at < partner(brace) && !is(at, ":")) {
        at = after(at);
      }
    } else {
      at = translate_simple_statement(at, partner(brace));
    }
  }
}
