// A frontend's allocator that keeps accounts and fails on request, and a server to play on.
#ifndef RP_TESTS_ABI_LEDGER_H
#define RP_TESTS_ABI_LEDGER_H

#include "riposte/director.h"
#include "riposte/server.h"
#include "support/check.h"

typedef struct {
    uint32_t asked_count;
    uint32_t fails_at; // the one request that it refuses, from 1; or 0
    bool branches;     // at each request a copy of the process is refused, and must exit with 0
    size_t bytes_out;
    uint32_t blocks_out;
} ledger;

// The hooks' context is the ledger.
rp_context_options ledger_options(ledger *self);

static inline bool ledger_has_refused(const ledger *self) {
    return self->fails_at != 0 && self->asked_count >= self->fails_at;
}

typedef struct {
    rp_server *server;
    double now;
} venue;

#define STARTER_GAME SOURCE_FOLDER "/server/games/starter"

venue venue_open(const char *folder);
rp_result venue_join(const venue *self, rp_client *client);

// Passes a thirtieth of a second, and gives the result of the client's update.
rp_result venue_frame(venue *self, rp_client *client);
void venue_wait_for_body(venue *self, rp_client *client);

rp_client *client_in(rp_context *context);

#endif
