/* Starting a thread of the library's own. */
#ifndef OS_THREAD_H
#define OS_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* It blocks all signals, which are the program's to handle. Returns whether it started. */
bool thread_start(pthread_t *thread, void *(*function)(void *), void *argument);

#endif
