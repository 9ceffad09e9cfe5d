#define _GNU_SOURCE /* sched_getaffinity */

#include "os/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/bits.h"

#define PATH_SIZE 1024
/* How a line of /proc/self/cgroup begins its path. */
#define VERSION_1_MEMORY ":memory:"
#define VERSION_2 "0::"

static bool read_small_file(const char *path, char *text, size_t size)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const ssize_t length = read(file, text, size - 1);
    (void)close(file);
    text[MAX(length, 0)] = '\0';
    return length > 0;
}

/* A cgroup's file holds "max", an amount, or a quota and its period. */
static uint64_t read_limit(const char *path)
{
    char text[64];
    if (!read_small_file(path, text, sizeof text)) {
        return UINT64_MAX;
    }
    char *rest = NULL;
    const uint64_t amount = strtoull(text, &rest, 10);
    if (rest == text) {
        return UINT64_MAX;
    }
    const uint64_t period = strtoull(rest, NULL, 10);
    return period == 0 ? amount : (amount + period - 1) / period;
}

/* The tightest limit on our cgroup and its ancestors. `marker` finds its line in the list. */
static uint64_t cgroup_limit(const char *groups, const char *marker, const char *mount,
                             const char *name)
{
    const char *line = strstr(groups, marker);
    if (line == NULL) {
        return UINT64_MAX;
    }
    line += strlen(marker);
    char group[PATH_SIZE];
    (void)snprintf(group, sizeof group, "%.*s", (int)strcspn(line, "\n"), line);

    uint64_t least = UINT64_MAX;
    for (;;) {
        char path[PATH_SIZE];
        if (snprintf(path, sizeof path, "%s%s/%s", mount, group, name) < PATH_SIZE) {
            const uint64_t limit = read_limit(path);
            least = MIN(least, limit);
        }
        char *slash = strrchr(group, '/');
        if (slash == NULL || strcmp(group, "/") == 0) {
            return least;
        }
        *slash = '\0';
    }
}

uint64_t machine_cgroup_memory(void)
{
    char groups[4 * PATH_SIZE] = "";
    (void)read_small_file("/proc/self/cgroup", groups, sizeof groups);
    return strstr(groups, VERSION_1_MEMORY) != NULL
               ? cgroup_limit(groups, VERSION_1_MEMORY, "/sys/fs/cgroup/memory",
                              "memory.limit_in_bytes")
               : cgroup_limit(groups, VERSION_2, "/sys/fs/cgroup", "memory.max");
}

uint64_t machine_memory(void)
{
    struct rlimit space = {.rlim_cur = RLIM_INFINITY};
    struct rlimit data = space;
    (void)getrlimit(RLIMIT_AS, &space);
    (void)getrlimit(RLIMIT_DATA, &data);
    const long pages = sysconf(_SC_PHYS_PAGES);
    const uint64_t memory =
        pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX;
    return MIN(memory, MIN(space.rlim_cur, data.rlim_cur));
}

static long usable_cpus(void)
{
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0) {
        return CPU_COUNT(&set);
    }
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

uint32_t machine_cpus(void)
{
    const long cpus = usable_cpus();
    const uint64_t quota = read_limit("/sys/fs/cgroup/cpu.max");
    return cpus < 1 || quota < 1 ? 1 : (uint32_t)MIN((uint64_t)cpus, quota);
}
