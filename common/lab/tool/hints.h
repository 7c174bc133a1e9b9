/** @file
 * A lab's staged hints.
 */
#pragma once

#include "common/lab/tool/course.h"

/** One part's hints, from the gentlest on. */
Words read_hints(const Lab *lab, PartName part);
