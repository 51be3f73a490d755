#include "base/system.h"
#include "http/listening.h"
#include "websocket/parts.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { FAREWELL_SECONDS = 1, LONGEST_WAIT_MICROSECONDS = 250000, READ_BYTES = 2048 };

static int on_socket_event(struct lws *handle, enum lws_callback_reasons event, void *unused,
                           void *bytes, size_t size) {
    (void)unused;
    switch (event) {
    case LWS_CALLBACK_HTTP:
        return rp_socket_refuse_page(rp_lws.get_opaque_user_data(handle));
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return rp_socket_check_upgrade(rp_lws.get_opaque_user_data(handle), bytes);
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_RECEIVE_PONG:
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return rp_socket_handle(rp_lws.get_opaque_user_data(handle), event, bytes, size);
    case LWS_CALLBACK_RAW_RX_FILE:
        rp_gateway_accept(rp_lws.context_user(rp_lws.get_context(handle)));
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        rp_socket_forget(rp_lws.get_opaque_user_data(handle));
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {.name = RP_SUBPROTOCOL, .callback = on_socket_event, .rx_buffer_size = READ_BYTES},
    {0},
};

static bool check_readable(const char *path, char *error, size_t error_size) {
    if (path != NULL && access(path, R_OK) != 0) {
        snprintf(error, error_size, "cannot read %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}

// The library's own log would let strangers fill a disk.
static bool start_library(rp_gateway *gateway, char *error, size_t error_size) {
    const rp_gateway_options *options = &gateway->options;
    bool has_tls = options->certificate_file != NULL;
    struct lws_context_creation_info settings = {
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (has_tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .ssl_cert_filepath = options->certificate_file,
        .ssl_private_key_filepath = options->key_file,
        .alpn = "http/1.1",
        .max_http_header_data = RP_MAX_HEADER_BYTES,
        .gid = -1,
        .uid = -1,
        .user = gateway};
    rp_lws.set_log_level(0, NULL);
    gateway->context = rp_lws.create_context(&settings);
    if (gateway->context != NULL) {
        gateway->site = rp_lws.create_vhost(gateway->context, &settings);
    }
    if (gateway->site == NULL && has_tls) {
        snprintf(error, error_size, "%s and %s must be a certificate and its private key, as PEM",
                 options->certificate_file, options->key_file);
    } else if (gateway->site == NULL) {
        snprintf(error, error_size, "libwebsockets cannot start");
    }
    return gateway->site != NULL;
}

// The library watches the socket as it would a file, and closes it.
static bool start_listening(rp_gateway *gateway, char *error, size_t error_size) {
    gateway->listener = rp_http_listen(&gateway->options.address, error, error_size);
    if (gateway->listener < 0) {
        return false;
    }
    lws_sock_file_fd_type file = {.filefd = gateway->listener};
    if (rp_lws.adopt_descriptor_vhost(gateway->site, LWS_ADOPT_RAW_FILE_DESC, file, RP_SUBPROTOCOL,
                                      NULL) == NULL) {
        snprintf(error, error_size, "libwebsockets cannot watch the socket");
        return false;
    }
    return true;
}

rp_gateway *rp_gateway_create(const rp_gateway_options *options, char *error, size_t error_size) {
    rp_gateway *gateway = rp_allocate(1, sizeof *gateway);
    gateway->options = *options;
    if (!check_readable(options->certificate_file, error, error_size) ||
        !check_readable(options->key_file, error, error_size) ||
        !rp_websockets_load(error, error_size) || !start_library(gateway, error, error_size) ||
        !start_listening(gateway, error, error_size)) {
        rp_gateway_destroy(gateway);
        return NULL;
    }
    return gateway;
}

// The library runs its timers before it waits, so that wait has to be ended.
static void end_wait(lws_sorted_usec_list_t *timer) {
    rp_gateway_wake(lws_container_of(timer, rp_gateway, timer));
}

static void take_turn(rp_gateway *gateway) {
    double now = rp_system_seconds();
    for (uint32_t index = 0; index < gateway->sockets.count; index++) {
        rp_socket_attend(gateway->sockets.items[index], now);
    }
    if (gateway->sockets.count > 0) {
        rp_lws.sul_schedule(gateway->context, 0, &gateway->timer, end_wait,
                            LONGEST_WAIT_MICROSECONDS);
    }
    rp_lws.service(gateway->context, 0);
}

static void *serve(void *context) {
    rp_gateway *gateway = context;
    prctl(PR_SET_NAME, "websockets");
    while (!gateway->is_stopping) {
        take_turn(gateway);
    }
    for (uint32_t index = 0; index < gateway->sockets.count; index++) {
        rp_socket_close(gateway->sockets.items[index], RP_CLOSE_SERVER_STOPPED);
    }
    double deadline = rp_system_seconds() + FAREWELL_SECONDS;
    while (gateway->sockets.count > 0 && rp_system_seconds() < deadline) {
        take_turn(gateway);
    }
    return NULL;
}

bool rp_gateway_start(rp_gateway *gateway) {
    gateway->has_thread = pthread_create(&gateway->thread, NULL, serve, gateway) == 0;
    return gateway->has_thread;
}

void rp_gateway_stop(rp_gateway *gateway) {
    if (gateway != NULL && gateway->has_thread) {
        gateway->is_stopping = true;
        rp_gateway_wake(gateway);
        pthread_join(gateway->thread, NULL);
        gateway->has_thread = false;
    }
}

void rp_gateway_destroy(rp_gateway *gateway) {
    if (gateway == NULL) {
        return;
    }
    rp_gateway_stop(gateway);
    if (gateway->context != NULL) {
        rp_lws.context_destroy(gateway->context);
    }
    rp_free(gateway->sockets.items);
    rp_free(gateway);
}

rp_address rp_gateway_address(const rp_gateway *gateway) {
    return gateway->options.address;
}

void rp_gateway_wake(rp_gateway *gateway) {
    rp_lws.cancel_service(gateway->context);
}

uint64_t rp_gateway_rejections(const rp_gateway *gateway) {
    return gateway->rejection_count;
}
