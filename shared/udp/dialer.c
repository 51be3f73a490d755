#include "udp/dialer.h"

#include "udp/endpoint.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_SECONDS = 5,
    // ENet looks at its time-out only when it resends, and so may take twice as long.
    SILENCE_SECONDS = 15,
    // A download goes on piling up behind a lost chunk, and ENet would refuse that very chunk for
    // good once the pile had reached this size.
    MAX_WAITING_BYTES = 8 << 20,
};

typedef enum { PHASE_NEW, PHASE_DIALING, PHASE_OPEN, PHASE_CLOSED } dialer_phase;

typedef struct {
    rp_endpoint endpoint;
    ENetPeer *server;
    dialer_phase phase;
    rp_traffic traffic;
    double now;
    double heard_at; // or dialled, until the server answers
} udp_dialer;

static void note_time(udp_dialer *dialer, double now) {
    dialer->now = now;
    if (dialer->phase == PHASE_NEW) {
        dialer->phase = PHASE_DIALING;
        dialer->heard_at = now;
    }
}

static bool note_datagram(void *context, const rp_datagram *datagram) {
    udp_dialer *dialer = context;
    if (datagram->sender != NULL && datagram->is_sound) {
        dialer->heard_at = dialer->now;
    }
    return true;
}

static bool give_up_on_silence(udp_dialer *dialer, rp_arrival *arrival) {
    bool is_open = dialer->phase == PHASE_OPEN;
    if (dialer->now - dialer->heard_at < (is_open ? SILENCE_SECONDS : ANSWER_SECONDS)) {
        return false;
    }
    enet_peer_reset(dialer->server);
    dialer->phase = PHASE_CLOSED;
    *arrival = (rp_arrival){.kind = RP_ARRIVAL_CLOSED,
                            .reason = is_open ? RP_CLOSE_TIMED_OUT : RP_CLOSE_UNREACHABLE};
    return true;
}

static bool poll_dialer(void *context, double now, rp_arrival *arrival) {
    udp_dialer *dialer = context;
    if (dialer->phase == PHASE_CLOSED) {
        return false;
    }
    note_time(dialer, now);
    // The socket comes first, since the answer may have arrived while the frontend stalled.
    if (rp_endpoint_poll(&dialer->endpoint, arrival)) {
        if (dialer->phase == PHASE_DIALING && arrival->reason == RP_CLOSE_TIMED_OUT) {
            arrival->reason = RP_CLOSE_UNREACHABLE;
        }
        dialer->phase = arrival->kind == RP_ARRIVAL_CLOSED ? PHASE_CLOSED : PHASE_OPEN;
        if (dialer->phase == PHASE_CLOSED) {
            rp_endpoint_flush(&dialer->endpoint);
        }
        return true;
    }
    return give_up_on_silence(dialer, arrival);
}

static void send_packet(void *context, double now, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    (void)now;
    udp_dialer *dialer = context;
    rp_endpoint_send(&dialer->endpoint, 0, lane, bytes, size);
}

static void flush_dialer(void *context, double now) {
    udp_dialer *dialer = context;
    note_time(dialer, now);
    rp_endpoint_flush(&dialer->endpoint);
}

// ENet's totals have only 32 bits.
static rp_traffic measure_traffic(void *context) {
    udp_dialer *dialer = context;
    ENetHost *host = dialer->endpoint.host;
    rp_traffic *traffic = &dialer->traffic;
    traffic->bytes_received += host->totalReceivedData - (uint32_t)traffic->bytes_received;
    traffic->bytes_sent += host->totalSentData - (uint32_t)traffic->bytes_sent;
    return *traffic;
}

static void destroy_dialer(void *context) {
    udp_dialer *dialer = context;
    if (dialer->phase == PHASE_OPEN) {
        rp_endpoint_flush(&dialer->endpoint);
        enet_peer_disconnect_now(dialer->server, RP_CLOSE_LEFT);
    }
    rp_endpoint_release(&dialer->endpoint);
    free(dialer);
}

bool rp_udp_dial(rp_address server, rp_transport *transport, char *error, size_t error_size) {
    if (server.port == 0) {
        snprintf(error, error_size, "cannot connect to port 0");
        return false;
    }
    udp_dialer *dialer = rp_allocate(1, sizeof *dialer);
    rp_endpoint_options options = {.slot_count = 1,
                                   .max_waiting_bytes = MAX_WAITING_BYTES,
                                   .believes_reasons = true,
                                   .admit = note_datagram,
                                   .context = dialer};
    if (!rp_endpoint_open(&dialer->endpoint, &options)) {
        snprintf(error, error_size, "cannot open a UDP socket: %s%s", strerror(errno),
                 errno == EMFILE ? " (each client needs one; raise ulimit -n)" : "");
        free(dialer);
        return false;
    }
    // A server that listens on 0.0.0.0 answers from loopback, which ENet would take for a stranger.
    if (server.host == ENET_HOST_ANY) {
        server.host = RP_ADDRESS_LOOPBACK;
    }
    ENetAddress address = rp_endpoint_address(server);
    dialer->server = enet_host_connect(dialer->endpoint.host, &address, RP_LANE_COUNT, 0);
    // A refusal must be reported although nothing was opened before it.
    dialer->endpoint.slots[0].is_open = true;
    *transport = (rp_transport){.context = dialer,
                                .poll = poll_dialer,
                                .send = send_packet,
                                .flush = flush_dialer,
                                .measure = measure_traffic,
                                .destroy = destroy_dialer};
    return true;
}
