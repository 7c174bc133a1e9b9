/** @file
 * A preprocessed file as tokens, and changes to them that leave every line where it was.
 *
 * A token is known by its number. One past either end is an empty token, so a scan may look around.
 */
#pragma once

#include "common/text.h"

/** Splits the file. Its text must last. */
void read_tokens(const char *whole);

/** Writes it out again, with its changes. */
void write_tokens(FILE *stream);

/** How many tokens there are. */
int token_count(void);

/** A token's text. `<` and `>` always stand alone. */
const char *token(int at);

/** The file that it comes from, ... */
const char *file_of(int at);

/** ... and its line there. */
int line_of(int at);

/** The `#pragma` line just before it, or "". */
const char *pragma_before(int at);

/** Whether it is this text, ... */
bool is(int at, const char *text);

/** ... or one of these, which have spaces between them. */
bool is_any(int at, const char *texts);

/** Whether it is a name or a keyword. */
bool is_word(int at);

/** The token after this one; or after its partner, if it opens a bracket. */
int after(int at);

/** The bracket that matches this one. */
int partner(int at);

/** The token after the template arguments that open here, or 0 if these are none. */
int after_template_arguments(int at);

/** The tokens from `begin` up to `end`, as replace() has left them, on one line. */
char *spelling(int begin, int end);

/** Whether replace() or remove_tokens() has dealt with a token. */
bool is_changed(int at);

/** Changes a token, ... */
void replace(int at, const char *text);

/** ... or removes those from `begin` up to `end`, ... */
void remove_tokens(int begin, int end);

/** ... or adds to one. */
void insert_before(int at, const char *more);

/** See insert_before(). */
void insert_after(int at, const char *more);

/** Prints an error at a token's line, and exits 1, as a compiler does. */
PRINTF_LIKE(2) __attribute__((noreturn)) void refuse(int at, const char *format, ...);
