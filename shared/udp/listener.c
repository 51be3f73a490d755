#include "udp/listener.h"

#include "udp/door.h"
#include "udp/sockets.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#ifdef __linux__
#include <linux/filter.h>
#endif

enum { SOCKET_BUFFER_BYTES = 4 << 20 };

struct rp_listener {
    rp_endpoint endpoint;
    rp_guard guard;
    rp_door door;
    rp_address address;
};

// An empty or oversized datagram ends ENet's read before any guard sees it, and starting again
// walks every slot. Where the kernel does not drop them, they only use up the reading budget
// sooner.
static void filter_sizes(ENetSocket socket) {
#ifdef __linux__
    enum { UDP_HEADER_BYTES = 8 };
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES + ENET_PROTOCOL_MAXIMUM_MTU, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog program = {.len = RP_COUNT_OF(steps), .filter = steps};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program);
#else
    (void)socket;
#endif
}

static bool bind_socket(rp_listener *listener, rp_address address) {
    ENetSocket socket = listener->endpoint.host->socket;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    filter_sizes(socket);
    ENetAddress bound = rp_endpoint_address(address);
    if (enet_socket_bind(socket, &bound) != 0 || enet_socket_get_address(socket, &bound) != 0) {
        return false;
    }
    listener->address = (rp_address){.host = address.host, .port = bound.port};
    return true;
}

static const char *describe_failure(int cause) {
    switch (cause) {
    case EADDRINUSE:
        return "the port is already in use";
    case EADDRNOTAVAIL:
        return "that is not an address of this machine";
    case EACCES:
        return "permission denied (ports below 1024 need privileges)";
    default:
        return strerror(cause);
    }
}

