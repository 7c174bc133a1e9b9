// Finds the functions that run on the GPU, and readies each for the simulator.
#include "common/translate/translate.h"
#include "common/translate/variables.h"

#include <stdlib.h>

#define FUNCTION_WORDS "__global__ __device__ __host__ __launch_bounds__"

typedef struct {
  int begin; // its first qualifier
  int name;  // 0 for a lambda or an operator
  int parameters;
  int brace;  // of its body, or 0
  int device; // its __device__, or 0
  int global, bounds;
  bool on_host;
} Function;

static Function *defined; // the __device__ functions that have a name and a body
static size_t count, room;

// Gives the ( of the parameters, or 0 if this is a variable.
static int find_parameters(int at, Function *function) {
  for (; at < token_count() && !is_any(at, "; = [ { }"); at = after(at)) {
    if (is(at, "operator")) {
      at += is(at + 1, "(") ? 3 : 2;
      while (at < token_count() && !is(at, "(")) {
        ++at;
      }
      function->name = 0;
      return at;
    }
    if (is(at, "(")) {
      return is(at + 1, "*") ? 0 : at;
    }
    function->name = is_word(at) ? at : function->name;
    if (is_any(at, ATTRIBUTE_WORDS " " TYPEOF_WORDS)) {
      ++at;
    } else if (after_template_arguments(at + 1)) {
      at = after_template_arguments(at + 1) - 1;
    }
  }
  return 0;
}

// A constructor's `: x{1}, y{2}` has braces too.
static int find_body(int at) {
  for (bool initializes = false; at < token_count() && !is_any(at, "; }"); at = after(at)) {
    initializes |= is(at, ":");
    if (is(at, "{") && !(initializes && (is_word(at - 1) || is(at - 1, ">")))) {
      return partner(at) > at ? at : 0;
    }
  }
  return 0;
}

static void read_qualifiers(Function *function, int end) {
  for (int at = function->begin; at < end; ++at) {
    function->device = is(at, "__device__") ? at : function->device;
    function->global = is(at, "__global__") ? at : function->global;
    function->on_host |= is(at, "__host__");
    if (is(at, "__launch_bounds__")) {
      function->bounds = at + 1;
    } else if (is_any(at, FUNCTION_WORDS)) {
      remove_tokens(at, at + 1);
    }
  }
}

// The first argument of __launch_bounds__, which is removed.
static const char *take_bounds(int open) {
  if (!open) {
    return "0";
  }
  int end = open + 1;
  while (end < partner(open) && !is(end, ",")) {
    end = after(end);
  }
  const char *threads = spelling(open + 1, end);
  remove_tokens(open - 1, after(open));
  return threads;
}

// The lambda copies each parameter, but must not copy what a reference refers to.
static const char *captures_of(int open) {
  const char *captures = "=";
  for (int at = open + 1; at < partner(open); at = after(at)) {
    const int name = is(at, "(") && is(at + 1, "&") ? at + 2 : at + 1 + is(at + 1, "__restrict__");
    if (is(at, "=")) {
      while (at < partner(open) && !is(at, ",")) {
        at = after(at);
      }
    } else if (is_word(name) && (is(at, "&") || (is(at, "(") && is(at + 1, "&")))) {
      captures = text("%s, &%s", captures, token(name));
    }
  }
  return captures;
}

// In C++ the body becomes a lambda that holds the parameters. The host calls the kernel as any
// other function, so overloads and conversions are C++'s own; and each thread runs a copy of the
// lambda.
static void translate_kernel(const Function *kernel, const char *most_threads) {
  const char *name = text("\"%s\"", token(kernel->name));
  if (is_cpp) {
    replace(kernel->global, "__attribute__((noipa))");
    insert_after(kernel->brace, text(" const char *const sim_signature = __PRETTY_FUNCTION__; "
                                     "::sim_run_body([%s]() mutable {",
                                     captures_of(kernel->parameters)));
    insert_before(partner(kernel->brace), "}); ");
  }
  insert_after(kernel->brace, text(" sim_enter_kernel(%s, %s, %s);", name,
                                   is_cpp ? "sim_signature" : "\"\"", most_threads));
  for (int at = kernel->brace; at < partner(kernel->brace); ++at) {
    if (is_any(at, "__func__ __FUNCTION__")) {
      replace(at, name);
    }
  }
}

static void translate_body(const Function *function) {
  for (int at = function->brace; at < partner(function->brace); ++at) {
    if (is_any(at, "printf __assert_fail") && is(at + 1, "(") && !is_any(at - 1, ". ->")) {
      remove_tokens(at - (is(at - 2, "std") ? 2 : 0), at);
      replace(at, is(at, "printf") ? "sim_printf" : "sim_assert_fail");
    }
  }
  if (!function->on_host) {
    refuse_unsupported(function->brace, partner(function->brace));
  }
  translate_local_variables(function->brace);
  mark_unrolled_loops(function->brace);
}

// Translates whatever has this qualifier, and gives the last token that was dealt with.
static int translate_qualified(int word) {
  Function function = {.begin = word};
  const bool is_lambda = is(word - 1, "]") && !is(word - 2, "]");
  const int parameters =
      is_lambda ? word + 1 + is_any(word + 1, FUNCTION_WORDS) : find_parameters(word, &function);
  if (!parameters) {
    return is_any(word, SPACE_WORDS) ? translate_global_variables(word) : word;
  }
  function.parameters = parameters;
  read_qualifiers(&function, parameters);
  const char *most_threads = take_bounds(function.bounds);
  function.brace = find_body(parameters);
  if (!function.brace || !(function.device || function.global)) {
    return parameters;
  }
  if (function.global) {
    translate_kernel(&function, most_threads);
  } else if (!is_lambda) {
    defined = with_room(defined, count, &room, sizeof *defined);
    defined[count++] = function;
    mark_accessor(function.brace);
  }
  translate_body(&function);
  return function.brace; // a lambda or a local class within may have qualifiers of its own
}

static bool calls(const Function *caller, const Function *callee) {
  for (int at = caller->brace; callee->name && at < partner(caller->brace); ++at) {
    if (is(at, token(callee->name)) && is_any(at + 1, "( <")) {
      return true;
    }
  }
  return false;
}

// gcc's hooks miss a struct that goes straight between memory and a call, so every device function
// is inlined, as nvcc would inline it; but for those that may be recursive.
static void inline_device_functions(void) {
  bool *reaches = allocate(count * count);
  for (size_t i = 0; i < count * count; ++i) {
    reaches[i] = calls(&defined[i / count], &defined[i % count]);
  }
  for (size_t through = 0; through < count; ++through) {
    for (size_t i = 0; i < count * count; ++i) {
      reaches[i] |= reaches[i / count * count + through] && reaches[through * count + i % count];
    }
  }
  for (size_t i = 0; i < count; ++i) {
    if (!reaches[i * count + i]) {
      replace(defined[i].device, "__attribute__((always_inline))");
    }
  }
  free(reaches);
}

void translate_functions(void) {
  for (int at = 0; at < token_count(); ++at) {
    if (is_any(at, FUNCTION_WORDS " " SPACE_WORDS) && !is_changed(at)) {
      at = translate_qualified(at);
    }
  }
  inline_device_functions();
}
