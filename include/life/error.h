/* How liblife fails: a function returns false or NULL and fills in the caller's error. */
#ifndef LIFE_ERROR_H
#define LIFE_ERROR_H

#include <stdint.h>

#if defined(__GNUC__)
#define LIFE_VISIBLE __attribute__((visibility("default")))
#else
#define LIFE_VISIBLE
#endif

#ifdef __cplusplus
#define LIFE_API extern "C" LIFE_VISIBLE
#else
#define LIFE_API LIFE_VISIBLE
#endif

enum life_status {
    LIFE_OK,
    LIFE_ERROR_INPUT,       /* a pattern or another file's contents are wrong */
    LIFE_ERROR_SETTING,     /* the caller asked for something wrong or impossible */
    LIFE_ERROR_IO,          /* the system refused a read or a write */
    LIFE_ERROR_CLOSED_PIPE, /* nobody reads the output any more */
    LIFE_ERROR_MEMORY,      /* the memory limit, or the machine's, was reached */
    LIFE_ERROR_LIMIT,       /* the work plainly cannot fit, and was not begun */
    LIFE_ERROR_CANCELLED,   /* the poll hook said to stop */
};

/* Every `struct life_error *` parameter may be NULL. The texts hold no control characters. */
struct life_error {
    enum life_status status;
    uint64_t line;     /* from 1; 0 when no line is to blame */
    char file[512];    /* empty when no file is to blame */
    char message[768]; /* "cause; remedy" */
};

#endif
