// Running the compiler, the program and gdb.
#pragma once

#include "common/text.h"

#include <sys/types.h>

// Adds the words of a string that has spaces between them.
void add_split(Words *words, const char *spaced);

// Adds another list's.
void add_all(Words *words, const Words *more);

// Starts a command. Its errors go to a file, if one is given. Exits 2 if there is no such program.
pid_t start_process(const Words *command, const char *errors);

// Waits for it, and gives its status as waitpid() does.
int await_process(pid_t process);

// Makes a folder, which is removed with all that is in it when this process ends.
const char *make_scratch_folder(void);
