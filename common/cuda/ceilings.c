// Prints the first GPU's measured peaks as CSV, for the plots. One that it lacks is 0.
#include "common/cuda/peak.h"
#include "common/harness/architecture.h"
#include "common/status.h"

#include <stdio.h>

enum { COPY_BYTES = 512 << 20, TRIES = 5 };

// Counts the bytes read and the bytes written.
static double copy_terabytes_per_second(void) {
  void *from = device_alloc(COPY_BYTES);
  void *to = device_alloc(COPY_BYTES);
  double fastest_us = (double)INFINITY;
  for (int i = 0; i < TRIES; ++i) {
    device_timer_start();
    device_copy(to, from, COPY_BYTES);
    fastest_us = fmin(fastest_us, device_timer_stop());
  }
  device_free(from);
  device_free(to);
  return 2e-6 * COPY_BYTES / fastest_us;
}

static void print_peaks(const Device *device, Multiplier first, Multiplier last) {
  for (Multiplier multiplier = first; multiplier <= last; ++multiplier) {
    const bool lacks = (multiplier == MULTIPLY_WGMMA || multiplier == MULTIPLY_HALF_WGMMA) &&
                       !has_instructions(device, wgmma_spinner()->needs);
    printf(",%.4g", lacks ? 0 : device_peak_tops(device, multiplier));
  }
}

int main(void) {
  const Device device = device_open(0, "01_coords");
  const double copy = copy_terabytes_per_second();
  printf("device,mad_tops,dp4a_tops,copy_tb_per_s,mma_tops,wgmma_tops,"
         "fma_tops,half2_tops,half_mma_tops,half_wgmma_tops\n%s",
         device.name);
  print_peaks(&device, MULTIPLY_MAD, MULTIPLY_DP4A);
  printf(",%.4g", copy);
  print_peaks(&device, MULTIPLY_MMA, MULTIPLY_HALF_WGMMA);
  putchar('\n');
  return STATUS_VERIFIED;
}
