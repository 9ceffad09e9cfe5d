#include <string.h>

#include "config/options.h"
#include "config/values.h"

#define HELP_COLUMN 26
#define HELP_WIDTH 80

static const char introduction[] =
    "Usage: life [OPTION]... [FILE]...\n"
    "Runs Conway's Game of Life and its relatives on a plane of 64-bit coordinates.\n"
    "\n"
    "  life -input seed.lif -ticks 1000 -output out.lif\n"
    "  life -input seed.lif -ticks 100 -outdir frames/\n"
    "  life -ticks 2^50 -output gun.mc gun.rle\n"
    "  life -census acorn.rle\n"
    "  life -watch -random 64x64\n";

static const char conclusion[] =
    "\n"
    "Options take one dash or two, and `-name value` or `-name=value`. Switches also\n"
    "take =true and =false. A flag beats the configuration file, which beats what the\n"
    "pattern's file says.\n"
    "\n"
    "Exit status: 0 done; 1 bad input or a failure while running; 2 bad options or\n"
    "configuration; 128+N after signal N. `man life` has more.\n";

/* Fills the right-hand column with words, from `column` on the present line. */
static void print_wrapped(FILE *stream, const char *text, int column)
{
    while (*text != '\0') {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH) {
            (void)fputc('\n', stream);
            column = 0;
        }
        const int gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        column += fprintf(stream, "%*s%.*s", gap, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    (void)fputc('\n', stream);
}

static void print_option(FILE *stream, const struct option_spec *option)
{
    int column = fprintf(stream, "  -%s", option->name);
    if (option->alias != NULL) {
        column += fprintf(stream, ", -%s", option->alias);
    }
    if (option->value != NULL) {
        column += fprintf(stream, " %s", option->value);
    }
    char choices[CHOICES_TEXT_SIZE];
    char text[2 * CHOICES_TEXT_SIZE];
    if (option->choices != NULL) {
        (void)snprintf(text, sizeof text, "%s (%s)", option->help, choices_text(option, choices));
    }
    print_wrapped(stream, option->choices != NULL ? text : option->help, column);
}

void help_print(FILE *stream)
{
    (void)fputs(introduction, stream);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (option_table[i].group != NULL) {
            (void)fprintf(stream, "\n%s:\n", option_table[i].group);
        }
        print_option(stream, &option_table[i]);
    }
    (void)fputs(conclusion, stream);
}
