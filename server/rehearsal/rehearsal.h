// A real session and real SDK clients on a simulated network, in virtual time. The same options
// and calls give the same results, bit for bit.
#ifndef RP_REHEARSAL_REHEARSAL_H
#define RP_REHEARSAL_REHEARSAL_H

#include "riposte/client.h"
#include "sim/session.h"

typedef struct rp_rehearsal rp_rehearsal;

// The `max_connections` of a rehearsal with those options.
uint32_t rp_rehearsal_connections(const rp_session_options *options);

// Sets `outlet` and `max_connections` itself.
rp_rehearsal *rp_rehearsal_create(const rp_session_options *options);

// The same, with clients of that context.
rp_rehearsal *rp_rehearsal_create_sharing(const rp_session_options *options, rp_context *context);

// Destroys its clients too.
void rp_rehearsal_destroy(rp_rehearsal *rehearsal);

rp_session *rp_rehearsal_session(const rp_rehearsal *rehearsal);

// Those that the session was made with.
const rp_session_options *rp_rehearsal_options(const rp_rehearsal *rehearsal);

// From now on, `tap` sees each arrival just before the session does.
void rp_rehearsal_tap(rp_rehearsal *rehearsal,
                      void (*tap)(void *context, const rp_arrival *arrival), void *context);

// Begins to connect a new client. `impairment` may be NULL; rp_client_impair changes it later.
// Poll the client's events between ticks.
rp_client *rp_rehearsal_join(rp_rehearsal *rehearsal, const char *name,
                             const rp_impairment *impairment);

// As if with a token that says that. The rehearsal fills in the visit.
rp_client *rp_rehearsal_join_as(rp_rehearsal *rehearsal, const char *name,
                                const rp_impairment *impairment, const rp_credentials *credentials);

// The same, for a client with those options. It sets their `size` and `context` itself.
rp_client *rp_rehearsal_join_with(rp_rehearsal *rehearsal, rp_client_options options,
                                  const rp_impairment *impairment,
                                  const rp_credentials *credentials);

// Destroys one of its clients.
void rp_rehearsal_dismiss(rp_rehearsal *rehearsal, rp_client *client);

// Cutting kills the client's connection without a word to either end, as a change of address does.
// No new one opens while it stays cut.
void rp_rehearsal_cut(rp_rehearsal *rehearsal, const rp_client *client, bool is_cut);

// A stalled client is not updated, like one whose frontend hangs.
void rp_rehearsal_stall(rp_rehearsal *rehearsal, const rp_client *client, bool is_stalled);

// From now on the client's clock runs at that pace, where the server's is 1.
void rp_rehearsal_drift(rp_rehearsal *rehearsal, const rp_client *client, double pace);

// Lets one tick's time pass for the clients, in a few updates, and then runs the server's tick.
void rp_rehearsal_tick(rp_rehearsal *rehearsal);

// Its two halves, for timing them apart. Each client gets only the last `updates`, 1 to 3.
void rp_rehearsal_tick_clients(rp_rehearsal *rehearsal, uint32_t updates);
void rp_rehearsal_tick_server(rp_rehearsal *rehearsal);

// Ticks until every client plays and its clock is in step. False if one could not join.
bool rp_rehearsal_settle(rp_rehearsal *rehearsal);

#endif
