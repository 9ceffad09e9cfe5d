/*
 * stopwatch SECONDS COMMAND...
 *
 * Prints the command's wall time in nanoseconds and its peak memory in bytes, or "late" if it had
 * to be killed after SECONDS. This is not done from Python because Linux counts the memory of the
 * parent into a child's peak, and because starting a process from there takes as long as a small
 * run.
 */
#define _GNU_SOURCE /* wait4 and environ */

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define BILLION 1000000000

static int64_t now(void)
{
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * BILLION + time.tv_nsec;
}

/* Starts the command with no signal blocked and its output discarded. Returns an errno value. */
static int start(char **command, pid_t *child)
{
    sigset_t none;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    (void)sigemptyset(&none);
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setsigmask(&attributes, &none);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const int failure = posix_spawnp(child, command[0], &actions, &attributes, command, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    (void)posix_spawnattr_destroy(&attributes);
    return failure;
}

int main(int argc, char **argv)
{
    const int64_t allowed = argc > 2 ? (int64_t)(strtod(argv[1], NULL) * BILLION) : 0;
    if (allowed <= 0) {
        (void)fputs("usage: stopwatch SECONDS COMMAND...\n", stderr);
        return 2;
    }
    const struct timespec limit = {.tv_sec = allowed / BILLION, .tv_nsec = allowed % BILLION};
    sigset_t child_ended;
    (void)sigemptyset(&child_ended);
    (void)sigaddset(&child_ended, SIGCHLD);
    (void)sigprocmask(SIG_BLOCK, &child_ended, NULL);

    pid_t child = 0;
    const int64_t began = now();
    const int failure = start(argv + 2, &child);
    if (failure != 0) {
        (void)fprintf(stderr, "stopwatch: %s: %s\n", argv[2], strerror(failure));
        return 1;
    }
    const bool late = sigtimedwait(&child_ended, NULL, &limit) < 0;
    const int64_t elapsed = now() - began;
    if (late) {
        (void)kill(child, SIGKILL);
    }
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) < 0) {
        perror("stopwatch");
        return 1;
    }
    if (late) {
        (void)puts("late");
        return 0;
    }
    (void)printf("%" PRId64 " %" PRId64 "\n", elapsed, (int64_t)usage.ru_maxrss * 1024);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
