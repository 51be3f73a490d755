// What an upgrade's HTTP headers say of the page and the client.
#ifndef RP_WEBSOCKET_HEADERS_H
#define RP_WEBSOCKET_HEADERS_H

#include "udp/address.h"

// Stands in a list of origins for every page on the client's own machine.
#define RP_LOCAL_ORIGINS "local"

// A list is like "https://a.example,http://b.example:8000,local".
bool rp_origins_check(const char *list, char *error, size_t error_size);
bool rp_origins_have(const char *list, const char *origin);

// The last address of an X-Forwarded-For that is no trusted proxy's, since a client can write what
// comes before. One of IPv6 stands as an address in 240.0.0.0/4 that its /64 decides. False if that
// is no address.
bool rp_forwarded_host(const char *header, const rp_address_set *proxies, uint32_t *host);

#endif
