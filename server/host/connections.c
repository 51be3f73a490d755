// A worker's connections, whichever way they came. Those over UDP have the lower numbers.
#include "host/parts.h"

uint32_t rp_worker_connection_limit(const rp_host_options *options) {
    uint32_t transport_count = options->websocket.listen != NULL ? 2 : 1;
    return transport_count * rp_worker_connection_count(options);
}

bool rp_worker_is_websocket(const rp_worker *worker, uint32_t connection) {
    return connection >= worker->first_websocket;
}

static void send_packet(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    rp_worker *worker = context;
    if (rp_worker_is_websocket(worker, connection)) {
        rp_dock_send(worker->dock, connection, lane, bytes, size);
    } else {
        rp_outlet udp = rp_listener_outlet(worker->listener);
        udp.send(udp.context, connection, lane, bytes, size);
    }
}

static void close_connection(void *context, uint32_t connection, rp_close_reason reason) {
    rp_worker *worker = context;
    if (rp_worker_is_websocket(worker, connection)) {
        rp_dock_close(worker->dock, connection, reason);
    } else {
        rp_outlet udp = rp_listener_outlet(worker->listener);
        udp.close(udp.context, connection, reason);
    }
}

rp_outlet rp_worker_outlet(rp_worker *worker) {
    return (rp_outlet){.context = worker, .send = send_packet, .close = close_connection};
}

const rp_credentials *rp_worker_credentials(const rp_worker *worker, uint32_t connection) {
    return rp_worker_is_websocket(worker, connection)
               ? rp_dock_credentials(worker->dock, connection)
               : rp_listener_credentials(worker->listener, connection);
}

rp_address rp_worker_peer(const rp_worker *worker, uint32_t connection) {
    return rp_worker_is_websocket(worker, connection)
               ? rp_dock_peer(worker->dock, connection)
               : rp_listener_link(worker->listener, connection).address;
}

void rp_worker_grant_ticket(rp_worker *worker, uint32_t connection,
                            const rp_credentials *credentials) {
    if (rp_worker_is_websocket(worker, connection)) {
        rp_dock_grant_ticket(worker->dock, connection, credentials);
    } else {
        rp_listener_grant_ticket(worker->listener, connection, credentials);
    }
}

bool rp_worker_has_connections(const rp_worker *worker) {
    return !rp_listener_is_empty(worker->listener) ||
           (worker->dock != NULL && !rp_dock_is_empty(worker->dock));
}

rp_wire_counts rp_worker_wire_counts(const rp_worker *worker) {
    rp_wire_counts counts = rp_listener_counts(worker->listener);
    if (worker->dock == NULL) {
        return counts;
    }
    const rp_wire_counts *more = &rp_dock_counts_of(worker->dock)->wire;
    counts.bytes_received += more->bytes_received;
    counts.bytes_sent += more->bytes_sent;
    counts.datagrams_received += more->datagrams_received;
    counts.datagrams_sent += more->datagrams_sent;
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        counts.reliable_bytes_sent[lane] += more->reliable_bytes_sent[lane];
    }
    return counts;
}
