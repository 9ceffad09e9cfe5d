#include "config/document.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/sources.h"
#include "config/tidy.h"

/* libyaml takes quadratic time over nesting and over anchors. Our deepest key is at 3. */
#define MAX_DEPTH 16
#define MAX_REFERENCES 256

struct tally {
    int depth;
    int references;
    int documents; /* that hold anything */
    int skipped;   /* the empty ones before those */
};

static bool is_null_text(const yaml_char_t *value, yaml_scalar_style_t style)
{
    const char *text = (const char *)value;
    return style == YAML_PLAIN_SCALAR_STYLE &&
           (*text == '\0' || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
}

bool node_is_null(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE &&
           is_null_text(node->data.scalar.value, node->data.scalar.style);
}

static bool fail_syntax(const yaml_parser_t *parser, const char *path, const char *bytes,
                        struct life_error *error)
{
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) {
        return fail_without_memory(error);
    }
    if (parser->error == YAML_READER_ERROR) {
        uint64_t line = 1;
        for (size_t i = 0; i < parser->problem_offset; i++) {
            line += bytes[i] == '\n' ? 1 : 0;
        }
        (void)life_fail(error, LIFE_ERROR_SETTING, "this is not text (%s); save it as UTF-8",
                        parser->problem);
        return life_fail_at(error, path, line);
    }
    const size_t rest = (size_t)(parser->buffer.last - parser->buffer.pointer);
    if (parser->error == YAML_SCANNER_ERROR && rest > 0 && *parser->buffer.pointer == '\t') {
        (void)life_fail(error, LIFE_ERROR_SETTING, "YAML allows no tabs here; indent with spaces");
        return life_fail_at(error, path, parser->problem_mark.line + 1);
    }
    /* An unclosed quote or a key without its colon is noticed only lines later. */
    const bool began_earlier = parser->error == YAML_SCANNER_ERROR && parser->context != NULL;
    (void)life_fail(error, LIFE_ERROR_SETTING,
                    "this is not YAML (%s); write `key: value`, and put odd values in 'quotes'",
                    parser->problem);
    return life_fail_at(error, path,
                        (began_earlier ? parser->context_mark : parser->problem_mark).line + 1);
}

static bool tally_event(struct tally *tally, const yaml_event_t *event, struct life_error *error)
{
    const yaml_char_t *anchor = NULL;
    const bool is_root = tally->depth == 0;
    switch (event->type) {
    case YAML_SEQUENCE_START_EVENT:
        anchor = event->data.sequence_start.anchor;
        tally->depth++;
        break;
    case YAML_MAPPING_START_EVENT:
        anchor = event->data.mapping_start.anchor;
        tally->depth++;
        break;
    case YAML_ALIAS_EVENT:
        anchor = event->data.alias.anchor;
        break;
    case YAML_SCALAR_EVENT:
        if (is_root && is_null_text(event->data.scalar.value, event->data.scalar.style)) {
            tally->skipped += tally->documents == 0 ? 1 : 0;
            return true;
        }
        anchor = event->data.scalar.anchor;
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        tally->depth--;
        return true;
    default:
        return true;
    }
    if (is_root && ++tally->documents > 1) {
        return life_fail(error, LIFE_ERROR_SETTING,
                         "a second YAML document begins here; remove the --- before it");
    }
    if (anchor != NULL && ++tally->references > MAX_REFERENCES) {
        return life_fail(error, LIFE_ERROR_SETTING,
                         "there are more than %d anchors and aliases; write the values out",
                         MAX_REFERENCES);
    }
    return tally->depth <= MAX_DEPTH ||
           life_fail(error, LIFE_ERROR_SETTING,
                     "this is nested more than %d deep, and no setting is; check the brackets",
                     MAX_DEPTH);
}

static bool start_parser(yaml_parser_t *parser, const void *bytes, size_t size,
                         struct life_error *error)
{
    if (!yaml_parser_initialize(parser)) {
        return fail_without_memory(error);
    }
    yaml_parser_set_input_string(parser, bytes, size);
    return true;
}

/* A pass over the events, which can stop at a limit, as loading cannot. */
static bool check_limits(const char *path, const void *bytes, size_t size, struct tally *tally,
                         struct life_error *error)
{
    yaml_parser_t parser;
    if (!start_parser(&parser, bytes, size, error)) {
        return false;
    }
    bool ok = true;
    for (bool ended = false; ok && !ended;) {
        yaml_event_t event;
        ok = yaml_parser_parse(&parser, &event) || fail_syntax(&parser, path, bytes, error);
        if (ok) {
            ended = event.type == YAML_STREAM_END_EVENT;
            ok = tally_event(tally, &event, error) ||
                 life_fail_at(error, path, event.start_mark.line + 1);
            yaml_event_delete(&event);
        }
    }
    yaml_parser_delete(&parser);
    return ok;
}

static bool load_tidy(const char *path, const char *bytes, size_t size, yaml_document_t *document,
                      struct life_error *error)
{
    struct tally tally = {0};
    yaml_parser_t parser;
    if (!check_limits(path, bytes, size, &tally, error) ||
        !start_parser(&parser, bytes, size, error)) {
        return false;
    }
    bool ok = yaml_parser_load(&parser, document);
    for (int i = 0; ok && i < tally.skipped; i++) {
        yaml_document_delete(document);
        ok = yaml_parser_load(&parser, document);
    }
    ok = ok || fail_syntax(&parser, path, bytes, error);
    yaml_parser_delete(&parser);
    return ok;
}

bool document_load(const char *path, const void *bytes, size_t size, yaml_document_t *document,
                   struct life_error *error)
{
    if (size > MAX_CONFIGURATION_SIZE) {
        (void)life_fail(error, LIFE_ERROR_SETTING,
                        "a configuration file holds at most %zu KiB; a pattern goes after -input",
                        MAX_CONFIGURATION_SIZE >> 10);
        return life_fail_at(error, path, 0);
    }
    char *tidy = calloc(size + 1, 1);
    if (tidy == NULL) {
        return fail_without_memory(error);
    }
    const bool ok =
        load_tidy(path, tidy, size > 0 ? yaml_tidy(bytes, size, tidy) : 0, document, error);
    free(tidy);
    return ok;
}
