/* From the keys of a YAML document to settings. */
#include <inttypes.h>
#include <string.h>

#include "config/document.h"
#include "config/nearest.h"
#include "config/sources.h"
#include "config/values.h"

struct reader {
    struct settings *settings;
    yaml_document_t *document;
    struct life_error *error;
    uint64_t line; /* of the key or item being read */
};

/* One key of a mapping. */
struct entry {
    const yaml_node_t *value; /* NULL if it has none */
    uint64_t line;            /* 0 until the key is met */
};

static const yaml_node_t *visit_node(struct reader *reader, int index)
{
    const yaml_node_t *node = yaml_document_get_node(reader->document, index);
    reader->line = node->start_mark.line + 1;
    return node;
}

static const char *scalar_text(const struct reader *reader, const yaml_node_t *node,
                               const char *wanted)
{
    const char *found = node->type == YAML_SEQUENCE_NODE ? "a list" : "a mapping";
    if (node->type == YAML_SCALAR_NODE) {
        const char *text = (const char *)node->data.scalar.value;
        /* As a word processor leaves them, they would become part of a file's name. */
        const bool curly = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                           (strstr(text, "\u201c") == text || strstr(text, "\u2018") == text);
        if (!curly && strlen(text) == node->data.scalar.length) {
            return text;
        }
        found = curly ? "a curly quote" : "a NUL character";
    }
    (void)life_fail(reader->error, LIFE_ERROR_SETTING, "%s does not belong here; give %s", found,
                    wanted);
    return NULL;
}

static bool enter(struct reader *reader, struct entry *entry, const char *key, int value)
{
    if (entry->line != 0) {
        return life_fail(reader->error, LIFE_ERROR_SETTING,
                         "the key \"%s\" is repeated, after line %" PRIu64 "; keep one", key,
                         entry->line);
    }
    const yaml_node_t *node = yaml_document_get_node(reader->document, value);
    *entry = (struct entry){node_is_null(node) ? NULL : node, reader->line};
    return true;
}

/* A mapping that may have the two keys of `names`, and no other. */
static bool read_two_keys(struct reader *reader, const yaml_node_t *node,
                          const char *const names[2], struct entry entries[2])
{
    if (node->type != YAML_MAPPING_NODE) {
        return life_fail(reader->error, LIFE_ERROR_SETTING,
                         "a mapping belongs here; give the keys %s and %s", names[0], names[1]);
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const char *key = scalar_text(reader, visit_node(reader, pair->key), "a key");
        if (key == NULL) {
            return false;
        }
        const size_t i = strcmp(key, names[0]) == 0 ? 0 : 1;
        if (strcmp(key, names[i]) != 0) {
            return life_fail(reader->error, LIFE_ERROR_SETTING,
                             "unknown key \"%.80s\"; the keys here are %s and %s", key, names[0],
                             names[1]);
        }
        if (!enter(reader, &entries[i], key, pair->value)) {
            return false;
        }
    }
    return true;
}

static bool read_side(struct reader *reader, const struct entry *entry, int64_t *side, bool *given)
{
    if (entry->value == NULL) {
        return true;
    }
    *given = true;
    reader->line = entry->line;
    const char *text = scalar_text(reader, entry->value, "a whole number");
    return text != NULL && value_parse_coordinate(text, side, reader->error);
}

static bool read_axis(struct reader *reader, const struct entry *axis, struct entry sides[2])
{
    static const char *const names[] = {"minimum", "maximum"};
    if (axis->value == NULL) {
        return true;
    }
    reader->line = axis->line;
    return read_two_keys(reader, axis->value, names, sides);
}

