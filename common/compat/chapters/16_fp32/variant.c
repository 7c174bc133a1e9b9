#include "chapters/16_fp32/variant.h"

#include "common/harness/chapter.h"

#include <stdio.h>

// A planner's `setting` is its place here.
static struct {
  Kernel kernel;
  Planner planner;
  KernelChoice choose;
} variants[MAX_VARIANTS];

// With no card, the launch that comes next fails and says why.
static const Kernel *chosen(const Planner *planner, InType type) {
  Card card;
  return variants[planner->setting].choose(type, find_card(&card) ? card.has : SM_75);
}

static bool launch(const Planner *planner, const Stack *stack) {
  return launch_floats(chosen(planner, stack->form.type), stack);
}

static size_t workspace_bytes(const Planner *planner, const Stack *stack) {
  (void)planner;
  return float_workspace(stack);
}

// The tensor cores' kernels describe themselves as they did for integers.
static Multiplier on_floats(Multiplier multiplier) {
  return multiplier == MULTIPLY_WGMMA ? MULTIPLY_HALF_WGMMA
         : multiplier == MULTIPLY_MMA ? MULTIPLY_HALF_MMA
                                      : multiplier;
}

static Multiplier multiplier(const Planner *planner, InType type) {
  return on_floats(chosen(planner, type)->multiplier);
}

static void print(const Planner *planner, const Stack *stack) {
  const Packing packing = decide_float_packing(stack);
  for (int i = 0; i < 2; ++i) {
    if (packing.copy_bytes[i] > 0) {
      printf("  pack      %c, by %s\n", "AB"[i],
             packing.given[i].turned ? "turn_floats" : "align_rows");
    }
  }
  const Kernel *kernel = chosen(planner, stack->form.type);
  const int32_t chapter = kernel->needs == SM_90A              ? 13
                          : kernel->needs == SM_80             ? 10
                          : kernel->multiplier == MULTIPLY_MMA ? 9
                                                               : 16;
  printf("  plan      the kernel of chapter %d, in tiles of %d x %d\n", chapter, kernel->tile_m,
         kernel->tile_n);
}

const Kernel *float_variant(KernelChoice choose, InType type, Architecture newest) {
  static int32_t count;
  assert(count < MAX_VARIANTS);
  const Kernel *best = choose(type, newest);
  variants[count].choose = choose;
  variants[count].planner =
      (Planner){launch, workspace_bytes, print, true, newest, count, multiplier};
  variants[count].kernel = (Kernel){
      .tile_m = best->tile_m,
      .tile_n = best->tile_n,
      .tile_k = best->tile_k / in_bytes(type),
      .row_alignment = 1,
      .multiplier = on_floats(best->multiplier),
      .has_epilogue = true,
      .stages = best->stages,
      .planner = &variants[count].planner,
      .in_type = type,
  };
  return &variants[count++].kernel;
}
