#include "common/translate/diagnostics.h"

#include "common/text.h"

#include <regex.h>
#include <string.h>

enum { MOST_TOLD = 5 };

#define NAMED "'(::)?([a-z_]+::)*"
#define UNKNOWN "[A-Za-z0-9_]*' (was not|has not been|does not name|is not a member)"

// If an error matches one of these, the program needs something that the simulator lacks.
static const struct {
  const char *pattern, *sentence;
} lacks[] = {
    {"cublas|CUBLAS", "the simulator has no cuBLAS. For a reference, multiply on the host."},
    {"thrust[/:']", "the simulator has no Thrust. Use cudaMalloc() and a kernel of your own."},
    {"(^|[/ ])cub/|'cub'", "the simulator has no CUB. Use shuffles and shared memory."},
    {"(cutlass|cute)/", "the simulator has no CUTLASS."},
    {"curand|cufft|cusparse|cusolver|cudnn|nccl|nvrtc|npp[.i]|cuComplex",
     "the simulator has none of NVIDIA's libraries, only CUDA's runtime."},
    {"(^|include/)cuda/|cuda_pipeline|memcpy_async",
     "the simulator has no libcu++ and no pipelines. cp_async() in common/isa/cp_async.h copies "
     "asynchronously."},
    {NAMED "(tex[123]D|surf[123]D|texture|cudaTexture|cudaSurface|cudaResource|cudaArray|"
           "cudaChannel|cudaCreateChannel|cudaCreateTexture)" UNKNOWN,
     "the simulator has no textures or surfaces. Read global memory, with __ldg() if you like."},
    {NAMED "(cudaGraph|cudaStream(Begin|End)Capture)" UNKNOWN, "the simulator has no CUDA graphs."},
    {"grid_group' has no member named 'sync'|cudaLaunchCooperative",
     "the simulator runs one block at a time, so it has no barrier for a grid. Launch two "
     "kernels."},
    {NAMED "(coalesced_threads|coalesced_group|labeled_partition|binary_partition)" UNKNOWN,
     "the simulator's cooperative groups are blocks and their tiles. Use __activemask() or a "
     "vote."},
    {"'__(shfl|shfl_up|shfl_down|shfl_xor|ballot|any|all)' was not",
     "CUDA has dropped this intrinsic. Its form with _sync takes a mask first, such as "
     "0xffffffff."},
    {"__cluster_dims__|this_cluster",
     "the simulator has clusters only through a launcher from common/launch.h."},
    {NAMED "(cu[A-Z]|CU[a-z])" UNKNOWN,
     "the simulator has CUDA's runtime, but not its driver API."},
    {"^/usr/local/(include/|cuda)",
     "this header does not compile for the simulator, which has only a part of CUDA's."},
};

static bool matches(const char *pattern, const char *line, regmatch_t found[2]) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) {
    fail(STATUS_FAILED, "bad pattern: %s", pattern);
  }
  const bool matched = regexec(&compiled, line, 2, found, 0) == 0;
  regfree(&compiled);
  return matched;
}

// What the first bracket of a pattern matches, or NULL.
static const char *part_of(const char *pattern, const char *line) {
  regmatch_t found[2];
  return matches(pattern, line, found)
             ? text("%.*s", (int)(found[1].rm_eo - found[1].rm_so), line + found[1].rm_so)
             : NULL;
}

static bool is_readers(const char *place) {
  return !part_of("(common/sim(ulate)?/|^/usr/(local/)?(include/|lib/|cuda)|/include/c\\+\\+/|^<)",
                  place);
}

static const char *sentence_for(const char *error) {
  for (size_t i = 0; i < sizeof lacks / sizeof *lacks; ++i) {
    if (matches(lacks[i].pattern, error, (regmatch_t[2]){{0}})) {
      return lacks[i].sentence;
    }
  }
  const char *name = part_of("'((cuda|__)[A-Za-z0-9_]*)' (was not|does not name)", error);
  return name ? text("the simulator has no %s, if CUDA does.", name) : NULL;
}

// "file:line", from an error or from a line such as "In file included from file:3,".
static const char *place_in(const char *line) {
  const char *included = part_of("^[A-Za-z ]* from ([^']*)$", line);
  return part_of("^([^:]+:[0-9]+)[:,]", included ? included : line);
}

typedef struct {
  const char *led_here;   // the reader's line that includes or instantiates what follows
  const char *last_place; // of the last error that was kept
  Words warnings, errors;
  bool is_settled; // whether any more errors could only follow from those
} Telling;

// Each line gets one error. If the first line needs what the simulator lacks, that is all to say.
static void take_error(Telling *telling, const char *line, const char *place, const char *error) {
  const bool is_own = place && is_readers(place);
  const char *where = is_own || !telling->led_here ? place : telling->led_here;
  const char *prefix = where ? text("%s: ", where) : "";
  const bool is_new = telling->errors.count == 0 || strcmp(prefix, telling->last_place) != 0;
  const char *sentence =
      telling->errors.count + is_new == 1 ? sentence_for(is_own ? error : line) : NULL;
  if (is_new || sentence) {
    telling->errors.count -= !is_new;
    add_words(&telling->errors, text("%serror: %s", prefix, sentence ? sentence : error), NULL);
    telling->last_place = prefix;
  }
  telling->is_settled = sentence || !is_own || telling->errors.count == MOST_TOLD;
}

void retell_diagnostics(FILE *from) {
  Telling telling = {0};
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, from) > 0;) {
    line[strcspn(line, "\n")] = '\0';
    const char *place = telling.is_settled ? NULL : place_in(line);
    const char *error = telling.is_settled ? NULL : part_of("error: (.*)", line);
    if (error) {
      take_error(&telling, line, place, error);
    } else if (place && is_readers(place) && strstr(line, ": warning: ")) {
      add_words(&telling.warnings, text("%s", line), NULL);
    } else if (place && is_readers(place) && !strstr(line, ": note: ")) {
      telling.led_here = place;
    }
  }
  const Words *told = telling.errors.count > 0 ? &telling.errors : &telling.warnings;
  for (size_t i = 0; i < told->count && i < MOST_TOLD; ++i) {
    fprintf(stderr, "%s\n", told->at[i]);
  }
}
