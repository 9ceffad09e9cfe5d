/* Names of files. The functions that return an int give 0 or an errno. */
#ifndef OS_PATH_H
#define OS_PATH_H

#include <limits.h>
#include <stddef.h>
#include <sys/stat.h>

#define OWN_PROCESS "/proc/self"
#define OWN_DESCRIPTORS OWN_PROCESS "/fd"

/* Up to and with its last slash. */
size_t folder_length(const char *path);
/* The path of `name` in the folder of `sibling`, which may be `path` itself. */
int path_beside(char path[PATH_MAX], const char *sibling, const char *name);
/* Leaves in `path` the end of the chain of symlinks from `start`; ENOENT if that does not exist. */
int follow_links(char path[PATH_MAX], const char *start, struct stat *status);

#endif
