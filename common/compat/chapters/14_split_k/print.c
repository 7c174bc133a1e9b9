// A plan, for the report.
#include "chapters/14_split_k/plan.h"

#include <stdio.h>

void print_plan(const Plan *plan, int32_t k) {
  static const char *const names[CHOICES] = {"few_rows",   "small_mma",  "chapter 9",
                                             "chapter 10", "small",      "square",
                                             "narrow",     "chapter 13", "loose"};
  for (int32_t i = 0; i < plan->count; ++i) {
    const Piece *piece = &plan->pieces[i];
    const Kernel *kernel = signed_kernels[piece->choice];
    printf("  plan      %d x %d by %s, in tiles of %d x %d", piece->size.at[ROW],
           piece->size.at[COL], names[piece->choice], kernel->tile_m, kernel->tile_n);
    if (piece->slice_k > 0) {
      printf(", with K in %d slices", (k - 1) / piece->slice_k + 1);
    }
    putchar('\n');
  }
}
