/** @file
 * Which source a program was built from.
 */
#pragma once

extern const char layergemm_version[]; ///< The release.
extern const char layergemm_commit[];  ///< Git's short hash, with "-dirty" if files were edited.