static void explain_failure(rp_address address, char *error, size_t error_size) {
    const char *cause = describe_failure(rp_socket_error());
    char text[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(address, text, sizeof text);
    snprintf(error, error_size, "cannot listen on %s: %s", text, cause);
}

static rp_greeting_outcome greet(void *context, rp_address sender, const uint8_t *bytes,
                                 size_t size) {
    rp_listener *listener = context;
    return rp_door_greet(&listener->door, sender, bytes, size);
}

static bool admit(void *context, const rp_datagram *datagram) {
    rp_listener *listener = context;
    return rp_guard_admit(&listener->guard, datagram);
}

rp_listener *rp_listener_create(rp_address address, uint32_t max_connections,
                                const rp_door_policy *policy, char *error, size_t error_size) {
    assert(max_connections >= 1 && max_connections <= ENET_PROTOCOL_MAXIMUM_PEER_ID);
    rp_listener *listener = rp_allocate(1, sizeof *listener);
    rp_endpoint_options options = {.slot_count = max_connections,
                                   .max_waiting_bytes = RP_MAX_BACKLOG_BYTES,
                                   .greet = greet,
                                   .admit = admit,
                                   .context = listener};
    if (!rp_endpoint_open(&listener->endpoint, &options)) {
        explain_failure(address, error, error_size);
        rp_free(listener);
        return NULL;
    }
    listener->guard.endpoint = &listener->endpoint;
    rp_door_open(&listener->door, policy, &listener->guard);
    if (!bind_socket(listener, address)) {
        explain_failure(address, error, error_size);
        rp_listener_destroy(listener);
        return NULL;
    }
    return listener;
}

void rp_listener_destroy(rp_listener *listener) {
    if (listener == NULL) {
        return;
    }
    rp_listener_stop(listener);
    rp_listener_flush(listener);
    ENetHost *host = listener->endpoint.host;
    for (size_t i = 0; i < host->peerCount; i++) {
        enet_peer_disconnect_now(&host->peers[i], listener->guard.records.items[i].reason);
    }
    rp_endpoint_release(&listener->endpoint);
    rp_door_release(&listener->door);
    rp_free(listener->guard.records.items);
    rp_free(listener);
}

rp_address rp_listener_address(const rp_listener *listener) {
    return listener->address;
}

rp_door *rp_listener_door(rp_listener *listener) {
    return &listener->door;
}

int rp_listener_socket(const rp_listener *listener) {
    return (int)listener->endpoint.host->socket;
}

size_t rp_listener_buffer_bytes(const rp_listener *listener) {
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(listener->endpoint.host->socket, SOL_SOCKET, SO_RCVBUF, (char *)&bytes, &size);
    return (size_t)bytes;
}

static void send_packet(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    rp_listener *listener = context;
    rp_endpoint_send(&listener->endpoint, connection, lane, bytes, size);
}

static void drop_ticket(rp_listener *listener, uint32_t connection, rp_close_reason reason) {
    rp_door_drop_ticket(&listener->door, &listener->guard.records.items[connection].ticket,
                        connection, reason);
}

static void close_connection(void *context, uint32_t connection, rp_close_reason reason) {
    rp_listener *listener = context;
    assert(connection < listener->endpoint.slots.prepared_count);
    drop_ticket(listener, connection, reason);
    ENetPeer *peer = &listener->endpoint.host->peers[connection];
    listener->endpoint.slots.items[connection].is_open = false;
    if (peer->state == ENET_PEER_STATE_CONNECTED) {
        listener->guard.records.items[connection].reason = reason;
        enet_peer_disconnect_later(peer, reason);
    }
}

rp_outlet rp_listener_outlet(rp_listener *listener) {
    return (rp_outlet){.context = listener, .send = send_packet, .close = close_connection};
}

bool rp_listener_poll(rp_listener *listener, double now, rp_arrival *arrival) {
    rp_guard_advance(&listener->guard, now);
    if (!rp_endpoint_poll(&listener->endpoint, arrival)) {
        return false;
    }
    if (arrival->kind != RP_ARRIVAL_PACKET) {
        drop_ticket(listener, arrival->connection, arrival->reason);
    }
    // ENet stops reading when a connection opens, so its record cannot have gone to another.
    if (arrival->kind == RP_ARRIVAL_OPENED) {
        arrival->credentials = rp_listener_credentials(listener, arrival->connection);
    }
    return true;
}

void rp_listener_grant_ticket(rp_listener *listener, uint32_t connection,
                              const rp_credentials *credentials) {
    rp_door_grant_ticket(&listener->door, &listener->guard.records.items[connection].ticket,
                         connection, credentials);
}

const rp_credentials *rp_listener_credentials(const rp_listener *listener, uint32_t connection) {
    assert(connection < listener->endpoint.slots.prepared_count);
    return &listener->guard.records.items[connection].ticket.credentials;
}

rp_link_report rp_listener_link(const rp_listener *listener, uint32_t connection) {
    assert(connection < listener->endpoint.slots.prepared_count);
    const ENetPeer *peer = &listener->endpoint.host->peers[connection];
    const rp_seal *seal = &listener->endpoint.slots.items[connection].seal;
    return (rp_link_report){.address = rp_address_of_enet(peer->address),
                            .round_trip_seconds = peer->roundTripTime / 1000.0,
                            .datagrams_received = seal->taken_count,
                            .datagrams_lost = seal->expected - seal->taken_count};
}

rp_wire_counts rp_listener_counts(const rp_listener *listener) {
    return listener->endpoint.counts;
}

void rp_listener_flush(rp_listener *listener) {
    rp_endpoint_flush(&listener->endpoint);
}

void rp_listener_stop(rp_listener *listener) {
    ENetHost *host = listener->endpoint.host;
    listener->guard.is_stopping = true;
    for (uint32_t i = 0; i < host->peerCount; i++) {
        close_connection(listener, i, RP_CLOSE_SERVER_STOPPED);
        if (host->peers[i].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_disconnect_now(&host->peers[i], RP_CLOSE_SERVER_STOPPED);
        }
    }
}

bool rp_listener_is_empty(const rp_listener *listener) {
    const ENetHost *host = listener->endpoint.host;
    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) {
            return false;
        }
    }
    return true;
}
