/** @file
 * Telling the result to a person.
 */
#pragma once

#include "common/harness/answer.h"
#include "common/harness/chapter.h"
#include "common/harness/timing.h"

/** One verified, timed problem. */
typedef struct {
  const Chapter *chapter;
  const Variant *variant;
  const Device *device;
  const Problem *problem;
  Multiplier multiplier; ///< The best instruction that the kernel has on this GPU.
  double peak_tops;      ///< For that instruction; 0 on the simulator.
  Timing timing;
  Accuracy accuracy;     ///< For floats.
  bool on_whole_numbers; ///< Whether they were verified on those too.
  bool is_custom;        ///< A lab's own problem, which need not take M·N·K products.
} Result;

/** The steps of the epilogue beyond alpha and beta, as "bias+relu"; "" if there are none. */
const char *fused_steps(const Problem *problem);

/** The digits to print of alpha and beta: all of an int32_t, or those that a float really has. */
int factor_digits(const Spec *spec);

/** Prints the chapter, the variant and the device. */
void print_heading(const Chapter *chapter, const Variant *variant, const Device *device);

/** Prints the few lines that describe one result. */
void print_result(const Result *result);

/** Prints one result as a line of a table, under the table's heading if it is the first. */
void print_table_row(const Result *result, bool first);

/** Prints, to standard error, a space and then what a shell will read back as this word. */
void print_shell_word(const char *word);

/** Prints, to standard error, a command that a shell will read back as these words. */
void print_repeat_command(int count, const char *const *words);
