// The server's end of the transport, over UDP. It belongs to one thread, and never blocks.
// docs/security.md lists its guards.
#ifndef RP_UDP_LISTENER_H
#define RP_UDP_LISTENER_H

#include "udp/counts.h"
#include "udp/policy.h"

enum { RP_MAX_LISTENER_CONNECTIONS = 4095 };

typedef struct rp_listener rp_listener;

// Port 0 takes any free port. Connections are numbered below `max_connections`, which is at most
// 4,095, and those that are not in use cost nothing. Returns NULL on failure.
rp_listener *rp_listener_create(rp_address address, uint32_t max_connections,
                                const rp_door_policy *policy, char *error, size_t error_size);

// Tells those who remain why they are closed, without waiting for them. Accepts NULL.
void rp_listener_destroy(rp_listener *listener);

rp_address rp_listener_address(const rp_listener *listener);

// For clients who come another way, and share its tokens, tickets and limits. See udp/door.h.
struct rp_door *rp_listener_door(rp_listener *listener);

// For waiting until there is something to read.
int rp_listener_socket(const rp_listener *listener);

// The size of the socket's receive buffer, which the kernel may have capped.
size_t rp_listener_buffer_bytes(const rp_listener *listener);

// What is sent through it leaves with the next flush or poll, at the latest.
rp_outlet rp_listener_outlet(rp_listener *listener);

// Call it until it returns false, which happens after a bounded amount of reading, and do so often:
// it also resends and times out. `now` is in seconds, on a clock that never goes back.
bool rp_listener_poll(rp_listener *listener, double now, rp_arrival *arrival);

// From now on the client of a connection that has just opened can resume it, and will then have
// these credentials. They are those that it came with, and may have a session filled in.
void rp_listener_grant_ticket(rp_listener *listener, uint32_t connection,
                              const rp_credentials *credentials);

typedef struct {
    rp_address address;
    double round_trip_seconds;
    uint64_t datagrams_received;
    uint64_t datagrams_lost; // on their way to the server
} rp_link_report;

// These two are for a connection that is open. The credentials last until the next poll.
const rp_credentials *rp_listener_credentials(const rp_listener *listener, uint32_t connection);
rp_link_report rp_listener_link(const rp_listener *listener, uint32_t connection);

rp_wire_counts rp_listener_counts(const rp_listener *listener);

void rp_listener_flush(rp_listener *listener);

// Closes every connection, and refuses new ones, with RP_CLOSE_SERVER_STOPPED. Nothing arrives
// afterwards, but polling still delivers what was sent before.
void rp_listener_stop(rp_listener *listener);

// Whether nobody is connected, connecting, or yet to confirm a goodbye.
bool rp_listener_is_empty(const rp_listener *listener);

#endif
