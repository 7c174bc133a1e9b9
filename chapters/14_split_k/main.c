#include "chapters/14_split_k/plan.h"
#include "common/harness/chapter.h"

static Plan plan_for(const Planner *planner, const Stack *stack) {
  Card card;
  return find_card(&card) ? make_plan(stack, card, (Ban)planner->setting) : (Plan){.count = 0};
}

static bool launch(const Planner *planner, const Stack *stack) {
  const Plan plan = plan_for(planner, stack);
  return follow_plan(&plan, signed_kernels, stack);
}

static size_t workspace_bytes(const Planner *planner, const Stack *stack) {
  const Plan plan = plan_for(planner, stack);
  return plan_workspace(&plan, &stack->problem);
}

static void print(const Planner *planner, const Stack *stack) {
  const Plan plan = plan_for(planner, stack);
  print_plan(&plan, stack->problem.k);
}

// The tiles are only for the harness, which makes its edge cases from them.
#define PLANNED(ban)                                                                               \
  &(const Kernel) {                                                                                \
    .tile_m = 64, .tile_n = 128, .tile_k = 128, .row_alignment = 16, .multiplier = MULTIPLY_WGMMA, \
    .has_epilogue = true, .stages = 4,                                                             \
    .planner =                                                                                     \
        &(const Planner){launch, workspace_bytes, print, .newest = SM_90A, .setting = (ban)},      \
  }

static const Chapter chapter = {
    "14_split_k",
    {
        {"default", PLANNED(NO_BAN), "tiles, slices of K and pieces of D to suit the shape"},
        {"large_tiles", PLANNED(BAN_SMALL_TILES), "the card's largest tiles, for every shape"},
        {"no_split", PLANNED(BAN_SPLIT), "a block adds up all of K"},
        {"always_split", PLANNED(BAN_WHOLE_K), "K goes in two slices or more"},
        {"no_few_rows", PLANNED(BAN_FEW_ROWS), "every operand goes through shared memory"},
        {"no_cut", PLANNED(BAN_CUT), "one kernel takes all of D"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
