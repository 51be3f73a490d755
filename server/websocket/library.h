// libwebsockets, loaded only by a server that listens for browsers, since it brings OpenSSL.
#ifndef RP_WEBSOCKET_LIBRARY_H
#define RP_WEBSOCKET_LIBRARY_H

#include <libwebsockets.h>
#include <stdbool.h>

#define RP_WEBSOCKETS_FUNCTIONS(X) \
    X(set_log_level)               \
    X(create_context)              \
    X(create_vhost)                \
    X(context_destroy)             \
    X(get_context)                 \
    X(context_user)                \
    X(service)                     \
    X(cancel_service)              \
    X(sul_schedule)                \
    X(adopt_descriptor_vhost)      \
    X(adopt_socket_vhost)          \
    X(get_opaque_user_data)        \
    X(set_opaque_user_data)        \
    X(hdr_total_length)            \
    X(hdr_copy)                    \
    X(hdr_copy_fragment)           \
    X(return_http_status)          \
    X(frame_is_binary)             \
    X(is_final_fragment)           \
    X(remaining_packet_payload)    \
    X(callback_on_writable)        \
    X(send_pipe_choked)            \
    X(write)                       \
    X(close_reason)

typedef struct {
#define RP_DECLARE(name) __typeof__(lws_##name) *(name);
    RP_WEBSOCKETS_FUNCTIONS(RP_DECLARE)
#undef RP_DECLARE
} rp_websockets;

// Its callbacks bring nothing by which to find these.
extern rp_websockets rp_lws;

// It stays loaded.
bool rp_websockets_load(char *error, size_t error_size);

#endif
