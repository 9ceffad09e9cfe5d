#include "format/rule_header.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "format/text/scan.h"

/* Room for the longest rule as people may spell it, with blanks and a bounded grid. */
#define TEXT_SIZE 512

static bool copy_text(struct span text, char copy[TEXT_SIZE], struct life_error *error)
{
    text = span_trim(text);
    if (text.length >= TEXT_SIZE || memchr(text.start, '\0', text.length) != NULL) {
        return fail(error, LIFE_ERROR_INPUT, "'%.*s...' is no rule or world; mend the line",
                    SPAN_QUOTE(text));
    }
    memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    return true;
}

/* What would be a bad setting from the user is bad input from a file. */
static bool blame_line(const struct read_job *job, uint64_t line, const struct life_error *cause,
                       struct life_error *error)
{
    return input_fail(job->input, line, error, "%s", cause->message);
}

/* The bounded grid of a rule that we do not run. */
static bool parse_grid_alone(const char *text, struct rule_text *parsed, struct life_error *error)
{
    const char *colon = strchr(text, ':');
    parsed->overlay = OVERLAY_NONE;
    parsed->has_world = colon != NULL;
    return colon == NULL || world_parse_suffix(colon + 1, &parsed->world, error);
}

bool header_read_rule(const struct read_job *job, struct span text, uint64_t line,
                      struct pattern_header *header, enum rule_overlay *overlay,
                      struct life_error *error)
{
    char copy[TEXT_SIZE];
    struct life_error cause;
    struct rule_text parsed;
    if (!copy_text(text, copy, &cause)) {
        return blame_line(job, line, &cause, error);
    }
    header->has_rule = rule_scope_parse(job->rules, copy, &parsed, &cause);
    if (header->has_rule) {
        header->rule = parsed.rule;
    } else if (cause.status != LIFE_ERROR_SETTING) {
        return fail(error, cause.status, "%s", cause.message);
    } else if (job->rule_overridden && parse_grid_alone(copy, &parsed, &cause)) {
        text_make_printable(copy);
        context_note(job->context, "%s: the file's rule %s is replaced by the one given",
                     input_name(job->input), copy);
    } else {
        return blame_line(job, line, &cause, error);
    }
    if (parsed.has_world) {
        header->has_world = true;
        header->world = parsed.world;
    }
    *overlay = parsed.overlay;
    if (parsed.overlay != OVERLAY_NONE) {
        context_note(job->context, "%s: %s is read as Life, its odd states alive",
                     input_name(job->input),
                     parsed.overlay == OVERLAY_HISTORY ? "LifeHistory" : "LifeSuper");
    }
    return true;
}

bool header_take_rule_mark(struct span *line)
{
    struct span rest = *line;
    struct span word;
    if (!scan_mark(&rest, "#r") || !span_take_word(&rest, &word) || rest.length > 0) {
        return false;
    }
    const bool is_rule = span_holds(word, "/") ? !span_holds(word, "://") : line->start[1] == 'r';
    *line = is_rule ? word : *line;
    return is_rule;
}

bool header_read_world(const struct read_job *job, struct span text, uint64_t line,
                       struct pattern_header *header, struct life_error *error)
{
    char copy[TEXT_SIZE];
    struct life_error cause;
    struct life_world world;
    if (!copy_text(text, copy, &cause) || !world_parse_text(copy, &world, &cause)) {
        return blame_line(job, line, &cause, error);
    }
    if (!header->has_world) {
        header->has_world = true;
        header->world = world;
    }
    return true;
}

char *header_rule_label(const struct pattern *pattern, char label[RULE_LABEL_SIZE])
{
    char suffix[WORLD_TEXT_SIZE];
    const bool bounded = world_suffix(pattern->world, suffix) && suffix[0] != '\0';
    (void)snprintf(label, RULE_LABEL_SIZE, "%s%s%s", pattern->rule->name, bounded ? ":" : "",
                   bounded ? suffix : "");
    return label;
}

void header_write_world(struct output *output, const struct life_world *world)
{
    char text[WORLD_TEXT_SIZE];
    if (!world_suffix(world, text)) {
        output_printf(output, WORLD_MARK " %s\n", world_text(world, text));
    }
}
