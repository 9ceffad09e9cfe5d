/* Undoes what web pages, mail and old editors do to a configuration file. */
#ifndef CONFIG_TIDY_H
#define CONFIG_TIDY_H

#include <stddef.h>

/* Copies `text` to `tidy`, and returns its size there, which is no larger. Lines keep their
 * numbers. */
size_t yaml_tidy(const char *text, size_t size, char *tidy);

#endif
