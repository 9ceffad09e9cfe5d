/* Stopping on SIGINT, SIGTERM, SIGHUP and -max-time. */
#ifndef CMD_LIFE_STOP_H
#define CMD_LIFE_STOP_H

#include <stdbool.h>
#include <stdint.h>

/* The exit status after a signal is this plus its number. */
#define STATUS_SIGNALLED 128

/* `max_time` is in milliseconds, or 0. A signal repeated a second later ends the process. */
void stop_install(uint64_t max_time);

/* Once true, a mode saves what it should and fails with LIFE_ERROR_CANCELLED. */
bool stop_requested(void);
/* The signal that asked; SIGALRM for -max-time, and 0 for none. */
int stop_signal(void);

/* The context's poll hook: cancels the library's work once a stop is requested. */
bool stop_poll(void *user);
/* While deferred it cancels nothing, so that work can reach a point where it can be saved. */
void stop_defer(bool defer);

#endif
