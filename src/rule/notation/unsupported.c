/* Rules that we know by sight and do not run, so that a refusal can say what they are. */
#include <ctype.h>
#include <fnmatch.h>

#include "base/bits.h"
#include "rule/notation/notation.h"

/* Shell patterns for the text in lower case; the first match counts. */
static const struct {
    const char *pattern;
    const char *kind;
} foreign_rules[] = {
    {"m[0-9]*[,;]*", "a Margolus rule"},
    {"ms,d*", "a Margolus rule"},
    {"3d*", "a three-dimensional rule"},
    {"jvn29", "a JvN self-replicator rule"},
    {"nobili32", "a JvN self-replicator rule"},
    {"hutton32", "a JvN self-replicator rule"},
    {"[b0-9/]*[0-9][-omp]*h", "a non-totalistic hexagonal rule"},
    {"b[0-9]*/s*l", "a triangular rule"},
    {"b[0-9]*/s*l[ev]", "a triangular rule"},
};

const char *foreign_rule_kind(const char *text)
{
    char lower[RULE_NAME_SIZE] = {0};
    for (size_t i = 0; text[i] != '\0' && i + 1 < sizeof lower; i++) {
        lower[i] = (char)tolower((unsigned char)text[i]);
    }
    for (size_t i = 0; i < COUNT_OF(foreign_rules); i++) {
        if (fnmatch(foreign_rules[i].pattern, lower, 0) == 0) {
            return foreign_rules[i].kind;
        }
    }
    return NULL;
}
