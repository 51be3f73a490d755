// What the files of a gateway share. All of it belongs to the gateway's thread.
#ifndef RP_WEBSOCKET_PARTS_H
#define RP_WEBSOCKET_PARTS_H

#include "udp/ration.h"
#include "websocket/gateway.h"
#include "websocket/library.h"

#include <pthread.h>
#include <stdatomic.h>

// Of all of a request's headers together, cookies included.
enum { RP_MAX_HEADER_BYTES = 8192 };

typedef enum {
    RP_SOCKET_CONNECTED, // TLS and HTTP are under way
    RP_SOCKET_UPGRADED,
    RP_SOCKET_WAITING, // for the door's verdict
    RP_SOCKET_WELCOMED,
    RP_SOCKET_CLOSING,
    RP_SOCKET_SHUT, // the library is about to notice
} rp_socket_phase;

typedef struct {
    rp_gateway *gateway;
    struct lws *handle;
    int descriptor;
    rp_address client; // a proxy, until it has said for whom it speaks
    rp_dock *dock;
    rp_socket_phase phase;
    double deadline;  // at which it is shut
    rp_line *line;    // from its join on
    rp_ending ending; // that the client is yet to be told

    rp_ration ration;
    rp_web_message partial; // as much of a frame as has come

    bool is_asking_to_write;
    bool has_said_goodbye;
    bool awaits_pong;
    double pinged_at;
    double pulsed_at;
} rp_socket;

struct rp_gateway {
    lws_sorted_usec_list_t timer;
    rp_gateway_options options;
    struct lws_context *context;
    struct lws_vhost *site;
    int listener;
    RP_LIST(rp_socket *) sockets; // the oldest first

    pthread_t thread;
    bool has_thread;
    atomic_bool is_stopping;
    _Atomic uint64_t rejection_count;
};

// accepting.c
void rp_gateway_accept(rp_gateway *gateway);
void rp_socket_forget(rp_socket *socket); // accepts NULL
bool rp_gateway_is_crowded_by(const rp_gateway *gateway, uint32_t host);

// upgrading.c: each returns what the library's callback should.
int rp_socket_check_upgrade(rp_socket *socket, const char *protocol);
int rp_socket_refuse_page(rp_socket *socket);

// socket.c
int rp_socket_handle(rp_socket *socket, enum lws_callback_reasons event, const void *bytes,
                     size_t size);

// Keeps its deadline, and asks to write if it has something to.
void rp_socket_attend(rp_socket *socket, double now);

// The first says why, after what its worker has sent. The second says nothing.
void rp_socket_close(rp_socket *socket, rp_close_reason reason);
void rp_socket_shut(rp_socket *socket);

#endif
