#include "cmd/life/viewer/history.h"

#include <stdlib.h>

#include "life/message.h"

bool history_push(struct history *history, struct history_entry entry, struct life_error *error)
{
    if (history->count == history->capacity) {
        const size_t capacity = 2 * history->capacity + 16;
        struct history_entry *entries = realloc(history->entries, capacity * sizeof *entries);
        if (entries == NULL) {
            return life_fail(error, LIFE_ERROR_MEMORY, "out of memory for undoing; save, and quit");
        }
        history->entries = entries;
        history->capacity = capacity;
    }
    history->entries[history->count++] = entry;
    return true;
}

struct history_entry *history_top(const struct history *history)
{
    return history->count > 0 ? &history->entries[history->count - 1] : NULL;
}

void history_drop(struct history *history)
{
    life_free(history->entries[--history->count].universe);
}

void history_free(struct history *history)
{
    while (history->count > 0) {
        history_drop(history);
    }
    free(history->entries);
}
