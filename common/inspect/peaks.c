// The rates follow from NVIDIA's published peaks. Halves have the better of their two, which on the
// RTX 4090 is that with f16 accumulators. Turing's L1 moves 64 bytes in a clock, and the others'
// 128.
#include "common/inspect/peaks.h"

// clang-format off
const Peaks gpu_peaks[PEAKS_COUNT] = {
    //                 sm  SMs   GHz  GB/s   L1  mad dp4a  fma half2    s8  half  tf32  checked
    {"an", "H100",     90, 132, 1.98, 3352,   1, {64, 256, 128,  256, 4096, 2048, 1024}, true},
    {"an", "RTX 4090", 89, 128, 2.52, 1008,   1, {64, 256, 128,  128, 1024,  512,  128}, false},
    {"an", "A100",     80, 108, 1.41, 1555,   1, {64, 256,  64,  256, 2048, 1024,  512}, false},
    {"a",  "T4",       75,  40, 1.59,  320, 0.5, {64, 256,  64,  128, 1024,  512,    0}, false},
};
// clang-format on
