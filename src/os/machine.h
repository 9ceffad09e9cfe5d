/* What the system lets this process use. */
#ifndef OS_MACHINE_H
#define OS_MACHINE_H

#include <stdint.h>

/* Bytes: the least of the machine's memory and the process's resource limits. */
uint64_t machine_memory(void);
/* The tightest limit among its cgroups, or UINT64_MAX. Finding it takes a tenth of a small run. */
uint64_t machine_cgroup_memory(void);
/* Those of its affinity mask, or fewer under a container's quota. At least 1. */
uint32_t machine_cpus(void);

#endif
