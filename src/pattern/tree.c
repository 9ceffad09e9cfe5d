#include "pattern/tree.h"

#include "base/memory.h"

void tree_free(struct tree *tree)
{
    memory_free(tree);
}

struct source tree_source(struct tree *tree)
{
    return (struct source){.self = tree};
}
