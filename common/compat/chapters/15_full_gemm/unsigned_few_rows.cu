/** @file
 * The kernel for a few rows, for unsigned A.
 */
#define UNSIGNED_A
#define few_rows_kernel unsigned_few_rows
#include "chapters/14_split_k/few_rows.cu"
