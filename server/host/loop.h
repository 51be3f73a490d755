// A libuv loop that waits for a precise time, a datagram, a signal or another thread.
#ifndef RP_HOST_LOOP_H
#define RP_HOST_LOOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rp_loop rp_loop;

typedef struct {
    int socket;           // or -1
    bool catches_signals; // SIGINT and SIGTERM, for as long as the loop exists
} rp_loop_options;

// NULL on failure. It may then be handed to another thread.
rp_loop *rp_loop_create(rp_loop_options options, char *error, size_t error_size);

// Accepts NULL.
void rp_loop_destroy(rp_loop *loop);

// Returns at `deadline` on the clock of uv_hrtime, or sooner. Gives a signal that has come, or 0.
int rp_loop_wait(rp_loop *loop, uint64_t deadline, bool wakes_for_socket);

// The same, but deaf to the socket and to signals, which makes it cheaper.
void rp_loop_sleep(rp_loop *loop, uint64_t deadline);

// From any thread: ends the present wait, or else the next.
void rp_loop_wake(rp_loop *loop);

#endif
