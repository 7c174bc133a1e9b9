// The many ways to write a launch, and some text that only looks like one.
#include "../check.h"
#include <cstring>

__global__ void add(int *total, int amount) {
  atomicAdd(total, amount);
}

template <typename T> struct Wrapped { T value; };
template <typename T> __global__ void add_size(int *total) {
  atomicAdd(total, int(sizeof(T)));
}
template <typename T> __global__ void add_deduced(T *total, T amount) {
  atomicAdd(total, amount);
}

__global__ void overloaded(int *total, int) {
  atomicAdd(total, 1);
}
__global__ void overloaded(int *total, float) {
  atomicAdd(total, 100);
}

namespace outer::inner {
__global__ void add_nine(int *total) {
  atomicAdd(total, 9);
}
} // namespace outer::inner

#define LAUNCH(kernel, threads, ...) kernel<<<1, threads>>>(__VA_ARGS__)

int *total;

void verify(const char *name, int wanted) {
  wait_for_kernels();
  expect(name, *total, wanted);
  *total = 0;
}

int main() {
  CHECK(cudaMallocManaged(&total, sizeof(int)));
  *total = 0;

  // clang-format off
  add
      <<<2, // blocks, and in a comment: >>>
         3 /* threads <<< */
      >>>
      (total,
       5);
  verify("across lines", 30);
  add << <2, 4 >> > (total, 1);
  verify("spaced", 8);
  add_size<Wrapped<Wrapped<Wrapped<double>>>><<<1, 3>>>(total);
  verify("nested templates", 24);
  // clang-format on

  add_deduced<<<1, 2>>>(total, 11);
  verify("deduced", 22);
  LAUNCH(add, 7, total, 2);
  verify("macro", 14);

  const char *plain = "\"add<<<1, 1>>>(total, 1);", *raw = R"x(")" add<<<1, 1>>>(total, 1);)x";
  printf("%s\n%s\n", plain, raw);
  expect("length of the strings", strlen(plain) + strlen(raw), 25 + 28);
  add<<<1, '>' - '<'>>>(total, 1'000);
  verify("characters", 2000);

  void (*pointers[])(int *, int) = {add, overloaded};
  pointers[0]<<<1, 2>>>(total, 6);
  (*pointers[1])<<<1, 3>>>(total, 6);
  verify("function pointers", 15);
  ::outer::inner::add_nine<<<1, 2>>>(total);
  verify("namespace", 18);

  for (int i = 0; i < 3; i++)
    if (i == 1)
      add<<<1, 1>>>(total, 10);
    else
      add<<<1, 1>>>(total, 3);
  verify("if and else", 16);

  overloaded<<<1, 2>>>(total, 0);
  overloaded<<<1, 3>>>(total, 0.0f);
  verify("overloads", 302);
  // clang-format off
  add<<<1 << 2, 64 >> 3, 0, 0>>>(total, 8 >> 1);
  add<<<(3 > 2 ? 1 : 5), 16 >> 2>>>(total, 1);
  // clang-format on
  verify("shifts", 132);

  int amount = 7;
  void *arguments[] = {&total, &amount};
  CHECK(cudaLaunchKernel((const void *)add, dim3(2), dim3(3), arguments, 0, nullptr));
  verify("cudaLaunchKernel", 42);

  CHECK(cudaFree(total));
  return 0;
}
