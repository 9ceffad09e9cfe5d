/*
 * A library for LD_PRELOAD that makes one call fail, for test_faults.py.
 *
 *     FAULT_CALL    "allocate", "write", "close", "sync" or "name"
 *     FAULT_NUMBER  which of those calls fails, from 1; writes go on failing, as on a full disk
 *
 * At exit it prints how many such calls there were, and how many allocations were not freed.
 */
#define _GNU_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN: these names, and those of the parameters below, are the C library's. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *memory);

static const char *chosen_call = "";
static long chosen_number;
static atomic_long calls;
static atomic_long held;

__attribute__((constructor)) static void read_choice(void)
{
    const char *call = getenv("FAULT_CALL");
    const char *number = getenv("FAULT_NUMBER");
    chosen_call = call != NULL ? call : "";
    chosen_number = number != NULL ? strtol(number, NULL, 10) : 0;
}

__attribute__((destructor)) static void print_counts(void)
{
    (void)fprintf(stderr, "calls %ld held %ld\n", atomic_load(&calls), atomic_load(&held));
}

static bool fails(const char *call, int reason)
{
    if (strcmp(call, chosen_call) != 0) {
        return false;
    }
    const long number = ++calls;
    if (number != chosen_number &&
        (reason != ENOSPC || chosen_number == 0 || number < chosen_number)) {
        return false;
    }
    errno = reason;
    return true;
}

static void *hold(void *memory)
{
    held += memory != NULL;
    return memory;
}

void *malloc(size_t size)
{
    return fails("allocate", ENOMEM) ? NULL : hold(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return fails("allocate", ENOMEM) ? NULL : hold(__libc_calloc(count, size));
}

void *realloc(void *memory, size_t size)
{
    if (memory == NULL) {
        return malloc(size);
    }
    return fails("allocate", ENOMEM) ? NULL : __libc_realloc(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails("allocate", ENOMEM) ? NULL : hold(__libc_memalign(alignment, size));
}

int posix_memalign(void **memory, size_t alignment, size_t size)
{
    *memory = aligned_alloc(alignment, size);
    return *memory != NULL ? 0 : ENOMEM;
}

void free(void *memory)
{
    held -= memory != NULL;
    __libc_free(memory);
}

/* The write before the first that fails is cut short. */
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    if (fails("write", ENOSPC)) {
        return -1;
    }
    const bool is_last = strcmp(chosen_call, "write") == 0 && calls == chosen_number - 1;
    return syscall(SYS_write, descriptor, bytes, is_last ? (size + 1) / 2 : size);
}

int close(int descriptor)
{
    const bool was_written = (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    const long result = syscall(SYS_close, descriptor);
    return was_written && fails("close", EIO) ? -1 : (int)result;
}

/* These two do nothing when they succeed, which keeps the tests quick. */
int fsync(int descriptor)
{
    (void)descriptor;
    return fails("sync", EIO) ? -1 : 0;
}

int syncfs(int descriptor)
{
    return fsync(descriptor);
}

int rename(const char *from, const char *to)
{
    return fails("name", EIO) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

/* As on an older kernel, so that the way through /proc is tested on any. */
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    if ((flags & AT_EMPTY_PATH) != 0) {
        errno = ENOENT;
        return -1;
    }
    return fails("name", EIO) ? -1
                              : (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}
/* NOLINTEND */
