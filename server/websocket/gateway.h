// Listens for WebSockets on a thread of its own, and hands each that joins to a worker's dock. All
// their system calls and TLS are done here, so no tick waits for them. docs/websocket.md
// lists its guards.
#ifndef RP_WEBSOCKET_GATEWAY_H
#define RP_WEBSOCKET_GATEWAY_H

#include "websocket/dock.h"

// Sockets that have not yet been let in, or are being seen off.
enum { RP_MAX_STRANGERS = 512, RP_MAX_STRANGERS_AN_ADDRESS = 32 };

typedef struct rp_gateway rp_gateway;

// What it points to must outlive the gateway.
typedef struct {
    rp_address address;
    const char *certificate_file; // NULL: no TLS
    const char *key_file;
    const char *origins;    // NULL: any. See websocket/headers.h
    rp_address_set proxies; // whose X-Forwarded-For is believed
    bool takes_only_proxies;
    rp_address_set exempt; // from the limit on an address's strangers
    uint32_t max_sockets;
    rp_dock *const *docks;
    uint32_t dock_count;
} rp_gateway_options;

// NULL on failure. Clients wait in the kernel until it is started.
rp_gateway *rp_gateway_create(const rp_gateway_options *options, char *error, size_t error_size);
bool rp_gateway_start(rp_gateway *gateway);

// Tells all who remain that the server has stopped, and waits up to a second for them to confirm.
// It may be repeated. Both accept NULL.
void rp_gateway_stop(rp_gateway *gateway);
void rp_gateway_destroy(rp_gateway *gateway);

// These three are for any thread. The last counts sockets that ended without reaching a dock.
rp_address rp_gateway_address(const rp_gateway *gateway);
void rp_gateway_wake(rp_gateway *gateway);
uint64_t rp_gateway_rejections(const rp_gateway *gateway);

#endif
