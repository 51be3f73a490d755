// libmicrohttpd, loaded only by a server that has the API switched on. It brings GnuTLS and seven
// more libraries, which would cost every other process 3 MB.
#ifndef RP_ADMIN_MICROHTTPD_H
#define RP_ADMIN_MICROHTTPD_H

#include <microhttpd.h>
#include <stdbool.h>

#define RP_MICROHTTPD_FUNCTIONS(X) \
    X(start_daemon)                \
    X(stop_daemon)                 \
    X(get_connection_info)         \
    X(get_connection_values_n)     \
    X(lookup_connection_value)     \
    X(create_response_from_buffer) \
    X(add_response_header)         \
    X(queue_response)              \
    X(destroy_response)

typedef struct {
#define RP_DECLARE(name) __typeof__(MHD_##name) *(name);
    RP_MICROHTTPD_FUNCTIONS(RP_DECLARE)
#undef RP_DECLARE
} rp_microhttpd;

// It stays loaded.
bool rp_microhttpd_load(rp_microhttpd *library, char *error, size_t error_size);

#endif
