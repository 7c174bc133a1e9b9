/** @file
 * Chapter 13's settings. Each of the guarded ones has a variant that turns it off.
 */
#pragma once

#ifndef STAGES
#define STAGES 4
#endif
#define PRODUCER_WARPS 4 ///< A whole warpgroup, so that it can give up its registers.

// [settings]
#ifndef PERSISTENT
#define PERSISTENT true ///< Whether a block takes more than one tile.
#endif
#ifndef EVEN_SHARES
#define EVEN_SHARES true ///< Whether SMs that would save no round are left idle.
#endif
#ifndef CLUSTER_BLOCKS
#define CLUSTER_BLOCKS 2 ///< Blocks that share their loads of B.
#endif
#ifndef BAND_JOBS
#define BAND_JOBS (16 / CLUSTER_BLOCKS) ///< The height of a band of D: 16 tiles.
#endif
#ifndef ZIGZAG
#define ZIGZAG true ///< Whether every other band, and every other tile's K, runs backward.
#endif
#ifndef HELD_SLABS
#define HELD_SLABS 6 ///< How many of a strip's 8 are stored under the next tile.
#endif
// [settings]
