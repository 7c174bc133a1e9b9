#include "common/harness/causes.h"

#include "common/harness/reference.h"
#include "common/status.h"

#include <stdio.h>
#include <string.h>

// Coincidences are likely when few elements are wrong, and the more so if they are bytes.
enum { ENOUGH_WORDS = 2, ENOUGH_BYTES = 16, SAMPLES = 32 };

// The product as a mistaken kernel would make it.
typedef struct {
  int32_t begin, end; // of the stretch of K that is summed
  bool unsigned_a, unsigned_b;
  double alpha, beta;
} Guess;

bool is_poison(const Matrix *actual, const Matrix *expected, size_t index) {
  const size_t size = element_bytes(actual->type);
  bool flipped = true;
  for (size_t i = index * size; i < (index + 1) * size; ++i) {
    flipped &= (((const uint8_t *)actual->data)[i] ^ ((const uint8_t *)expected->data)[i]) == 0xFF;
  }
  return flipped;
}

static bool holds(const WrongResult *result, size_t index, size_t expected_index) {
  return matrix_get(result->actual, index) == matrix_get(result->expected, expected_index);
}

static void name(const char *cause, const char *advice) {
  explain("cause: %s. %s\n", cause, advice);
}

// Whether all is right above row `rows` and left of column `cols`, and nothing else was written.
static bool only_corner_written(const WrongResult *result, int32_t *rows, int32_t *cols) {
  const size_t width = (size_t)result->actual->cols;
  const size_t count = matrix_count(result->actual);
  *rows = *cols = 0;
  while (*rows < result->actual->rows &&
         holds(result, (size_t)*rows * width, (size_t)*rows * width)) {
    ++*rows;
  }
  while ((size_t)*cols < width && holds(result, (size_t)*cols, (size_t)*cols)) {
    ++*cols;
  }
  bool fits = true;
  for (size_t i = 0; fits && i < count; ++i) {
    const bool inside = i / width < (size_t)*rows && i % width < (size_t)*cols;
    fits = inside ? holds(result, i, i) : is_poison(result->actual, result->expected, i);
  }
  return fits;
}

static bool name_unwritten_edges(const WrongResult *result) {
  int32_t rows = 0;
  int32_t cols = 0;
  if (!only_corner_written(result, &rows, &cols)) {
    return false;
  }
  char cause[128] = "nothing was written to D";
  if (rows > 0 && rows < result->actual->rows && cols < result->actual->cols) {
    snprintf(cause, sizeof cause,
             "the edge rows from %d on, and the edge columns from %d on, were never written", rows,
             cols);
  } else if (rows > 0) {
    const bool low = rows < result->actual->rows;
    snprintf(cause, sizeof cause, "the edge %s from %d on were never written",
             low ? "rows" : "columns", low ? rows : cols);
  }
  name(cause, "Round the count of tiles up, and look at the guard of the store.");
  return true;
}

// Whether element (row, col) went to offset col·stride + row. Where several did, any may have won;
// and past the square that fits either way round, a guard may have dropped it.
static bool is_transposed(const WrongResult *result, size_t stride) {
  const size_t m = (size_t)result->actual->rows;
  const size_t n = (size_t)result->actual->cols;
  bool fits = true;
  for (size_t i = 0; fits && i < m * n; ++i) {
    const size_t offset = i / n * (size_t)result->problem->spec.ldc + i % n;
    fits = (i / n >= n || i % n >= m) && is_poison(result->actual, result->expected, i);
    for (size_t row = offset % stride; !fits && row < m && row <= offset; row += stride) {
      const size_t col = (offset - row) / stride;
      fits = col < n && holds(result, i, row * n + col);
    }
  }
  return fits;
}

static uint32_t partial_sum(const Problem *problem, size_t index, const Guess *guess) {
  const size_t depth = (size_t)problem->spec.k;
  const int8_t *a = (const int8_t *)problem->a.data + index / (size_t)problem->spec.n * depth;
  const int8_t *b = (const int8_t *)problem->b.data + index % (size_t)problem->spec.n * depth;
  const int16_t a_bits = guess->unsigned_a ? 0xFF : -1;
  const int16_t b_bits = guess->unsigned_b ? 0xFF : -1;
  uint32_t sum = 0;
  for (int32_t k = guess->begin; k < guess->end; ++k) {
    sum += (uint32_t)((int16_t)(a[k] & a_bits) * (int16_t)(b[k] & b_bits));
  }
  return sum;
}

static bool sum_gives(const WrongResult *result, const Problem *problem, size_t index,
                      uint32_t sum) {
  const size_t n = (size_t)problem->spec.n;
  return finish_element(problem, index / n, index % n, (int32_t)sum) ==
         matrix_get(result->actual, index);
}

static bool gives(const WrongResult *result, Guess guess) {
  Problem mistaken = *result->problem;
  mistaken.spec.alpha = guess.alpha;
  mistaken.spec.beta = guess.beta;
  const size_t count = matrix_count(result->actual);
  bool fits = true;
  for (size_t i = 0; fits && i < count; ++i) {
    if (i % 4096 == 0) {
      show_progress("testing a likely cause", (int64_t)i, (int64_t)count);
    }
    fits = sum_gives(result, &mistaken, i, partial_sum(&mistaken, i, &guess));
  }
  return fits;
}

