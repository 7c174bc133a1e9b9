// A file is "\x93NUMPY", two bytes of version, the header's length, a header that is a Python
// dictionary such as {'descr': '<i4', 'fortran_order': False, 'shape': (3, 4), }, and the elements.
#include "common/harness/npy.h"

#include "common/harness/problem.h"
#include "common/status.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "the host must be little-endian, like a GPU");

enum { MAGIC_BYTES = 6, MAX_HEADER_BYTES = 65535, WRITTEN_HEADER_BYTES = 128, PATH_BYTES = 4200 };
static const char magic[] = "\x93NUMPY";
static const char *const descriptions[] = {[INT8] = "|i1",  [INT32] = "<i4",   [FLOAT32] = "<f4",
                                           [UINT8] = "|u1", [FLOAT16] = "<f2", [BFLOAT16] = "<f4"};

typedef struct {
  const char *option, *path;
  FILE *file;
} Source;

typedef struct {
  char description[32];
  bool fortran_order;
  int rank;
  int64_t shape[2]; // the first two axes
} Header;

#define REFUSE(source, format, ...)                                                                \
  fail(STATUS_BAD_INPUT, "%s %s: " format, (source)->option, (source)->path, __VA_ARGS__)

static void read_exactly(const Source *source, void *to, size_t bytes, const char *what) {
  const size_t got = fread(to, 1, bytes, source->file);
  if (ferror(source->file)) {
    REFUSE(source, "%s; expected a .npy file", strerror(errno));
  }
  if (got != bytes) {
    REFUSE(source, "truncated: expected %zu bytes of %s, found %zu", bytes, what, got);
  }
}

// The text that follows `key` and its colon.
static const char *value_of(const Source *source, const char *dictionary, const char *key) {
  const char *at = strstr(dictionary, key);
  at = at ? strchr(at, ':') : NULL;
  if (!at) {
    REFUSE(source, "damaged header: expected '%s' in it", key);
  }
  return at + 1 + strspn(at + 1, " ");
}

static void parse_shape(const Source *source, const char *text, Header *header) {
  const bool opened = *text == '(';
  while (opened && *(text += strspn(text, "(, L")) != ')') { // Python 2 wrote 3L
    char *end = NULL;
    const int64_t length = strtoll(text, &end, 10);
    if (end == text || length < 0 || length > MAX_DIMENSION) {
      break;
    }
    if (header->rank < 2) {
      header->shape[header->rank] = length;
    }
    ++header->rank;
    text = end;
  }
  if (!opened || *text != ')') {
    REFUSE(source, "expected a shape such as (3, 4) in the header, with sizes up to %d",
           MAX_DIMENSION);
  }
}

static Header read_header(const Source *source) {
  uint8_t start[MAGIC_BYTES + 2];
  read_exactly(source, start, sizeof start, ".npy header");
  const int version = start[MAGIC_BYTES];
  if (memcmp(start, magic, MAGIC_BYTES) != 0) {
    REFUSE(source, "%s", "expected a .npy file, as numpy.save() writes; this is something else");
  }
  if (version < 1 || version > 3) {
    REFUSE(source, "expected .npy version 1, 2 or 3, found %d", version);
  }
  uint32_t length = 0;
  read_exactly(source, &length, version == 1 ? 2 : 4, ".npy header");
  if (length > MAX_HEADER_BYTES) {
    REFUSE(source, "expected a header of at most %d bytes, found %u", MAX_HEADER_BYTES, length);
  }
  static char dictionary[MAX_HEADER_BYTES + 1];
  read_exactly(source, dictionary, length, ".npy header");
  dictionary[length] = '\0';

  Header header = {.description = "a record", .shape = {1, 1}};
  sscanf(value_of(source, dictionary, "descr"), "%*['\"]%31[]A-Za-z0-9<>|=[]", header.description);
  const char *order = value_of(source, dictionary, "fortran_order");
  header.fortran_order = strncmp(order, "True", 4) == 0;
  if (!header.fortran_order && strncmp(order, "False", 5) != 0) {
    REFUSE(source, "%s", "damaged header: expected True or False for 'fortran_order'");
  }
  parse_shape(source, value_of(source, dictionary, "shape"), &header);
  return header;
}

// NumPy's name for a description such as "i8", where the digit counts bytes and not bits.
static const char *dtype_name(const char *kind) {
  static char name[32];
  const char *family = *kind == 'i' ? "int" : *kind == 'u' ? "uint" : *kind == 'f' ? "float" : NULL;
  if (!family) {
    return "another";
  }
  snprintf(name, sizeof name, "%s%u", family, 8 * (unsigned)strtoul(kind + 1, NULL, 10));
  return name;
}

static void require_kind(const Source *source, const Header *header, ElementType type, int rank) {
  const char *kind = header->description + strspn(header->description, "<>|=");
  if (strcmp(kind, descriptions[type] + 1) != 0) {
    const bool could_be_f16 =
        type == FLOAT32 && strcmp(kind, "f2") == 0 && strcmp(source->option, "--a") == 0;
    REFUSE(source, "expected dtype %s, found %s ('%s')%s", element_type_name(type),
           dtype_name(kind), header->description,
           could_be_f16 ? "; 17_half takes that, with --in-type f16" : "");
  }
  const bool single_line = header->rank == 2 && (header->shape[0] == 1 || header->shape[1] == 1);
  if (header->rank != rank && !(rank == 1 && single_line)) {
    REFUSE(source, "expected a %s (rank %d), found rank %d%s", rank == 1 ? "vector" : "matrix",
           rank, header->rank, header->rank == 0 ? "; a single scale goes in --alpha" : "");
  }
}

