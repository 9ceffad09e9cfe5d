/* What the system lets this process use. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdint.h>

/* Bytes: the least of the machine's memory, its cgroups' limits and the address-space limit. */
uint64_t machine_memory(void);
/* The CPUs of its affinity mask, or fewer under a cgroup's quota. At least 1. */
uint32_t machine_cpus(void);

#endif
