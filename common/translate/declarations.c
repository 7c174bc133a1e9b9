#include "common/translate/declarations.h"

#define QUALIFIERS                                                                                 \
  "const volatile restrict __restrict __restrict__ static extern constexpr register inline "       \
  "typename " SPACE_WORDS
#define TYPE_WORDS "unsigned signed char short int long float double bool _Bool void __int128 auto"
#define OTHER_STATEMENTS                                                                           \
  "return goto break continue delete throw using typedef template namespace new sizeof not asm "   \
  "__asm__ static_assert _Static_assert __extension__"

static int past_qualifiers(int at) {
  while (is_any(at, QUALIFIERS " " ATTRIBUTE_WORDS) || *token(at) == '"') {
    at = is_any(at, ATTRIBUTE_WORDS) ? after(at + 1) : at + 1;
  }
  return at;
}

// Such as `wmma::fragment<…>::type`.
static int past_type_name(int at) {
  at += is(at, "::");
  while (is_word(at)) {
    const int past_arguments = after_template_arguments(at + 1);
    at = past_arguments ? past_arguments : at + 1;
    if (!is(at, "::")) {
      break;
    }
    at += is(at + 1, "template") ? 2 : 1;
  }
  return at;
}

static int past_type(int at) {
  if (is_any(at, TYPEOF_WORDS)) {
    return after(at + 1);
  }
  if (is_any(at, "struct union enum class")) {
    at = past_type_name(past_qualifiers(at + 1));
    return is(at, "{") ? after(at) : at;
  }
  if (!is_any(at, TYPE_WORDS)) {
    return past_type_name(at);
  }
  while (is_any(at, TYPE_WORDS)) {
    at = past_qualifiers(at + 1);
  }
  return at;
}

// Gives the token after a declarator, or 0 if there is none here or its end is not clear.
static int read_declarator(int at, Declaration *declaration) {
  const bool is_wrapped = is(at, "(") && is(at + 1, "*") && is_any(after(at), "( [");
  const int wrapper = at;
  for (at += is_wrapped; is(at, "*");) {
    at = past_qualifiers(at + 1);
  }
  if (!is_word(at) || declaration->count == MAX_DECLARATORS) {
    return 0;
  }
  Declarator found = {.name = at};
  for (++at; is(at, "["); at = after(at)) {
    ++found.dimensions;
  }
  at = past_qualifiers(is_wrapped ? after(after(wrapper)) : at);
  found.has_value = is_any(at, "= ( {");
  if (!found.has_value && !is_any(at, ", ;")) {
    return 0;
  }
  // `f(*p)[i];` has this shape too, so such a one is only ever taken to have a value.
  found.has_value |= is_wrapped;
  declaration->at[declaration->count++] = found;
  while (at < declaration->semicolon && !is_any(at, ", <")) { // a comma after < may be a template's
    at = after(at);
  }
  return at;
}

Declaration read_declaration(int begin) {
  Declaration declaration = {begin, .semicolon = begin};
  while (declaration.semicolon < token_count() && !is_any(declaration.semicolon, "; }")) {
    declaration.semicolon = after(declaration.semicolon);
  }
  const int type = past_qualifiers(begin);
  declaration.first_declarator = past_qualifiers(past_type(type));
  if (is(declaration.semicolon, ";") && !is_any(type, OTHER_STATEMENTS) && past_type(type) > type) {
    for (int at = declaration.first_declarator; is(at = read_declarator(at, &declaration), ",");) {
      ++at;
    }
  }
  return declaration;
}

int find_qualifier(const Declaration *declaration, const char *words) {
  for (int at = declaration->begin; at < declaration->first_declarator; at = after(at)) {
    if (is_any(at, words)) {
      return at;
    }
  }
  return 0;
}
