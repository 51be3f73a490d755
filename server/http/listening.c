#include "http/listening.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool rp_http_resolve(const char *text, rp_address *address, char *error, size_t error_size) {
    char whole[2 * RP_ADDRESS_TEXT_BYTES];
    if (text[strspn(text, "0123456789")] == '\0') {
        snprintf(whole, sizeof whole, "127.0.0.1:%s", text);
        text = whole;
    }
    return rp_address_resolve(text, address, error, error_size);
}

int rp_http_listen(rp_address *address, char *error, size_t error_size) {
    struct sockaddr_in bound = {.sin_family = AF_INET,
                                .sin_port = htons(address->port),
                                .sin_addr.s_addr = htonl(address->host)};
    socklen_t size = sizeof bound;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&bound, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&bound, &size) == 0) {
        address->port = ntohs(bound.sin_port);
        return listener;
    }
    const char *cause = strerror(errno);
    char text[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(*address, text, sizeof text);
    snprintf(error, error_size, "cannot listen on %s: %s", text, cause);
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}
