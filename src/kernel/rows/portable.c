/* Whatever the compiler makes of 16 bytes on the baseline of its target. */
#define VECTOR_BYTES 16
#define ROW_KERNEL portable_rows
#include "kernel/rows/steps.h"
