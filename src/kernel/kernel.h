/* A rule compiled to bit-sliced logic for one instruction set. */
#ifndef KERNEL_KERNEL_H
#define KERNEL_KERNEL_H

#include "kernel/leaf.h"
#include "rule/rule.h"

/* It never changes once made, so threads may share it. */
struct kernel;
struct tile_batch;

/* Whether there is a kernel for the rule's family. */
bool kernel_runs(const struct life_rule *rule);

/* `name` is an instruction set's; NULL or "auto" takes the best that this
 * CPU has. */
const char *kernel_choose(const char *name, struct life_error *error);
struct kernel *kernel_new(struct life_context *context, const struct life_rule *rule,
                          const char *name, struct life_error *error);
void kernel_free(struct kernel *kernel);

const char *kernel_name(const struct kernel *kernel);
/* Roughly the nanoseconds that one tick of one window takes. */
uint32_t kernel_cost(const struct kernel *kernel);

/* Whether it works a cell at a time, and so is slow. */
bool kernel_walks_tree(const struct kernel *kernel);
void kernel_step_leaves(const struct kernel *kernel, const struct leaf_batch *batch);
/* Whether a tile_batch needs `memos`. */
bool kernel_keeps_memos(const struct kernel *kernel);
void kernel_step_tiles(const struct kernel *kernel, const struct tile_batch *batch);
/* A Life-like rule's logic alone, in place; a window's planes lie side by side. */
void kernel_step_windows(const struct kernel *kernel, struct window *windows, uint32_t count,
                         uint32_t ticks, uint32_t parity);

#endif
