// Takes new sockets, and keeps those that are not playing from crowding out the rest.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): accept4
#include "base/system.h"
#include "websocket/parts.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    ACCEPTS_IN_TURN = 16,
    UPGRADE_SECONDS = 5,
    // The kernel takes no more while it has this much unsent, so a snapshot waits where a newer one
    // can replace it.
    UNSENT_BYTES = 128,
    SEND_BUFFER_BYTES = 64 << 10,
};

typedef struct {
    rp_socket *oldest;
    uint32_t count;
    uint32_t count_from_host;
} stranger_survey;

static stranger_survey survey_strangers(const rp_gateway *gateway, uint32_t host) {
    stranger_survey survey = {0};
    for (uint32_t index = 0; index < gateway->sockets.count; index++) {
        rp_socket *socket = gateway->sockets.items[index];
        if (socket->phase != RP_SOCKET_WELCOMED && socket->phase != RP_SOCKET_SHUT) {
            survey.oldest = survey.oldest != NULL ? survey.oldest : socket;
            survey.count++;
            survey.count_from_host += socket->client.host == host;
        }
    }
    return survey;
}

// A socket that says nothing costs its owner little, so the oldest such gives way.
static bool make_room(rp_gateway *gateway, uint32_t host) {
    const rp_gateway_options *options = &gateway->options;
    bool is_proxy = rp_address_set_has(&options->proxies, host);
    if (gateway->is_stopping || (options->takes_only_proxies && !is_proxy)) {
        return false;
    }
    if (!is_proxy && rp_gateway_is_crowded_by(gateway, host)) {
        return false;
    }
    stranger_survey survey = survey_strangers(gateway, host);
    if (survey.count < RP_MAX_STRANGERS && gateway->sockets.count < options->max_sockets) {
        return true;
    }
    if (survey.oldest != NULL) {
        rp_socket_shut(survey.oldest);
    }
    return survey.oldest != NULL;
}

bool rp_gateway_is_crowded_by(const rp_gateway *gateway, uint32_t host) {
    return !rp_address_set_has(&gateway->options.exempt, host) &&
           survey_strangers(gateway, host).count_from_host >= RP_MAX_STRANGERS_AN_ADDRESS;
}

static void set_option(int descriptor, int level, int name, int value) {
    setsockopt(descriptor, level, name, &value, sizeof value);
}

// The library closes the descriptor if it fails.
static bool adopt(rp_gateway *gateway, int descriptor, rp_address peer) {
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES);
    set_option(descriptor, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);
    struct lws *handle = rp_lws.adopt_socket_vhost(gateway->site, descriptor);
    if (handle == NULL) {
        return false;
    }
    rp_socket *socket = rp_allocate(1, sizeof *socket);
    *socket = (rp_socket){.gateway = gateway,
                          .handle = handle,
                          .descriptor = descriptor,
                          .client = peer,
                          .deadline = rp_system_seconds() + UPGRADE_SECONDS};
    rp_lws.set_opaque_user_data(handle, socket);
    *RP_LIST_PUSH(gateway->sockets) = socket;
    return true;
}

void rp_gateway_accept(rp_gateway *gateway) {
    for (int turn = 0; turn < ACCEPTS_IN_TURN; turn++) {
        struct sockaddr_in from = {0};
        socklen_t size = sizeof from;
        int descriptor = accept4(gateway->listener, (struct sockaddr *)&from, &size,
                                 SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor < 0) {
            return;
        }
        rp_address peer = {ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)};
        bool has_room = make_room(gateway, peer.host);
        if (!has_room) {
            close(descriptor);
        }
        if (!has_room || !adopt(gateway, descriptor, peer)) {
            gateway->rejection_count++;
        }
    }
}

void rp_socket_forget(rp_socket *socket) {
    if (socket == NULL) {
        return;
    }
    rp_gateway *gateway = socket->gateway;
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < gateway->sockets.count; index++) {
        if (gateway->sockets.items[index] != socket) {
            gateway->sockets.items[kept_count++] = gateway->sockets.items[index];
        }
    }
    gateway->sockets.count = kept_count;
    if (socket->line != NULL) {
        rp_line_cut(socket->line, &(rp_ending){.reason = RP_CLOSE_TIMED_OUT});
        rp_line_let_go(socket->line);
    } else {
        gateway->rejection_count++;
    }
    rp_lws.set_opaque_user_data(socket->handle, NULL);
    rp_free(socket);
}
