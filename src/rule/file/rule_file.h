/* Golly's rule files, and the older ones that hold only a table or a tree. */
#ifndef RULE_FILE_RULE_FILE_H
#define RULE_FILE_RULE_FILE_H

#include "rule/rule.h"

struct rule_file {
    const char *text; /* lines that end in LF, though the last need not */
    size_t size;
    const char *path;    /* for messages */
    uint64_t first_line; /* likewise */
    bool is_inline;      /* so that the rule keeps the text */
};

/* Narrows `file` to the rule that its "@RULE name" line begins, and returns whether it has one. */
bool rule_file_select(struct rule_file *file, const char *name);
/* Copies the name on the first "@RULE" line, and returns whether there is one. */
bool rule_file_name(const struct rule_file *file, char name[RULE_NAME_SIZE]);

/*
 * `shared` may be NULL, or gives the colours if `file` has none. A faulty file is
 * LIFE_ERROR_INPUT, with its line.
 */
const struct life_rule *rule_file_read(struct life_context *context, const struct rule_file *file,
                                       const struct rule_file *shared, const char *name,
                                       struct life_error *error);

#endif