static Matrix read_matrix(const char *option, const char *path, ElementType type, int rank) {
  const Source source = {option, path, fopen(path, "rb")};
  if (!source.file) {
    REFUSE(&source, "%s; expected a .npy file", strerror(errno));
  }
  const Header header = read_header(&source);
  require_kind(&source, &header, type, rank);

  const size_t count = (size_t)(header.shape[0] * header.shape[1]);
  const size_t bytes = count * element_bytes(type);
  if (bytes > host_memory_bytes()) {
    REFUSE(&source, "its header promises %zu bytes; expected no more than this machine's memory",
           bytes);
  }
  const bool transposed = rank == 2 && header.fortran_order;
  Matrix matrix = rank == 1 ? matrix_new(type, 1, (int32_t)count)
                            : matrix_new(type, (int32_t)header.shape[transposed ? 1 : 0],
                                         (int32_t)header.shape[transposed ? 0 : 1]);
  read_exactly(&source, matrix.data, bytes, "elements");
  fclose(source.file);

  for (size_t i = 0; header.description[0] == '>' && i < count; ++i) {
    if (element_bytes(type) == 4) {
      ((uint32_t *)matrix.data)[i] = __builtin_bswap32(((uint32_t *)matrix.data)[i]);
    } else if (element_bytes(type) == 2) {
      ((uint16_t *)matrix.data)[i] = __builtin_bswap16(((uint16_t *)matrix.data)[i]);
    }
  }
  if (transposed) {
    matrix_transpose(&matrix);
  }
  return matrix;
}

Matrix npy_read(const char *option, const char *path, ElementType type, int rank) {
  if (type != BFLOAT16) {
    return read_matrix(option, path, type, rank);
  }
  Matrix wide = read_matrix(option, path, FLOAT32, rank);
  const Matrix narrow = matrix_converted(&wide, BFLOAT16);
  for (size_t i = 0; i < matrix_count(&wide); ++i) {
    if (isinf(matrix_get(&narrow, i)) && !isinf(matrix_get(&wide, i))) {
      fail(STATUS_BAD_INPUT, "%s %s: element %zu is %g, which is too large for bf16", option, path,
           i, matrix_get(&wide, i));
    }
  }
  matrix_free(&wide);
  return narrow;
}

// The file that will be replaced, found through any links, and a new one beside it to fill first.
typedef struct {
  char target[PATH_BYTES], draft[PATH_BYTES + 32];
  FILE *file;
} Replacement;

static bool begin_replacement(const char *path, Replacement *replacement) {
  if (!realpath(path, replacement->target)) {
    snprintf(replacement->target, sizeof replacement->target, "%s", path);
  }
  snprintf(replacement->draft, sizeof replacement->draft, "%s.%d.part", replacement->target,
           (int)getpid());
  replacement->file = fopen(replacement->draft, "wbx");
  return replacement->file != NULL;
}

// Whether a file is, by its name or by its first bytes, one of the kind that we write.
static bool is_npy(const char *path) {
  const char *extension = strrchr(path, '.');
  char start[sizeof magic] = "";
  FILE *file = fopen(path, "rb");
  if (file) {
    start[fread(start, 1, MAGIC_BYTES, file)] = '\0';
    fclose(file);
  }
  return strcmp(start, magic) == 0 || (extension && strcmp(extension, ".npy") == 0);
}

void npy_check_writable(const char *option, const char *path) {
  const Source source = {option, path, NULL};
  struct stat existing;
  const bool exists = stat(path, &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    REFUSE(&source, "%s", "expected the name of an ordinary file");
  }
  if (exists && existing.st_size > 0 && !is_npy(path)) {
    REFUSE(&source, "%s", "that exists and is not a .npy file, so it will not be replaced");
  }
  Replacement replacement;
  if ((exists && access(path, W_OK) != 0) || !begin_replacement(path, &replacement)) {
    REFUSE(&source, "cannot write there: %s", strerror(errno));
  }
  fclose(replacement.file);
  remove(replacement.draft);
}

static void write_matrix(const char *path, const Matrix *matrix) {
  const int length = WRITTEN_HEADER_BYTES - MAGIC_BYTES - 4;
  char dictionary[WRITTEN_HEADER_BYTES];
  snprintf(dictionary, sizeof dictionary,
           "{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }",
           descriptions[matrix->type], matrix->rows, matrix->cols);

  Replacement replacement;
  bool written = begin_replacement(path, &replacement);
  if (written) {
    fprintf(replacement.file, "%s%c%c%c%c%-*s\n", magic, 1, 0, length, 0, length - 1, dictionary);
    fwrite(matrix->data, element_bytes(matrix->type), matrix_count(matrix), replacement.file);
    written = !ferror(replacement.file);
    written = fclose(replacement.file) == 0 && written;
  }
  if (!written || rename(replacement.draft, replacement.target) != 0) {
    const int cause = errno;
    remove(replacement.draft);
    fail(STATUS_FAILED, "cannot write %s: %s", path, strerror(cause));
  }
}

void npy_write(const char *path, const Matrix *matrix) {
  if (matrix->type != BFLOAT16) {
    write_matrix(path, matrix);
    return;
  }
  Matrix wide = matrix_converted(matrix, FLOAT32);
  write_matrix(path, &wide);
  matrix_free(&wide);
}
