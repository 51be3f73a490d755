#include "host/console.h"

#include "base/memory.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { BUFFER_BYTES = 256 << 10, NOTICE_BYTES = 256, CLOSE_WAIT_NS = 500000000 };

// For a reader to take one buffer.
static const uint64_t insisting_wait_ns = 5000000000;

// Pages that are never filled are never resident.
typedef struct {
    size_t size;
    char bytes[BUFFER_BYTES];
} buffer;

struct rp_console {
    int descriptor;
    rp_drop_notice notice;
    pthread_t thread;
    uint64_t unreported_count; // of lost lines; this and the next are the thread's own
    bool is_within_line;

    uv_mutex_t lock;
    uv_cond_t changed;
    buffer *filling; // the thread has the other one to itself
    uint64_t dropped_count;
    bool is_writing;
    bool is_unread; // insisting has been in vain, and nothing has been written since
    bool is_closing;
    bool is_done;
    bool is_abandoned; // the thread then releases the console, if its write ever returns
    buffer buffers[2];
};

static void release(rp_console *console) {
    uv_cond_destroy(&console->changed);
    uv_mutex_destroy(&console->lock);
    free(console);
}

// Returns how many lines are lost, wholly or in part.
static uint64_t write_all(rp_console *console, const char *bytes, size_t size) {
    int descriptor = console->descriptor;
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
            console->is_within_line = bytes[-1] != '\n';
        } else if (written < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (written == 0 || errno != EINTR) {
            break;
        }
    }
    uint64_t lost_count = 0;
    for (size_t index = 0; index < size; index++) {
        lost_count += bytes[index] == '\n';
    }
    return lost_count;
}

// It starts a line of its own. The count stays if even this cannot be written.
static void own_up(rp_console *console) {
    char line[NOTICE_BYTES];
    int size = snprintf(line, sizeof line, "%s%s%llu%s%s\n", console->is_within_line ? "\n" : "",
                        console->notice.before_count, (unsigned long long)console->unreported_count,
                        console->notice.after_count, console->notice.ending);
    if (console->unreported_count > 0 && write_all(console, line, (size_t)size) == 0) {
        console->unreported_count = 0;
    }
}

// Is entered and left with the lock held.
static void write_buffer(rp_console *console) {
    buffer *full = console->filling;
    uint64_t dropped_count = console->dropped_count;
    console->filling = &console->buffers[full == &console->buffers[0]];
    console->dropped_count = 0;
    console->is_writing = true;
    uv_mutex_unlock(&console->lock);

    own_up(console);
    console->unreported_count += dropped_count + write_all(console, full->bytes, full->size);
    own_up(console);
    full->size = 0;
    uv_mutex_lock(&console->lock);
    console->is_writing = false;
    console->is_unread = false;
    uv_cond_broadcast(&console->changed);
}

static void *write_lines(void *context) {
    rp_console *console = context;
    uv_mutex_lock(&console->lock);
    while (console->filling->size > 0 || !console->is_closing) {
        if (console->filling->size > 0) {
            write_buffer(console);
        } else {
            uv_cond_wait(&console->changed, &console->lock);
        }
    }
    bool is_abandoned = console->is_abandoned;
    console->is_done = true;
    uv_cond_broadcast(&console->changed);
    uv_mutex_unlock(&console->lock);
    if (is_abandoned) {
        release(console);
    }
    return NULL;
}

rp_console *rp_console_open(int descriptor, rp_drop_notice notice) {
    rp_console *console = rp_allocate(1, sizeof *console);
    console->descriptor = descriptor;
    console->notice = notice;
    console->filling = &console->buffers[0];
    uv_mutex_init(&console->lock);
    uv_cond_init(&console->changed);
    if (pthread_create(&console->thread, NULL, write_lines, console) != 0) {
        release(console);
        return NULL;
    }
    return console;
}

void rp_console_print(rp_console *console, const char *format, ...) {
    uv_mutex_lock(&console->lock);
    char *end = console->filling->bytes + console->filling->size;
    size_t room = BUFFER_BYTES - console->filling->size;
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(end, room, format, arguments);
    va_end(arguments);
    if (size < room) {
        end[size] = '\n';
        console->filling->size += size + 1;
    } else {
        console->dropped_count++;
    }
    uv_mutex_unlock(&console->lock);
    uv_cond_broadcast(&console->changed);
}

// With the lock held. False if the reader has stopped.
static bool await_silence(rp_console *console) {
    while (!console->is_unread && (console->is_writing || console->filling->size > 0)) {
        console->is_unread =
            uv_cond_timedwait(&console->changed, &console->lock, insisting_wait_ns) != 0;
    }
    return !console->is_unread;
}

void rp_console_insist(rp_console *console, const char *line) {
    size_t left = strlen(line) + 1;
    uv_mutex_lock(&console->lock);
    while (left > 0 && await_silence(console)) {
        buffer *empty = console->filling;
        empty->size = left < BUFFER_BYTES ? left : BUFFER_BYTES;
        memcpy(empty->bytes, line, empty->size);
        line += empty->size;
        left -= empty->size;
        if (left == 0) {
            empty->bytes[empty->size - 1] = '\n';
        }
        uv_cond_broadcast(&console->changed);
    }
    console->dropped_count += left > 0;
    await_silence(console);
    uv_mutex_unlock(&console->lock);
}

void rp_console_close(rp_console *console) {
    if (console == NULL) {
        return;
    }
    pthread_t thread = console->thread;
    uv_mutex_lock(&console->lock);
    console->is_closing = true;
    uv_cond_broadcast(&console->changed);
    for (int status = 0; !console->is_done && status == 0;) {
        status = uv_cond_timedwait(&console->changed, &console->lock, CLOSE_WAIT_NS);
    }
    bool is_done = console->is_done;
    console->is_abandoned = !is_done;
    uv_mutex_unlock(&console->lock);
    if (is_done) {
        pthread_join(thread, NULL);
        release(console);
    } else {
        pthread_detach(thread);
    }
}
