// Unoptimized code keeps the order of its source, so a loop is all that lies between the two ends
// of a jump backward. Two such jumps to one place are taken for two loops, one inside the other.
#include "common/inspect/trail.h"

#include "common/inspect/sites.h"
#include "common/inspect/work.h"
#include "common/sim/faults.h"
#include "common/sim/fiber.h"

#include <signal.h>

enum {
  MAX_DEPTH = 128,
  LARGE_BODY = 48, // multiplies. With no pragma, nvcc 13.0 leaves such a loop rolled
};

// A call, or a loop that has jumped back at least once.
typedef struct {
  Spot spot;
  uintptr_t head; // where a loop begins; 0 for a call
  uintptr_t tail; // where it jumps back from; or where the caller was
  bool has_pragma;
  int32_t iterations;  // that its pragma has been told of
  uint64_t multiplies; // when this iteration began
} Level;

typedef struct {
  Level *top;
  uintptr_t last; // the last run of code that it entered
  uint32_t machine_iterations;
  Level levels[MAX_DEPTH];
} Trail;

static Trail of_thread[MAX_FIBERS];
static _Thread_local Trail *trail; // NULL on the host, which may have threads of its own

void trail_restart(int32_t thread) {
  of_thread[thread].top = of_thread[thread].levels;
  of_thread[thread].last = 0;
}

void trail_follow(int32_t thread) {
  trail = thread < 0 ? NULL : &of_thread[thread];
}

Spot trail_spot(const void *code) {
  const Spot *within = &trail->top->spot;
  return (Spot){stir(within->place, (uintptr_t)code), stir(within->visit, (uintptr_t)code)};
}

static void push(Level level) {
  if (trail->top == &trail->levels[MAX_DEPTH - 1]) {
    kernel_fault("calls and loops are nested more than %d deep. Look for a recursion without end.",
                 MAX_DEPTH - 1);
  }
  *++trail->top = level;
}

void trail_call(const void *caller) {
  if (!trail) {
    return;
  }
  push((Level){trail_spot(caller), .tail = trail->last});
  trail->last = 0;
}

void trail_return(void) {
  if (!trail) {
    return;
  }
  while (trail->top->head != 0) {
    --trail->top;
  }
  trail->last = trail->top--->tail;
}

void trail_step(const void *code) {
  if (!trail) {
    return;
  }
  ++steps_taken;
  if (sim_is_overdue) {
    raise(SIGVTALRM);
  }
  const uintptr_t here = (uintptr_t)code;
  while (trail->top->head != 0 && (here < trail->top->head || here > trail->top->tail)) {
    --trail->top;
  }
  if (here <= trail->last) {
    if (trail->top->head != here || trail->top->tail != trail->last) {
      push((Level){trail->top->spot, here, trail->last, .multiplies = multiplies_made()});
    }
    Level *loop = trail->top;
    loop->spot.visit = stir(loop->spot.visit, trail->last);
    trail->machine_iterations +=
        !loop->has_pragma && multiplies_made() - loop->multiplies >= LARGE_BODY;
    loop->multiplies = multiplies_made();
  }
  trail->last = here;
}

void trail_unroll(int32_t factor) {
  if (trail) {
    trail->top->has_pragma = true;
    trail->machine_iterations += factor > 0 && ++trail->top->iterations % factor == 0;
  }
}

uint32_t trail_machine_iterations(void) {
  return trail->machine_iterations;
}
