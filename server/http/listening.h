// The TCP socket of an HTTP server. The libraries would not say why they cannot listen.
#ifndef RP_HTTP_LISTENING_H
#define RP_HTTP_LISTENING_H

#include "udp/address.h"

// Takes "[HOST:]PORT". A port alone is on loopback.
bool rp_http_resolve(const char *text, rp_address *address, char *error, size_t error_size);

// Returns a socket that never blocks, or -1. Fills in the port if that is 0.
int rp_http_listen(rp_address *address, char *error, size_t error_size);

#endif
