// An IPv4 address with its port. ENet knows no other kind.
#ifndef RP_UDP_ADDRESS_H
#define RP_UDP_ADDRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RP_ADDRESS_TEXT_BYTES = sizeof "255.255.255.255:65535", RP_ADDRESS_LOOPBACK = 0x7f000001 };

// Both are in the machine's byte order.
typedef struct {
    uint32_t host;
    uint16_t port;
} rp_address;

// Takes "A.B.C.D:PORT" and "localhost:PORT". Never blocks.
bool rp_address_parse(const char *text, rp_address *address);

// Also takes "NAME:PORT", and may block while it looks the name up.
bool rp_address_resolve(const char *text, rp_address *address, char *error, size_t error_size);

void rp_address_print(rp_address address, char *text, size_t size);

typedef struct {
    uint32_t first;
    uint32_t mask;
} rp_address_range;

enum { RP_MAX_ADDRESS_RANGES = 64 };

typedef struct {
    rp_address_range ranges[RP_MAX_ADDRESS_RANGES];
    uint32_t count;
} rp_address_set;

// Takes "none", or the likes of "10.0.0.0/8,203.0.113.7".
bool rp_address_set_parse(const char *text, rp_address_set *set, char *error, size_t error_size);
bool rp_address_set_has(const rp_address_set *set, uint32_t host);

static inline bool rp_address_is_loopback(rp_address address) {
    return address.host >> 24 == RP_ADDRESS_LOOPBACK >> 24;
}

#endif