static Guess the_truth(const Problem *problem) {
  return (Guess){.end = problem->spec.k, .alpha = problem->spec.alpha, .beta = problem->spec.beta};
}

// A k such that some sampled elements hold the products before it, or those from it on; or 0.
static int32_t find_cut(const WrongResult *result, bool keeps_head) {
  const Problem *problem = result->problem;
  const size_t count = matrix_count(result->actual);
  size_t index[SAMPLES];
  uint32_t sums[SAMPLES];
  for (size_t i = 0; i < SAMPLES; ++i) {
    const Guess all = the_truth(problem);
    index[i] = count <= SAMPLES ? i % count : (count - 1) * i / (SAMPLES - 1);
    sums[i] = keeps_head ? 0 : partial_sum(problem, index[i], &all);
  }
  for (int32_t cut = 1; cut < problem->spec.k; ++cut) {
    bool fits = true;
    for (size_t i = 0; i < SAMPLES; ++i) {
      const uint32_t product =
          partial_sum(problem, index[i], &(Guess){.begin = cut - 1, .end = cut});
      sums[i] += keeps_head ? product : -product;
      fits = fits && sum_gives(result, problem, index[i], sums[i]);
    }
    if (fits) {
      return cut;
    }
  }
  return 0;
}

static void name_short_sums(const WrongResult *result) {
  const int32_t depth = result->problem->spec.k;
  const char *overwritten =
      "The sums must be set to zero once, before the loop along K, and then added to.";
  char cause[128];
  Guess head = the_truth(result->problem);
  Guess tail = head;
  head.end = find_cut(result, true);
  tail.begin = find_cut(result, false);
  if (head.end > 0 && gives(result, head)) {
    // A loop that goes backward ends with the first tile.
    const bool one_of_many = head.end == result->tile_k && depth - head.end >= result->tile_k;
    snprintf(cause, sizeof cause, "%s: D holds only the products of k = 0 to %d, where K is %d",
             one_of_many ? "only one tile along K was counted" : "the tail of K was dropped",
             head.end - 1, depth);
    name(cause, one_of_many ? overwritten
                            : "Round the count of steps up, and fill the last tile with zeros.");
  } else if (tail.begin > 0 && gives(result, tail)) {
    const bool last_tile = depth - tail.begin <= result->tile_k;
    snprintf(cause, sizeof cause, "%s: D holds only the products of k = %d to %d",
             last_tile ? "only the last tile along K was counted" : "the start of K was dropped",
             tail.begin, depth - 1);
    name(cause, last_tile ? overwritten : "Look at where the loop along K begins and ends.");
  }
}

static void name_mistaken_arithmetic(const WrongResult *result) {
  const int32_t k = result->problem->spec.k;
  const double alpha = result->problem->spec.alpha;
  const double beta = result->problem->spec.beta;
  const bool exact = result->problem->spec.out_type == OUT_S32;
  const double doubled = exact ? (int32_t)(2U * (uint32_t)(int32_t)beta) : 2 * beta;
  const double squared =
      exact ? (int32_t)((uint32_t)(int32_t)beta * (uint32_t)(int32_t)beta) : beta * beta;
  const char *sign =
      "Look for a uint8_t, a mask with no sign extension, or an unsigned instruction.";
  const char *formula = "D should be alpha * sum + beta * C, with each applied once.";
  const struct {
    Guess guess;
    const char *cause, *advice;
  } mistakes[] = {
      {{0, k, true, true, alpha, beta}, "the bytes of A and B were read as unsigned", sign},
      {{0, k, true, false, alpha, beta}, "the bytes of A were read as unsigned", sign},
      {{0, k, false, true, alpha, beta}, "the bytes of B were read as unsigned", sign},
      {{0, 0, false, false, alpha, beta},
       "every sum is zero",
       "Look at the loop along K, which may not run at all if K is less than a tile."},
      {{0, k, false, false, alpha, 0}, "beta was ignored, as if it were 0", formula},
      {{0, k, false, false, alpha, beta != 0}, "beta was ignored, as if it were 1", formula},
      {{0, k, false, false, alpha, doubled},
       "beta was applied twice: beta * C was added two times",
       formula},
      {{0, k, false, false, alpha, squared},
       "beta was applied twice: C was multiplied by it two times",
       formula},
      {{0, k, false, false, 1, beta}, "alpha was ignored", formula},
  };
  // The first that fits. Two can fit only if they are the same on this data.
  for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; ++i) {
    const Guess *guess = &mistakes[i].guess;
    const bool differs = guess->unsigned_a || guess->unsigned_b || guess->end != k ||
                         guess->alpha != alpha || guess->beta != beta;
    if (differs && gives(result, *guess)) {
      name(mistakes[i].cause, mistakes[i].advice);
      return;
    }
  }
  if (result->wrong >= ENOUGH_WORDS) {
    name_short_sums(result);
  }
}

void name_causes(const WrongResult *result) {
  const Spec *spec = &result->problem->spec;
  if (name_unwritten_edges(result) || (spec->out_type == OUT_S8 && result->wrong < ENOUGH_BYTES)) {
    return;
  }
  if (is_transposed(result, (size_t)spec->ldc) || is_transposed(result, (size_t)spec->m)) {
    name("D is transposed", "A row and a column are swapped, where the sums are stored.");
  } else {
    name_mistaken_arithmetic(result);
  }
}
