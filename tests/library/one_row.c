// A chapter's program for one row of the kernel table. Define KERNEL_NAME, as for the row itself.
#include "chapters/14_split_k/planned.h"
#include "common/harness/chapter.h"

extern const KernelInstance KERNEL_NAME;

int main(int argc, char **argv) {
  KernelInstance instance = KERNEL_NAME;
  instance.unaligned_rows = false; // so that it is offered for aligned rows too
  const KernelTable table = {&(const KernelRow){&instance, SM_75, SM_90A, {1, 1, 1, 1}}, 1};
  const Kernel kernel = {.row_alignment = 16,
                         .has_epilogue = !KERNEL_NAME.unaligned_rows,
                         .planner = PLANNER(&table, BAN_SPLIT, false, SM_90A),
                         .in_type = instance.form.type};
  return run_chapter(&(Chapter){"one_row", {{"default", &kernel, instance.family}}}, argc, argv);
}