static bool read_bounds(struct reader *reader, const yaml_node_t *node, struct bounds *bounds)
{
    static const char *const names[] = {"x", "y"};
    struct entry axes[2] = {{0}};
    struct entry x[2] = {{0}};
    struct entry y[2] = {{0}};
    struct life_rect *rect = &bounds->rect;
    return read_two_keys(reader, node, names, axes) && read_axis(reader, &axes[0], x) &&
           read_side(reader, &x[0], &rect->min_x, &bounds->has_min_x) &&
           read_side(reader, &x[1], &rect->max_x, &bounds->has_max_x) &&
           value_check_axis('x', rect->min_x, rect->max_x, reader->error) &&
           read_axis(reader, &axes[1], y) &&
           read_side(reader, &y[0], &rect->min_y, &bounds->has_min_y) &&
           read_side(reader, &y[1], &rect->max_y, &bounds->has_max_y) &&
           value_check_axis('y', rect->min_y, rect->max_y, reader->error);
}

static bool read_counts(struct reader *reader, const yaml_node_t *node, uint16_t *counts)
{
    *counts = 0;
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++) {
        const char *text = scalar_text(reader, visit_node(reader, *item), "a count from 0 to 8");
        if (text == NULL || !value_parse_counts(text, counts, reader->error)) {
            return false;
        }
    }
    return true;
}

static bool is_path(const struct option_spec *option)
{
    return option->kind == VALUE_INPUT || option->kind == VALUE_FILE ||
           option->kind == VALUE_DIRECTORY;
}

static bool read_value(struct reader *reader, enum option_id id, const yaml_node_t *node)
{
    const struct option_spec *option = &option_table[id];
    void *field = value_field(reader->settings, option);
    if (option->kind == VALUE_COUNTS && node->type == YAML_SEQUENCE_NODE) {
        return read_counts(reader, node, field);
    }
    if (option->kind == VALUE_BOUNDS && node->type != YAML_SCALAR_NODE) {
        return read_bounds(reader, node, field);
    }
    const char *text = scalar_text(reader, node, value_description(option));
    if (text != NULL && *text == '\0' && is_path(option)) {
        /* Templates and programs write "" for a file that is not wanted. */
        settings_unset(reader->settings, id);
        return true;
    }
    return text != NULL && value_parse(reader->settings, option, text, reader->error);
}

static bool read_pair(struct reader *reader, const yaml_node_pair_t *pair,
                      struct entry entries[OPTION_COUNT])
{
    const char *key = scalar_text(reader, visit_node(reader, pair->key), "a key, such as ticks");
    if (key == NULL) {
        return false;
    }
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        if (option_table[id].key == NULL || strcmp(option_table[id].key, key) != 0) {
            continue;
        }
        if (!enter(reader, &entries[id], key, pair->value)) {
            return false;
        }
        if (entries[id].value == NULL) {
            return true;
        }
        struct origin *origin = &reader->settings->origins[id];
        *origin = (struct origin){FROM_YAML, reader->line};
        if (read_value(reader, id, entries[id].value)) {
            return true;
        }
        origin->line = reader->line;
        return settings_blame(reader->settings, id, reader->error);
    }
    return life_fail(reader->error, LIFE_ERROR_SETTING, "unknown key \"%.80s\"; did you mean %s?",
                     key, nearest_key(key));
}

static bool read_root(struct reader *reader, const yaml_node_t *root)
{
    reader->line = root->start_mark.line + 1;
    if (root->type != YAML_MAPPING_NODE) {
        return life_fail(reader->error, LIFE_ERROR_SETTING,
                         "there are no keys here; write lines such as `ticks: 100`, with a space "
                         "after the colon");
    }
    struct entry entries[OPTION_COUNT] = {{0}};
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        if (!read_pair(reader, pair, entries)) {
            return false;
        }
    }
    return true;
}

bool keys_read(struct settings *settings, const void *bytes, size_t size, struct life_error *error)
{
    yaml_document_t document;
    if (!document_load(settings->configuration, bytes, size, &document, error)) {
        return false;
    }
    struct reader reader = {settings, &document, error, 0};
    const yaml_node_t *root = yaml_document_get_root_node(&document);
    const bool ok = root == NULL || read_root(&reader, root) ||
                    life_fail_at(error, settings->configuration, reader.line);
    yaml_document_delete(&document);
    return ok;
}
