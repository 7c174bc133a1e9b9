#include "common/inspect/race_causes.h"

void describe_race(const Access *first, const Access *second, const char **what,
                   const char **cause) {
  const Use earlier = use_of(first);
  const Use later = use_of(second);
  if (first->unfinished && earlier.writes) {
    *what = "is used while an asynchronous copy to it has not been waited for";
    *cause = first->site->operation == OP_TMA_LOAD
                 ? "a missing wait, or an mbarrier that was told to expect too few bytes"
                 : "a missing wait, or one that leaves too many groups unfinished";
  } else if (first->unfinished) {
    *what = "is overwritten while an asynchronous operation may still be reading it";
    *cause = "a missing wait for that operation, or a buffer that is handed back too soon";
  } else if (first->site->operation == OP_MBARRIER_INIT ||
             second->site->operation == OP_MBARRIER_INIT) {
    *what = "holds an mbarrier that one thread may use before another has initialized it";
    *cause = "a missing barrier, or mbarrier_publish(), after mbarrier_init()";
  } else if (is_atomic(first) || is_atomic(second)) {
    *what = "is used by an atomic function in one thread, and plainly in another";
    *cause = "a missing barrier before the atomic functions, or after them";
  } else if (earlier.writes && later.writes) {
    *what = "is written by two threads, with nothing to say which comes first";
    *cause = "two threads that take the same place for their own, or a missing barrier";
  } else if (earlier.writes) {
    *what = "may be read by one thread before another has written it";
    *cause = earlier.deferred
                 ? "a missing barrier or wait: a wait covers only the thread that makes it"
                 : "a missing barrier between filling the memory and reading it, or one that not "
                   "all take";
  } else {
    *what = "may be overwritten by one thread before another has read it";
    *cause = "a missing barrier between reading the memory and filling it again, or one that not "
             "all take";
  }
  if (second->site->manner == SIM_BY_VOLATILE &&
      first->thread / WARP_THREADS == second->thread / WARP_THREADS) {
    *cause = "counting on a warp's lanes to keep in step, which they need not, volatile or no. Use "
             "__syncwarp(), or a shuffle";
  }
}
