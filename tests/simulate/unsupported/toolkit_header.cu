// Includes a library's header, which g++ may or may not find on this machine.
#include <curand_kernel.h> // unsupported

int main() {}
