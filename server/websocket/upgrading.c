// Decides whether an HTTP request may become a WebSocket, whose it is, and for which worker.
#include "websocket/headers.h"
#include "websocket/parts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { UPGRADE_REQUIRED = 426, TOO_MANY_REQUESTS = 429 };

static int refuse(rp_socket *socket, unsigned status, const char *text) {
    rp_lws.return_http_status(socket->handle, status, text);
    return -1;
}

int rp_socket_refuse_page(rp_socket *socket) {
    return refuse(socket, UPGRADE_REQUIRED, "This is Riposte's port for WebSockets.");
}

// False if the request has none. Repeated ones are joined.
static bool read_header(const rp_socket *socket, enum lws_token_indexes name,
                        char text[RP_MAX_HEADER_BYTES]) {
    if (rp_lws.hdr_copy(socket->handle, text, RP_MAX_HEADER_BYTES, name) <= 0) {
        text[0] = '\0';
    }
    return rp_lws.hdr_total_length(socket->handle, name) > 0;
}

// Only a browser sends one, and only a browser can be made to connect by somebody else's page.
static bool is_origin_allowed(const rp_socket *socket) {
    const char *origins = socket->gateway->options.origins;
    char origin[RP_MAX_HEADER_BYTES];
    return origins == NULL || !read_header(socket, WSI_TOKEN_ORIGIN, origin) ||
           rp_origins_have(origins, origin);
}

static bool find_client(const rp_socket *socket, uint32_t *host) {
    const rp_address_set *proxies = &socket->gateway->options.proxies;
    char header[RP_MAX_HEADER_BYTES];
    *host = socket->client.host;
    return !rp_address_set_has(proxies, *host) ||
           !read_header(socket, WSI_TOKEN_X_FORWARDED_FOR, header) ||
           rp_forwarded_host(header, proxies, host);
}

static rp_dock *find_dock(const rp_socket *socket) {
    const rp_gateway_options *options = &socket->gateway->options;
    const char *name = "worker=";
    char argument[RP_MAX_HEADER_BYTES];
    for (int index = 0; rp_lws.hdr_copy_fragment(socket->handle, argument, sizeof argument,
                                                 WSI_TOKEN_HTTP_URI_ARGS, index) >= 0;
         index++) {
        if (strncmp(argument, name, strlen(name)) == 0) {
            char *end;
            unsigned long number = strtoul(argument + strlen(name), &end, 10);
            bool is_worker = *end == '\0' && number >= 1 && number <= options->dock_count;
            return is_worker ? options->docks[number - 1] : NULL;
        }
    }
    return options->docks[0];
}

int rp_socket_check_upgrade(rp_socket *socket, const char *protocol) {
    if (strcasecmp(protocol, "websocket") != 0) {
        return rp_socket_refuse_page(socket);
    }
    if (!is_origin_allowed(socket)) {
        return refuse(socket, HTTP_STATUS_FORBIDDEN, "This origin is not allowed.");
    }
    uint32_t host;
    if (!find_client(socket, &host)) {
        return refuse(socket, HTTP_STATUS_BAD_REQUEST, "X-Forwarded-For ends with no address.");
    }
    if (host != socket->client.host && rp_gateway_is_crowded_by(socket->gateway, host)) {
        return refuse(socket, TOO_MANY_REQUESTS, "This address has too many sockets waiting.");
    }
    socket->client.host = host;
    socket->dock = find_dock(socket);
    if (socket->dock == NULL) {
        return refuse(socket, HTTP_STATUS_NOT_FOUND, "There is no such worker.");
    }
    return 0;
}
