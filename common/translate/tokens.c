#include "common/translate/tokens.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *start; // in the source
  const char *text, *file, *pragma;
  const char *before, *instead, *after;
  int line, partner;
} Token;

static const char *source;
static Token *tokens;
static size_t count, room;

static bool is_word_character(char character) {
  return isalnum((uint8_t)character) || character == '_' || character == '$' || character & 0x80;
}

static const char *past_quoted(const char *at) {
  const char quote = *at++;
  while (*at && *at != quote && *at != '\n') {
    at += *at == '\\' && at[1] ? 2 : 1;
  }
  return at + (*at == quote);
}

static const char *past_raw_string(const char *quote) {
  const char *ending = text(")%.*s\"", (int)strcspn(quote + 1, "("), quote + 1);
  const char *end = strstr(quote, ending);
  return end ? end + strlen(ending) : quote + 1;
}

static const char *past_token(const char *at) {
  if (*at == '"' || *at == '\'') {
    return past_quoted(at);
  }
  if (!is_word_character(*at)) {
    return at + (strncmp(at, "::", 2) == 0 || strncmp(at, "->", 2) == 0 ? 2 : 1);
  }
  const bool is_number = isdigit((uint8_t)*at);
  while (is_word_character(*at) || (is_number && *at == '\'')) {
    ++at;
  }
  return *at != '"' ? at : at[-1] == 'R' ? past_raw_string(at) : past_quoted(at);
}

// Gives the end of a line that begins with #. If that is `# 12 "file"`, it moves the place.
static const char *past_directive(const char *at, Token *place) {
  char *end = NULL;
  const long line = strtol(at + 1, &end, 10);
  if (end[0] == ' ' && end[1] == '"') {
    place->line = (int)line - 1;
    place->file = text("%.*s", (int)(past_quoted(end + 1) - end - 3), end + 2);
  } else if (begins_with(at, "#pragma")) {
    place->pragma = text("%.*s", (int)strcspn(at, "\n"), at);
  }
  return at + strcspn(at, "\n");
}

// Until it is closed, a bracket's partner is the one that it lies within.
static void pair_brackets(void) {
  int open = -1;
  for (int at = 0; at < token_count(); ++at) {
    tokens[at].partner = at;
    if (is_any(at, "( [ {")) {
      tokens[at].partner = open;
      open = at;
    } else if (is_any(at, ") ] }") && open >= 0) {
      const int outer = tokens[open].partner;
      tokens[open].partner = at;
      tokens[at].partner = open;
      open = outer;
    }
  }
  while (open >= 0) { // the compiler will complain
    const int outer = tokens[open].partner;
    tokens[open].partner = open;
    open = outer;
  }
}

void read_tokens(const char *whole) {
  Token next = {.file = "", .pragma = "", .line = 1, .before = "", .after = ""};
  source = whole;
  for (const char *at = source, *end = NULL; *at; at = end) {
    if (*at == '#' && (at == source || at[-1] == '\n')) {
      end = past_directive(at, &next);
    } else if (isspace((uint8_t)*at)) {
      end = at + 1;
    } else {
      end = past_token(at);
      next.start = at;
      next.instead = next.text = memcpy(allocate((size_t)(end - at) + 1), at, (size_t)(end - at));
      tokens = with_room(tokens, count, &room, sizeof *tokens);
      tokens[count++] = next;
      next.pragma = "";
    }
    for (; at < end; ++at) {
      next.line += *at == '\n';
    }
  }
  pair_brackets();
}

void write_tokens(FILE *stream) {
  const char *written = source;
  for (const Token *one = tokens; one < tokens + count; ++one) {
    fwrite(written, 1, (size_t)(one->start - written), stream);
    fputs(one->before, stream);
    fputs(one->instead, stream);
    fputs(one->after, stream);
    written = one->start + strlen(one->text);
  }
  fputs(written, stream);
}

int token_count(void) {
  return (int)count;
}

static bool exists(int at) {
  return at >= 0 && at < token_count();
}

const char *token(int at) {
  return exists(at) ? tokens[at].text : "";
}

const char *file_of(int at) {
  return tokens[at].file;
}

int line_of(int at) {
  return tokens[at].line;
}

const char *pragma_before(int at) {
  return tokens[at].pragma;
}

bool is(int at, const char *text) {
  return strcmp(token(at), text) == 0;
}

bool is_any(int at, const char *texts) {
  const char *text = token(at);
  const size_t length = strlen(text);
  for (const char *found = texts; length > 0 && (found = strstr(found, text)); ++found) {
    if ((found == texts || found[-1] == ' ') && (found[length] == ' ' || !found[length])) {
      return true;
    }
  }
  return false;
}

bool is_word(int at) {
  return is_word_character(*token(at)) && !isdigit((uint8_t)*token(at)) && !strchr(token(at), '"');
}

int partner(int at) {
  return exists(at) ? tokens[at].partner : at;
}

int after(int at) {
  return (partner(at) > at ? partner(at) : at) + 1;
}

int after_template_arguments(int at) {
  if (!is(at, "<") || is_any(at + 1, "< =")) {
    return 0;
  }
  for (int depth = 0; exists(at) && !is_any(at, "; { } ) ]"); at = after(at)) {
    if (is(at, "<") && is(at + 1, "<")) { // a shift
      ++at;
    } else if ((depth += is(at, "<") - is(at, ">")) == 0) {
      return at + 1;
    }
  }
  return 0;
}

char *spelling(int begin, int end) {
  Bytes line;
  FILE *stream = open_bytes(&line);
  for (int at = begin; at < end; ++at) {
    const bool is_spaced = tokens[at].start[strlen(tokens[at].text)] <= ' ';
    fprintf(stream, "%s%s", tokens[at].instead, is_spaced || at + 1 == end ? " " : "");
  }
  fclose(stream);
  return line.data;
}

bool is_changed(int at) {
  return tokens[at].instead != tokens[at].text;
}

void replace(int at, const char *text) {
  tokens[at].instead = text;
}

void remove_tokens(int begin, int end) {
  for (int at = begin; at < end; ++at) {
    replace(at, " ");
  }
}

void insert_before(int at, const char *more) {
  tokens[at].before = text("%s%s", tokens[at].before, more);
}

void insert_after(int at, const char *more) {
  tokens[at].after = text("%s%s", tokens[at].after, more);
}

void refuse(int at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s:%d: error: ", tokens[at].file, tokens[at].line);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(STATUS_FAILED);
}
