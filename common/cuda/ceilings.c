// Prints the first card's measured ceilings as CSV, for the plots. One that it lacks is 0.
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

int main(void) {
  const Device device = device_open(0, "01_coords");
  const double copy = copy_terabytes_per_second();
  const double mad = device_peak_tops(&device, MULTIPLY_MAD);
  const double dp4a = device_peak_tops(&device, MULTIPLY_DP4A);
  const double mma = device_peak_tops(&device, MULTIPLY_MMA);
  const double wgmma = has_instructions(&device, wgmma_spinner()->needs)
                           ? device_peak_tops(&device, MULTIPLY_WGMMA)
                           : 0;
  printf(
      "device,mad_tops,dp4a_tops,copy_tb_per_s,mma_tops,wgmma_tops\n%s,%.4g,%.4g,%.4g,%.4g,%.4g\n",
      device.name, mad, dp4a, copy, mma, wgmma);
  return STATUS_VERIFIED;
}
