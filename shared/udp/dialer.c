#include "udp/dialer.h"

#include "udp/endpoint.h"
#include "udp/sockets.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum {
    ANSWER_SECONDS = 5,
    // ENet looks at its time-out only when it resends, and so may take twice as long.
    SILENCE_SECONDS = 15,
    // A download goes on piling up behind a lost chunk, and ENet would refuse that very chunk for
    // good once the pile had reached this size.
    MAX_WAITING_BYTES = 8 << 20,
};

static const double knock_interval_seconds = 0.25;

typedef enum { PHASE_NEW, PHASE_KNOCKING, PHASE_ASKING, PHASE_OPEN, PHASE_CLOSED } attempt_phase;

// One socket, and at most one connection.
typedef struct {
    rp_endpoint endpoint;
    rp_address address;
    rp_pass pass;
    ENetPeer *server;
    attempt_phase phase;
    double now;
    double heard_at; // or dialled, until the server answers
    double knocked_at;
    rp_key_pair keys;
    rp_exchange exchange;
    rp_agreement agreement;
    uint8_t request[RP_REQUEST_BYTES];
    rp_handshake refusal;
} attempt;

typedef struct {
    attempt *present;
    rp_pass pass;       // for the next attempt: a ticket, once one has opened
    rp_traffic earlier; // of former attempts
} udp_dialer;

static bool note_datagram(void *context, const rp_datagram *datagram) {
    attempt *self = context;
    self->heard_at = datagram->is_sound ? self->now : self->heard_at;
    return true;
}

// ENet then asks for a slot until it has one, and what leaves each time is the request.
static bool begin_asking(attempt *self, const rp_key *server_key) {
    if (!rp_exchange_as_client(&self->exchange, &self->keys, server_key)) {
        return false;
    }
    self->agreement = rp_exchange_agree(&self->exchange, &self->pass.secret);
    self->server = rp_endpoint_connect(&self->endpoint, self->address, &self->agreement);
    self->phase = PHASE_ASKING;
    self->heard_at = self->now;
    return true;
}

// A later challenge only renews the cookie, since the server may have taken the first request.
static bool take_challenge(attempt *self, const rp_handshake *challenge) {
    bool is_usable =
        self->phase == PHASE_KNOCKING
            ? begin_asking(self, &challenge->server_key)
            : memcmp(&self->exchange.server_key, &challenge->server_key, RP_KEY_BYTES) == 0;
    if (is_usable) {
        rp_request_write(&self->exchange, challenge->cookie, &self->pass, self->request);
    }
    return is_usable;
}

// Only someone who has seen the attempt's key can answer it, and nobody once it has opened.
static rp_greeting_outcome take_answer(void *context, rp_address sender, const uint8_t *bytes,
                                       size_t size) {
    attempt *self = context;
    rp_handshake message;
    if ((self->phase != PHASE_KNOCKING && self->phase != PHASE_ASKING) ||
        sender.host != self->address.host || sender.port != self->address.port ||
        !rp_handshake_read(bytes, size, &message) ||
        memcmp(&message.client_key, &self->keys.public_key, RP_KEY_BYTES) != 0) {
        return RP_GREETING_JUNK;
    }
    if (message.kind == RP_HANDSHAKE_REFUSAL) {
        self->refusal = message;
        return RP_GREETING_HANDLED;
    }
    bool is_taken = message.kind == RP_HANDSHAKE_CHALLENGE && take_challenge(self, &message);
    return is_taken ? RP_GREETING_HANDLED : RP_GREETING_JUNK;
}

// NULL, with the cause in rp_socket_error.
static attempt *begin_attempt(rp_address address, const rp_pass *pass) {
    attempt *self = rp_allocate(1, sizeof *self);
    rp_endpoint_options options = {.slot_count = 1,
                                   .max_waiting_bytes = MAX_WAITING_BYTES,
                                   .request = self->request,
                                   .greet = take_answer,
                                   .admit = note_datagram,
                                   .context = self};
    if (!rp_endpoint_open(&self->endpoint, &options)) {
        rp_free(self);
        return NULL;
    }
    self->address = address;
    self->pass = *pass;
    self->keys = rp_key_pair_make();
    return self;
}

static void end_attempt(attempt *self) {
    rp_endpoint_release(&self->endpoint);
    sodium_memzero(self, sizeof *self);
    rp_free(self);
}

static void advance(attempt *self, double now) {
    self->now = now;
    bool is_first = self->phase == PHASE_NEW;
    if (is_first) {
        self->phase = PHASE_KNOCKING;
        self->heard_at = now;
    }
    if (is_first ||
        (self->phase == PHASE_KNOCKING && now - self->knocked_at >= knock_interval_seconds)) {
        uint8_t knock[RP_KNOCK_BYTES];
        rp_handshake_write(
            &(rp_handshake){.kind = RP_HANDSHAKE_KNOCK, .client_key = self->keys.public_key},
            knock);
        rp_endpoint_send_plain(&self->endpoint, self->address, knock, sizeof knock);
        self->knocked_at = now;
    }
}

