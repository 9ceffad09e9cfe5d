#include "kernel/isa.h"

void kernel_step_rows(const struct kernel *kernel, const struct row_batch *batch)
{
    kernel->isa->rows[kernel->steps - kernel->isa->steps](kernel, batch);
}

double kernel_row_cost(const struct kernel *kernel)
{
    return kernel_cost(kernel) * 1.2 * 64 / (WINDOW_SIDE * WINDOW_SIDE);
}
