/** @file
 * Whether a GPU has the instructions that a kernel needs.
 */
#pragma once

#include "common/device.h"

/** Whether the device can run what needs this. `LAYERGEMM_PRETEND_SM=86` adds sm_86's limits. */
bool has_instructions(const Device *device, Architecture needs);

/** If it cannot run the kernel, exits 77 and points to `chapter` on the simulator. */
void require_instructions(const Device *device, const Kernel *kernel, const char *chapter);

/** Limits a planner to what the device has, or pretends to. Gives the kernel's best multiplier. */
Multiplier settle_instructions(const Device *device, const Kernel *kernel, InType type);
