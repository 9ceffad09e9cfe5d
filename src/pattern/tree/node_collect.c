/*
 * Garbage collection by marking and sliding. As children come before their parents, one pass from
 * the end marks all that is needed. The marks borrow the slots, which are rebuilt afterwards.
 */
#include <stdlib.h>
#include <string.h>

#include "pattern/tree/node_store.h"

#define MARK_BITS 32
#define AGE_SAMPLES 256

struct mark_word {
    uint32_t bits;
    uint32_t before; /* the marks in earlier words */
};

/* For nodes and for leaves, by the top bit of a reference. */
struct marks {
    struct mark_word *words[2];
};

static struct mark_word *word_of(const struct marks *marks, uint32_t square)
{
    return &marks->words[square / LEAF_MARK][square % LEAF_MARK / MARK_BITS];
}

static void mark(const struct marks *marks, uint32_t square)
{
    word_of(marks, square)->bits |= UINT32_C(1) << square % MARK_BITS;
}

static bool is_marked(const struct marks *marks, uint32_t square)
{
    return (word_of(marks, square)->bits >> square % MARK_BITS & 1) != 0;
}

static uint32_t renamed(const struct marks *marks, uint32_t square)
{
    const struct mark_word *word = word_of(marks, square);
    const uint32_t earlier = word->bits & ((UINT32_C(1) << square % MARK_BITS) - 1);
    return (square & LEAF_MARK) | (word->before + count_bits(earlier));
}

static size_t word_count(const struct node_table *table)
{
    return table->count / MARK_BITS + 1;
}

static size_t references_in(const struct quad *quad)
{
    return quad_is_memo(quad) ? 1 : QUARTERS;
}

/* Cheap futures age faster. */
static uint64_t age_of(const struct node_store *store, const struct node *node)
{
    const uint32_t cheapness = node->used % CLOCK_STEP;
    return (uint64_t)(store->clock - (node->used - cheapness)) * (cheapness + 1);
}

/* Marks the nodes that are younger than `age`, and their futures. */
static void mark_recent(const struct node_store *store, const struct marks *marks, uint64_t age)
{
    for (uint32_t i = 1; age != 0 && i < store->nodes.count; i++) {
        const struct node *node = node_at(store, i);
        if (age_of(store, node) < age) {
            mark(marks, i);
            mark(marks, node->future != FUTURE_UNKNOWN ? node->future : 0);
        }
    }
}

static void mark_children(const struct node_store *store, const struct marks *marks)
{
    for (size_t word = word_count(&store->nodes); word-- > 0;) {
        uint32_t below = UINT32_MAX;
        while ((marks->words[0][word].bits & below) != 0) {
            const uint32_t bit = highest_bit(marks->words[0][word].bits & below);
            const struct quad *quad = &node_at(store, (uint32_t)word * MARK_BITS + bit)->quad;
            for (size_t i = 0; i < references_in(quad); i++) {
                mark(marks, quad->parts[i]);
            }
            below = (UINT32_C(1) << bit) - 1;
        }
    }
}

/* Returns whether the marked items would leave enough of the table free. */
static bool count_marks(const struct node_table *table, struct mark_word *words)
{
    uint32_t total = 0;
    for (size_t i = 0; i < word_count(table); i++) {
        words[i].before = total;
        total += count_bits(words[i].bits);
    }
    return total <= table->capacity / 4 * 3;
}

static bool mark_all(const struct node_store *store, const struct marks *marks,
                     const uint32_t *roots, size_t count, uint64_t age)
{
    memset(marks->words[0], 0, word_count(&store->nodes) * sizeof(struct mark_word));
    memset(marks->words[1], 0, word_count(&store->leaves) * sizeof(struct mark_word));
    mark(marks, 0);
    mark(marks, LEAF_MARK);
    for (size_t i = 0; i < count; i++) {
        mark(marks, roots[i]);
    }
    mark_recent(store, marks, age);
    mark_children(store, marks);
    const bool nodes_fit = count_marks(&store->nodes, marks->words[0]);
    return count_marks(&store->leaves, marks->words[1]) && nodes_fit;
}

static int compare_ages(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void mark_what_fits(const struct node_store *store, const struct marks *marks,
                           const uint32_t *roots, size_t count)
{
    uint64_t ages[AGE_SAMPLES];
    for (uint64_t i = 0; i < AGE_SAMPLES; i++) {
        ages[i] = age_of(store, node_at(store, (uint32_t)(mix64(i + 1) % store->nodes.count)));
    }
    qsort(ages, AGE_SAMPLES, sizeof *ages, compare_ages);
    for (size_t share = AGE_SAMPLES / 2; share >= AGE_SAMPLES / 32; share = share * 5 / 8) {
        if (mark_all(store, marks, roots, count, MAX(ages[share], 1))) {
            return;
        }
    }
    (void)mark_all(store, marks, roots, count, 1);
}

static void slide_nodes(struct node_store *store, const struct marks *marks)
{
    uint32_t kept = 0;
    for (size_t word = 0; word < word_count(&store->nodes); word++) {
        for (uint32_t bits = marks->words[0][word].bits; bits != 0; bits &= bits - 1) {
            struct node node = *node_at(store, (uint32_t)word * MARK_BITS + lowest_bit(bits));
            for (size_t i = 0; i < references_in(&node.quad); i++) {
                node.quad.parts[i] = renamed(marks, node.quad.parts[i]);
            }
            const bool known = node.future != FUTURE_UNKNOWN && is_marked(marks, node.future);
            node.future = known ? renamed(marks, node.future) : FUTURE_UNKNOWN;
            *node_at(store, kept++) = node;
        }
    }
    store->nodes.count = kept;
}

static void slide_leaves(struct node_table *leaves, const struct mark_word *words)
{
    char *items = leaves->items;
    const size_t size = leaves->item_size;
    uint32_t kept = 0;
    for (size_t word = 0; word < word_count(leaves); word++) {
        for (uint32_t bits = words[word].bits; bits != 0; bits &= bits - 1) {
            memmove(items + kept++ * size, items + (word * MARK_BITS + lowest_bit(bits)) * size,
                    size);
        }
    }
    leaves->count = kept;
}

void node_store_collect(struct node_store *store, uint32_t *roots, size_t count, bool keeps_futures)
{
    const struct marks marks = {
        {(struct mark_word *)store->nodes.slots, (struct mark_word *)store->leaves.slots}};
    if (keeps_futures) {
        mark_what_fits(store, &marks, roots, count);
    } else {
        (void)mark_all(store, &marks, roots, count, 0);
    }
    for (size_t i = 0; i < count; i++) {
        roots[i] = renamed(&marks, roots[i]);
    }
    slide_nodes(store, &marks);
    slide_leaves(&store->leaves, marks.words[1]);
    node_store_index(store, &store->nodes);
    node_store_index(store, &store->leaves);
}
