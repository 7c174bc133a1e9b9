#include "library/kernel_table.h"

// objects.mk gives each instance the same name.
#define NAME(family, type, oldest, m, n, k, stages, cluster, blocks)                               \
  family##_##type##_##oldest##_##m##_##n##_##k##_##stages##_##cluster##_##blocks

#define ROW(family, type, oldest, newest, m, n, k, stages, cluster, blocks, ...)                   \
  extern const KernelInstance NAME(family, type, oldest, m, n, k, stages, cluster, blocks);
#include "library/kernel_table.def"
#undef ROW

static const KernelRow rows[] = {
#define ROW(family, type, oldest, newest, m, n, k, stages, cluster, blocks, ...)                   \
  {&NAME(family, type, oldest, m, n, k, stages, cluster, blocks), oldest, newest, {__VA_ARGS__}},
#include "library/kernel_table.def"
};

const KernelTable library_kernels = {rows, sizeof rows / sizeof *rows};