static bool give_up(attempt *self, rp_arrival *arrival) {
    bool is_open = self->phase == PHASE_OPEN;
    *arrival = (rp_arrival){.kind = RP_ARRIVAL_CLOSED,
                            .reason = is_open ? RP_CLOSE_TIMED_OUT : RP_CLOSE_UNREACHABLE};
    if (!is_open && self->refusal.reason != 0) {
        bool is_known = self->refusal.reason < RP_CLOSE_REASON_END;
        arrival->reason = is_known ? self->refusal.reason : RP_CLOSE_WRONG_VERSION;
        arrival->detail = self->refusal.detail[0] != '\0' ? self->refusal.detail : NULL;
    } else if (self->now - self->heard_at < (is_open ? SILENCE_SECONDS : ANSWER_SECONDS)) {
        return false;
    }
    if (self->server != NULL) {
        enet_peer_reset(self->server);
    }
    self->phase = PHASE_CLOSED;
    return true;
}

static bool poll_dialer(void *context, double now, rp_arrival *arrival) {
    udp_dialer *dialer = context;
    attempt *self = dialer->present;
    if (self->phase == PHASE_CLOSED) {
        return false;
    }
    advance(self, now);
    // The socket comes first, since the answer may have arrived while the frontend stalled.
    if (!rp_endpoint_poll(&self->endpoint, arrival)) {
        return give_up(self, arrival);
    }
    if (self->phase != PHASE_OPEN && arrival->reason == RP_CLOSE_TIMED_OUT) {
        arrival->reason = RP_CLOSE_UNREACHABLE;
    }
    if (arrival->kind == RP_ARRIVAL_OPENED && dialer->pass.kind != RP_PASS_TICKET) {
        dialer->pass = rp_pass_of_ticket(&self->agreement);
    }
    self->phase = arrival->kind == RP_ARRIVAL_CLOSED ? PHASE_CLOSED : PHASE_OPEN;
    if (self->phase == PHASE_CLOSED) {
        rp_endpoint_flush(&self->endpoint);
    }
    return true;
}

static void send_packet(void *context, double now, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    (void)now;
    attempt *self = ((udp_dialer *)context)->present;
    if (self->phase == PHASE_OPEN) {
        rp_endpoint_send(&self->endpoint, 0, lane, bytes, size);
    }
}

static void flush_dialer(void *context, double now) {
    attempt *self = ((udp_dialer *)context)->present;
    advance(self, now);
    rp_endpoint_flush(&self->endpoint);
}

static rp_traffic measure_traffic(void *context) {
    const udp_dialer *dialer = context;
    const rp_wire_counts *counts = &dialer->present->endpoint.counts;
    return (rp_traffic){.bytes_received = dialer->earlier.bytes_received + counts->bytes_received,
                        .bytes_sent = dialer->earlier.bytes_sent + counts->bytes_sent};
}

static bool redial(void *context, double now) {
    (void)now;
    udp_dialer *dialer = context;
    if (dialer->pass.kind != RP_PASS_TICKET) {
        return false;
    }
    attempt *next = begin_attempt(dialer->present->address, &dialer->pass);
    if (next == NULL) {
        return false;
    }
    dialer->earlier = measure_traffic(dialer);
    end_attempt(dialer->present);
    dialer->present = next;
    return true;
}

static void destroy_dialer(void *context) {
    udp_dialer *dialer = context;
    attempt *self = dialer->present;
    if (self->phase == PHASE_OPEN) {
        rp_endpoint_flush(&self->endpoint);
        enet_peer_disconnect_now(self->server, RP_CLOSE_LEFT);
    }
    end_attempt(self);
    sodium_memzero(dialer, sizeof *dialer);
    rp_free(dialer);
}

bool rp_udp_dial(rp_address server, const rp_pass *pass, rp_transport *transport, char *error,
                 size_t error_size) {
    if (server.port == 0) {
        snprintf(error, error_size, "cannot connect to port 0");
        return false;
    }
    // A server that listens on 0.0.0.0 answers from loopback, which would be taken for a stranger.
    if (server.host == ENET_HOST_ANY) {
        server.host = RP_ADDRESS_LOOPBACK;
    }
    udp_dialer *dialer = rp_allocate(1, sizeof *dialer);
    attempt *first = begin_attempt(server, pass);
    if (first == NULL) {
        int cause = rp_socket_error();
        snprintf(error, error_size, "cannot open a UDP socket: %s%s", strerror(cause),
                 cause == EMFILE ? " (each client needs one; raise ulimit -n)" : "");
        rp_free(dialer);
        return false;
    }
    *dialer = (udp_dialer){.present = first, .pass = *pass};
    *transport = (rp_transport){.context = dialer,
                                .poll = poll_dialer,
                                .send = send_packet,
                                .flush = flush_dialer,
                                .measure = measure_traffic,
                                .destroy = destroy_dialer,
                                .redial = redial};
    return true;
}
