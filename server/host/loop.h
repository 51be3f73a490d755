// A libuv loop that waits for a precise time, or for the signal to stop.
#ifndef RP_HOST_LOOP_H
#define RP_HOST_LOOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rp_loop rp_loop;

// SIGINT and SIGTERM are caught for as long as the loop exists. Returns NULL on failure.
rp_loop *rp_loop_create(char *error, size_t error_size);

// Accepts NULL.
void rp_loop_destroy(rp_loop *loop);

// Returns at `deadline` on the clock of uv_hrtime, or sooner. False means that a signal has come.
bool rp_loop_wait(rp_loop *loop, uint64_t deadline);

#endif
