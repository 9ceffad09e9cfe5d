/* What the system lets this process use. */
#ifndef OS_MACHINE_H
#define OS_MACHINE_H

#include <stdint.h>

/* `root` is the folder that holds proc/ and sys/: "" but in tests. */

/* Bytes: the least of the machine's memory, the process's resource limits and its cgroups'. */
uint64_t machine_memory(const char *root);
/* Those of its affinity mask, or fewer under a cgroup's quota. At least 1. */
uint32_t machine_cpus(const char *root);

#endif
