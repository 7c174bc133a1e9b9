// The simulator refuses the tensor maps that the driver refuses.
#include "common/isa/tensor_map.h"

#include "common/status.h"

static bool is_good_pitch(int64_t bytes) {
  return bytes >= 0 && bytes % 16 == 0 && bytes < INT64_C(1) << 40;
}

static const char *broken_rule(const BoxedMatrix *matrix) {
  if ((uintptr_t)matrix->start % 16 != 0) {
    return "the matrix must start at a multiple of 16 bytes";
  }
  if (!is_good_pitch(matrix->pitch)) {
    return "the pitch must be a multiple of 16 bytes, and below 2^40";
  }
  if (matrix->rows < 1 || matrix->cols < 1) {
    return "the matrix must not be empty";
  }
  if (matrix->box_rows < 1 || matrix->box_rows > 256) {
    return "a box must have 1 to 256 rows";
  }
  if (matrix->element_bytes != 1 && matrix->element_bytes != 2 && matrix->element_bytes != 4) {
    return "an element must have 1, 2 or 4 bytes";
  }
  return NULL;
}

bool encode_tensor_map(TensorMap *map, BoxedMatrix matrix) {
  const char *rule = broken_rule(&matrix);
  if (rule) {
    complain("cannot encode a tensor map: %s", rule);
  }
  map->simulated_batch = (BoxedBatch){.first = matrix};
  return !rule;
}

bool encode_batch_map(TensorMap *map, BoxedBatch batch) {
  if (batch.count < 1 || !is_good_pitch(batch.stride)) {
    complain("cannot encode a tensor map: a batch must have an entry, and its stride must be a "
             "multiple of 16 bytes, and below 2^40");
    return false;
  }
  const bool encoded = encode_tensor_map(map, batch.first);
  map->simulated_batch = batch;
  return encoded;
}
