// Both ends are built together, so a struct goes as its bytes, followed by what it points to.
#include "common/lab/wire.h"

#include "common/status.h"

enum { MATRICES = 7 };

typedef struct {
  Matrix *at[MATRICES];
} Matrices;

static Matrices matrices_of(Question *question) {
  Problem *problem = &question->problem;
  return (Matrices){{&problem->a, &problem->b, &problem->c, &problem->row_scale,
                     &problem->col_scale, &problem->bias, &question->junk}};
}

size_t matrix_bytes(const Matrix *matrix) {
  return matrix_count(matrix) * element_bytes(matrix->type);
}

void write_question(FILE *stream, Question question) {
  fwrite(&question, sizeof question, 1, stream);
  const Matrices matrices = matrices_of(&question);
  for (int i = 0; i < MATRICES; ++i) {
    if (matrices.at[i]->data) {
      fwrite(matrices.at[i]->data, 1, matrix_bytes(matrices.at[i]), stream);
    }
  }
}

bool read_question(FILE *stream, Question *question) {
  bool whole = fread(question, sizeof *question, 1, stream) == 1;
  const Matrices matrices = matrices_of(question);
  for (int i = 0; whole && i < MATRICES; ++i) {
    Matrix *matrix = matrices.at[i];
    if (matrix->data) {
      *matrix = matrix_new(matrix->type, matrix->rows, matrix->cols);
      whole = fread(matrix->data, 1, matrix_bytes(matrix), stream) == matrix_bytes(matrix);
    }
  }
  return whole;
}
