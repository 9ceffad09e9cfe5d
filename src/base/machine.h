/* What the system lets this process use. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdint.h>

struct machine {
    /* Bytes: the least of its memory, the cgroups' limits and the address-space limit. */
    uint64_t memory;
    /* Those of the affinity mask, or fewer under a cgroup's quota. At least 1. */
    uint32_t cpus;
};

struct machine machine_probe(void);

#endif
