#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp):
                    // sem_clockwait
#include "host/loop.h"

#include "base/memory.h"
#include "host/schedule.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <uv.h>

struct rp_loop {
    uv_loop_t events;
    int timer; // a timerfd, because libuv's own timers count whole milliseconds
    uv_poll_t timer_watch;
    uv_poll_t socket_watch;
    uv_async_t bell;
    uv_signal_t interrupt;
    uv_signal_t terminate;
    int signal_number;
    sem_t alarm; // the bell of one who sleeps
};

// Waking is all that is needed. Setting the timer again clears it, which saves reading it.
static void on_readable(uv_poll_t *watch, int status, int events) {
    (void)watch;
    (void)status;
    (void)events;
}

static void on_signal(uv_signal_t *watch, int number) {
    rp_loop *loop = watch->data;
    loop->signal_number = number;
}

// These return 0 or libuv's code for the failure.

static int watch_signal(rp_loop *loop, uv_signal_t *watch, int number) {
    int status = uv_signal_init(&loop->events, watch);
    watch->data = loop;
    return status != 0 ? status : uv_signal_start(watch, on_signal, number);
}

static int watch_timer(rp_loop *loop) {
    loop->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (loop->timer < 0) {
        return uv_translate_sys_error(errno);
    }
    int status = uv_poll_init(&loop->events, &loop->timer_watch, loop->timer);
    return status != 0 ? status : uv_poll_start(&loop->timer_watch, UV_READABLE, on_readable);
}

static int watch_signals(rp_loop *loop) {
    int status = watch_signal(loop, &loop->interrupt, SIGINT);
    return status != 0 ? status : watch_signal(loop, &loop->terminate, SIGTERM);
}

static int watch_all(rp_loop *loop, rp_loop_options options) {
    int status = watch_timer(loop);
    if (status == 0) {
        status = uv_async_init(&loop->events, &loop->bell, NULL);
    }
    if (status == 0 && options.socket >= 0) {
        status = uv_poll_init(&loop->events, &loop->socket_watch, options.socket);
    }
    return status == 0 && options.catches_signals ? watch_signals(loop) : status;
}

rp_loop *rp_loop_create(rp_loop_options options, char *error, size_t error_size) {
    rp_loop *loop = rp_allocate(1, sizeof *loop);
    int status = uv_loop_init(&loop->events);
    if (status != 0) {
        free(loop);
    } else {
        sem_init(&loop->alarm, 0, 0);
        status = watch_all(loop, options);
        if (status == 0) {
            return loop;
        }
        rp_loop_destroy(loop);
    }
    snprintf(error, error_size, "cannot start the event loop: %s", uv_strerror(status));
    return NULL;
}

static void close_handle(uv_handle_t *handle, void *context) {
    (void)context;
    uv_close(handle, NULL);
}

void rp_loop_destroy(rp_loop *loop) {
    if (loop == NULL) {
        return;
    }
    uv_walk(&loop->events, close_handle, NULL);
    uv_run(&loop->events, UV_RUN_DEFAULT);
    uv_loop_close(&loop->events);
    if (loop->timer >= 0) {
        close(loop->timer);
    }
    sem_destroy(&loop->alarm);
    free(loop);
}

// The watch stops itself after an error on the socket, and is then started again.
static void heed_socket(rp_loop *loop, bool is_wanted) {
    bool is_active = uv_is_active((uv_handle_t *)&loop->socket_watch) != 0;
    if (is_wanted && !is_active) {
        uv_poll_start(&loop->socket_watch, UV_READABLE, on_readable);
    } else if (!is_wanted && is_active) {
        uv_poll_stop(&loop->socket_watch);
    }
}

// Both ring, so the next wait of the other kind may end early too.
void rp_loop_wake(rp_loop *loop) {
    int rings = 0;
    sem_getvalue(&loop->alarm, &rings);
    if (rings == 0) {
        sem_post(&loop->alarm);
    }
    uv_async_send(&loop->bell);
}

static struct timespec time_of(uint64_t deadline) {
    return (struct timespec){.tv_sec = (time_t)(deadline / RP_NANOSECONDS_IN_SECOND),
                             .tv_nsec = (long)(deadline % RP_NANOSECONDS_IN_SECOND)};
}

void rp_loop_sleep(rp_loop *loop, uint64_t deadline) {
    struct timespec due = time_of(deadline);
    sem_clockwait(&loop->alarm, CLOCK_MONOTONIC, &due);
}

int rp_loop_wait(rp_loop *loop, uint64_t deadline, bool wakes_for_socket) {
    heed_socket(loop, wakes_for_socket);
    loop->signal_number = 0;
    struct itimerspec due = {.it_value = time_of(deadline)};
    timerfd_settime(loop->timer, TFD_TIMER_ABSTIME, &due, NULL);
    uv_run(&loop->events, UV_RUN_ONCE);
    return loop->signal_number;
}
