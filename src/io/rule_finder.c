#include "io/rule_finder.h"

#include <string.h>

#include "base/bits.h"
#include "format/inline_rule.h"
#include "rule/file/search.h"

static uint64_t hash_text(uint64_t hash, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = mix64(hash + (unsigned char)text[i]);
    }
    return mix64(hash + size);
}

static const struct life_rule *search(struct rule_finder *finder, struct life_context *context,
                                      const char *name, struct life_error *error)
{
    const struct input_copy *kept =
        finder->input != NULL ? input_rules(finder->input) : &(struct input_copy){0};
    const uint64_t key =
        hash_text(hash_text(finder->takes_paths, name, strlen(name)), kept->text, kept->size);
    if (finder->last == NULL || key != finder->last_key) {
        struct rule_search where = {
            .pattern_path = finder->input != NULL ? input_path(finder->input) : NULL,
            .inline_text = kept->text,
            .inline_size = kept->size,
            .inline_line = kept->first_line,
            .takes_paths = finder->takes_paths,
        };
        rule_release(finder->last);
        finder->last = rule_search_find(&where, context, name, error);
        finder->last_key = key;
    }
    return finder->last != NULL ? rule_share(context, finder->last, error) : NULL;
}

/* A rule right below the pattern comes first, and one below later patterns last. */
const struct life_rule *rule_finder_find(void *self, struct life_context *context, const char *name,
                                         struct life_error *error)
{
    struct rule_finder *finder = self;
    struct input *input =
        finder->input != NULL && !input_is_binary(finder->input) ? finder->input : NULL;
    struct life_error fault;
    bool is_found = false;
    if (input != NULL && !inline_rule_seek(input, name, false, &is_found, error)) {
        return NULL;
    }
    const struct life_rule *rule = search(finder, context, name, &fault);
    if (rule == NULL && fault.status == LIFE_ERROR_SETTING && input != NULL && !is_found &&
        inline_rule_seek(input, name, true, &is_found, &fault) && is_found) {
        rule = search(finder, context, name, &fault);
    }
    if (rule == NULL && error != NULL) {
        *error = fault;
        (void)fail_at(error, input != NULL && fault.line != 0 ? input_name(input) : NULL,
                      fault.line);
    }
    return rule;
}

void rule_finder_end(struct rule_finder *finder)
{
    rule_release(finder->last);
}
