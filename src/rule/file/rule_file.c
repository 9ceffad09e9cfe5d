#include "rule/file/rule_file.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "rule/file/section.h"

static void drop_line(struct rule_file *file)
{
    const char *end = memchr(file->text, '\n', file->size);
    const size_t length = end != NULL ? (size_t)(end - file->text) + 1 : file->size;
    file->text += length;
    file->size -= length;
    file->first_line++;
}

/* The length of the first line up to the end of `heading`, or 0 if it begins otherwise. */
static size_t heading_length(const struct rule_file *file, const char *heading)
{
    size_t length = 0;
    while (length < file->size && isblank((unsigned char)file->text[length])) {
        length++;
    }
    const size_t size = strlen(heading);
    const bool matches =
        file->size - length >= size && strncasecmp(file->text + length, heading, size) == 0;
    length += size;
    /* "@" stands for any heading. */
    return matches && (size == 1 || length == file->size ||
                       !isalnum((unsigned char)file->text[length]))
               ? length
               : 0;
}

/* Drops the lines before the heading's, and returns whether there is one. */
static bool seek_heading(struct rule_file *file, const char *heading)
{
    while (file->size > 0 && heading_length(file, heading) == 0) {
        drop_line(file);
    }
    return file->size > 0;
}

/* Drops all from the heading on, but never the first line. */
static void end_at_heading(struct rule_file *file, const char *heading)
{
    struct rule_file rest = *file;
    drop_line(&rest);
    (void)seek_heading(&rest, heading);
    file->size -= rest.size;
}

bool rule_file_name(const struct rule_file *file, char name[RULE_NAME_SIZE])
{
    struct rule_file rest = *file;
    size_t length = 0;
    if (seek_heading(&rest, "@RULE")) {
        for (size_t i = heading_length(&rest, "@RULE");
             i < rest.size && length + 1 < RULE_NAME_SIZE; i++) {
            if (!isspace((unsigned char)rest.text[i])) {
                name[length++] = rest.text[i];
            } else if (length > 0 || rest.text[i] == '\n') {
                break;
            }
        }
    }
    name[length] = '\0';
    return length > 0;
}

bool rule_file_select(struct rule_file *file, const char *name)
{
    for (char found[RULE_NAME_SIZE]; seek_heading(file, "@RULE"); drop_line(file)) {
        if (rule_file_name(file, found) && strcasecmp(found, name) == 0) {
            end_at_heading(file, "@RULE");
            return true;
        }
    }
    return false;
}

/* A string that ends in LF. A NUL in the text becomes a character that no reader takes. */
static char *copy_text(struct life_context *context, const struct rule_file *file,
                       struct life_error *error)
{
    char *copy = memory_new(context, file->size + 2, 1, error);
    for (size_t i = 0; copy != NULL && i < file->size; i++) {
        copy[i] = (char)(file->text[i] != '\0' ? file->text[i] : '?');
    }
    if (copy != NULL && (file->size == 0 || copy[file->size - 1] != '\n')) {
        copy[file->size] = '\n';
    }
    return copy;
}

/* The lines below the first such heading, in `copy`. */
static struct section find_section(const struct rule_file *file, char *copy, const char *heading)
{
    struct rule_file part = *file;
    if (!seek_heading(&part, heading)) {
        return (struct section){.path = file->path, .line = file->first_line};
    }
    end_at_heading(&part, "@");
    drop_line(&part);
    char *start = copy + (part.text - file->text);
    return (struct section){start, start + part.size, file->path, part.first_line - 1};
}

static bool read_tree(const struct rule_file *file, char *copy, struct tree_builder *builder,
                      branch *root, struct life_error *error)
{
    const struct section table = find_section(file, copy, "@TABLE");
    const struct section tree = find_section(file, copy, "@TREE");
    bool is_tree = tree.next != NULL && (table.next == NULL || tree.line < table.line);
    struct section section = is_tree ? tree : table;
    if (section.next == NULL) {
        struct rule_file rest = *file;
        if (seek_heading(&rest, "@") || copy[strspn(copy, " \t\n")] == '\0') {
            return section_fail(
                &section, error,
                "the rule has no @TABLE or @TREE section; check that it was copied whole");
        }
        section = (struct section){copy, copy + file->size, file->path, file->first_line - 1};
        is_tree = strstr(copy, "num_nodes") != NULL;
    }
    if (!(is_tree ? tree_text_read : table_read)(&section, builder, root, error)) {
        return false;
    }
    return builder->error.status != LIFE_ERROR_LIMIT ||
           section_fail(&section, error, "%s", builder->error.message);
}

static bool read_colours(struct life_context *context, const struct rule_file *file,
                         uint32_t states, struct colour *colours, struct life_error *error)
{
    char *copy = copy_text(context, file, error);
    if (copy == NULL) {
        return false;
    }
    struct section section = find_section(file, copy, "@COLORS");
    colours_read(&section, states, colours);
    memory_free(copy);
    return true;
}

const struct life_rule *rule_file_read(struct life_context *context, const struct rule_file *file,
                                       const struct rule_file *shared, const char *name,
                                       struct life_error *error)
{
    struct rule_file rest = *file;
    const struct rule_file *coloured =
        shared == NULL || seek_heading(&rest, "@COLORS") ? file : shared;
    struct tree_builder builder = {.context = context};
    struct colour colours[RULE_MAX_STATES];
    branch root = BRANCH_NONE;
    char *copy = copy_text(context, file, error);
    const bool ok = copy != NULL && read_tree(file, copy, &builder, &root, error) &&
                    read_colours(context, coloured, builder.states, colours, error);
    memory_free(copy);
    copy = ok && file->is_inline ? copy_text(context, file, error) : NULL;
    if (!ok || (file->is_inline && copy == NULL)) {
        tree_builder_end(&builder);
        return NULL;
    }
    const struct life_rule draft = {
        .name = name,
        .named_with_states = true,
        .from_file = true,
        .is_hexagonal = builder.inputs.levels == hexagonal_inputs.levels,
        .colours = colours,
        .inline_text = copy,
    };
    const struct life_rule *rule = tree_builder_finish(&builder, root, draft, error);
    if (rule == NULL && error != NULL && error->status == LIFE_ERROR_LIMIT) {
        error->status = LIFE_ERROR_INPUT;
        (void)fail_at(error, file->path, file->first_line);
    }
    memory_free(copy);
    return rule;
}
