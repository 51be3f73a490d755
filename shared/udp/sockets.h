// Where Windows' sockets differ from POSIX's, beyond what ENet hides.
#ifndef RP_UDP_SOCKETS_H
#define RP_UDP_SOCKETS_H

#include <errno.h>

#ifdef _WIN32

#include <winsock2.h>
#include <ws2tcpip.h>

static inline void rp_socket_clear_error(void) {
    WSASetLastError(0);
}

// Why this thread's last call on a socket failed, as errno would have it; or 0.
static inline int rp_socket_error(void) {
    switch (WSAGetLastError()) {
    case 0:
        return 0;
    case WSAEWOULDBLOCK:
        return EWOULDBLOCK;
    case WSAEMFILE:
        return EMFILE;
    case WSAEACCES:
        return EACCES;
    case WSAEADDRINUSE:
        return EADDRINUSE;
    case WSAEADDRNOTAVAIL:
        return EADDRNOTAVAIL;
    default:
        return EIO;
    }
}

#else

#include <arpa/inet.h>
#include <netdb.h>

static inline void rp_socket_clear_error(void) {
    errno = 0;
}

static inline int rp_socket_error(void) {
    return errno;
}

#endif

#endif
