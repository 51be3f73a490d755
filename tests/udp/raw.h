// A client that writes ENet's datagrams by hand, and so can write wrong ones.
#ifndef RP_TESTS_UDP_RAW_H
#define RP_TESTS_UDP_RAW_H

#include "udp/rig.h"

// ENet's numbers for its commands.
enum {
    RAW_ACKNOWLEDGE = 1,
    RAW_CONNECT = 2,
    RAW_VERIFY = 3,
    RAW_DISCONNECT = 4,
    RAW_PING = 5,
    RAW_RELIABLE = 6,
    RAW_SEQUENCED = 7,
    RAW_FRAGMENT = 8,
    RAW_UNSEQUENCED = 9,
    RAW_UNRELIABLE_FRAGMENT = 12,
    RAW_WANTS_ANSWER = 0x80,
};

enum { RAW_MTU = 1172 };

typedef struct {
    int socket;
    uint32_t connection;
    uint8_t header[2];
} raw_client;

// Its socket is bound to `host`, a loopback address, and sends only to the rig's listener.
raw_client raw_open(const udp_rig *rig, uint32_t host);
rp_address raw_address(const raw_client *client);

void raw_greet(const raw_client *client, uint32_t mtu, uint32_t channel_count, uint8_t id);

// Opens a socket and finishes the handshake.
raw_client raw_join(udp_rig *rig);

// Puts the connection's header before the commands.
void raw_send(const raw_client *client, const uint8_t *commands, size_t size);

// Waits for a datagram that starts with a goodbye, and returns its reason.
uint32_t raw_await_goodbye(udp_rig *rig, const raw_client *client);

#endif
