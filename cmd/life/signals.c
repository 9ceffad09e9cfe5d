#define _XOPEN_SOURCE 700 /* setitimer */

#include "cmd/life/signals.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* `timeout` and some schedulers signal both us and our group: that is still one request. */
#define REPEAT_AFTER_MILLISECONDS 1000
/* The kernel's timers hold no more than some centuries. */
#define MOST_SECONDS INT32_MAX
#define READER_CHECK_MILLISECONDS 20

static atomic_int first_signal;
static atomic_llong first_time;
static atomic_bool deferred;
static atomic_llong next_reader_check; /* 0 for never */

static long long milliseconds_now(void)
{
    struct timespec clock = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &clock);
    return (long long)clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
}

static void on_signal(int number)
{
    const long long now = milliseconds_now();
    const int first = atomic_load(&first_signal);
    /* A scheduler's SIGTERM must not cut short the save that -max-time began. */
    if (first == 0 || (first == SIGALRM && number != SIGALRM)) {
        atomic_store(&first_time, now);
        atomic_store(&first_signal, number);
    } else if (number != SIGALRM && now - atomic_load(&first_time) >= REPEAT_AFTER_MILLISECONDS) {
        _exit(STATUS_SIGNALLED + number);
    }
}

void stop_install(uint64_t max_time)
{
    /* These show as failed writes instead, which clean up after themselves. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    /* Without SA_RESTART, so that a read or write that waits is ended too. */
    struct sigaction action = {.sa_handler = on_signal};
    (void)sigfillset(&action.sa_mask);
    (void)sigaction(SIGINT, &action, NULL);
    (void)sigaction(SIGTERM, &action, NULL);
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        (void)sigaction(SIGHUP, &action, NULL); /* unless under nohup */
    }
    if (max_time != 0 && max_time / 1000 <= MOST_SECONDS) {
        const struct itimerval timer = {
            .it_value = {(time_t)(max_time / 1000), (suseconds_t)(max_time % 1000 * 1000)}};
        (void)sigaction(SIGALRM, &action, NULL);
        (void)setitimer(ITIMER_REAL, &timer, NULL);
    }
}

int stop_signal(void)
{
    return atomic_load(&first_signal);
}

bool stop_requested(void)
{
    return stop_signal() != 0;
}

void stop_watch_reader(void)
{
    atomic_store(&next_reader_check, milliseconds_now() + READER_CHECK_MILLISECONDS);
}

/* Without this, a closed pipe would be noticed only at the next write, perhaps days later. */
void stop_check_reader(void)
{
    const long long due = atomic_load(&next_reader_check);
    if (due == 0 || milliseconds_now() < due || stop_requested()) {
        return;
    }
    stop_watch_reader();
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) == 1 && (output.revents & POLLERR) != 0) {
        on_signal(SIGPIPE);
    }
}

bool stop_poll(void *user)
{
    (void)user;
    stop_check_reader();
    return !stop_requested() || atomic_load(&deferred);
}

void stop_defer(bool defer)
{
    atomic_store(&deferred, defer);
}
