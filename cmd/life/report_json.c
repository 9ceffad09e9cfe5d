#include <inttypes.h>

#include "cmd/life/report.h"

#define REPLACEMENT_CHARACTER 0xfffd

/* Decodes one character of UTF-8 and returns its length; a stray byte is a character too. */
static size_t decode(const unsigned char *text, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 0;
    while ((text[0] << length & 0x80) != 0) {
        length++;
    }
    *character = length == 0 ? text[0] : REPLACEMENT_CHARACTER;
    if (length < 2 || length > 4) {
        return 1;
    }
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 1;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
        return 1;
    }
    *character = code;
    return length;
}

/* Also escapes what a terminal would obey, and what some readers take for a line's end. */
static bool needs_escape(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0x2028 ||
           character == 0x2029 || character == REPLACEMENT_CHARACTER;
}

static void print_characters(FILE *stream, const char *text)
{
    while (*text != '\0') {
        uint32_t character = 0;
        const size_t length = decode((const unsigned char *)text, &character);
        if (needs_escape(character)) {
            (void)fprintf(stream, "\\u%04" PRIx32, character);
        } else {
            if (character == '"' || character == '\\') {
                (void)fputc('\\', stream);
            }
            (void)fwrite(text, 1, length, stream);
        }
        text += length;
    }
}

static void print_text(FILE *stream, const char *before, const char *text)
{
    (void)fprintf(stream, "%s\"", before);
    print_characters(stream, text);
    (void)fputc('"', stream);
}

static void print_input(FILE *stream, const struct report *report)
{
    print_text(stream, "{\"input\": ", report->input);
    if (report->index != 0) {
        (void)fprintf(stream, ", \"index\": %" PRIu64, report->index);
    }
}

static void print_extent(FILE *stream, const struct life_extent *extent)
{
    char population[LIFE_COUNT_TEXT_SIZE];
    (void)fprintf(stream, ", \"population\": %s", life_count_text(extent->population, population));
    if (extent->population.low == 0 && extent->population.high == 0) {
        (void)fputs(", \"bounds\": null", stream);
        return;
    }
    const struct life_rect *bounds = &extent->bounds;
    (void)fprintf(stream,
                  ", \"bounds\": {\"min_x\": %" PRId64 ", \"max_x\": %" PRId64
                  ", \"min_y\": %" PRId64 ", \"max_y\": %" PRId64 "}",
                  bounds->min_x, bounds->max_x, bounds->min_y, bounds->max_y);
}

static void print_fate(FILE *stream, const struct life_analysis *analysis)
{
    print_text(stream, ", \"kind\": ", life_kind_name(analysis->kind));
    if (analysis->period == 0) {
        (void)fputs(", \"period\": null, \"dx\": null, \"dy\": null", stream);
    } else {
        (void)fprintf(stream, ", \"period\": %" PRIu64 ", \"dx\": %" PRId64 ", \"dy\": %" PRId64,
                      analysis->period, analysis->dx, analysis->dy);
    }
    if (analysis->kind == LIFE_UNSETTLED) {
        (void)fputs(", \"lifespan\": null", stream);
        print_text(stream, ", \"cap\": ", analysis->too_populous ? "population" : "ticks");
    } else {
        (void)fprintf(stream, ", \"lifespan\": %" PRIu64, analysis->lifespan);
    }
    if (analysis->apgcode != NULL) {
        print_text(stream, ", \"apgcode\": ", analysis->apgcode);
    }
}

static void print_census(FILE *stream, const struct life_analysis *analysis)
{
    (void)fputs(", \"census\": {", stream);
    for (size_t i = 0; i < analysis->object_count; i++) {
        print_text(stream, i == 0 ? "" : ", ", analysis->objects[i].apgcode);
        (void)fprintf(stream, ": %" PRIu64, analysis->objects[i].count);
    }
    (void)fputc('}', stream);
}

void report_print_json(FILE *stream, const struct report *report, const struct settings *settings)
{
    print_input(stream, report);
    const char *name = life_info(report->universe)->name;
    if (name != NULL) {
        print_text(stream, ", \"name\": ", name);
    }
    print_text(stream, ", \"rule\": ", life_rule_name(life_rule(report->universe)));
    (void)fprintf(stream, ", \"tick\": %" PRIu64, report->tick);
    print_extent(stream, &report->extent);
    if (settings->until != NULL) {
        print_fate(stream, &report->analysis);
    }
    if (settings->census) {
        print_census(stream, &report->analysis);
    }
    (void)fputs("}\n", stream);
}

void report_print_failure(FILE *stream, const struct report *report, const struct life_error *error)
{
    print_input(stream, report);
    if (error->line != 0) {
        (void)fprintf(stream, ", \"line\": %" PRIu64, error->line);
    }
    print_text(stream, ", \"error\": ", error->message);
    (void)fputs("}\n", stream);
}
