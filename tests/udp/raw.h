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

enum { RAW_DATAGRAM_BYTES = 4096 };

typedef struct {
    uint8_t bytes[RAW_DATAGRAM_BYTES];
    size_t size;
} raw_datagram;

typedef struct {
    int socket;
    uint32_t connection;
    rp_key_pair keys;
    uint8_t request[RP_REQUEST_BYTES];
    rp_seal seal;
} raw_client;

// Its socket is bound to `host`, a loopback address, and sends only to the rig's listener.
raw_client raw_open(const udp_rig *rig, uint32_t host);
// The same for another server, or with port 0 for anyone.
raw_client raw_open_towards(rp_address server, uint32_t host);
rp_address raw_address(const raw_client *client);

void raw_put(const raw_client *client, const void *bytes, size_t size);
void raw_put_to(const raw_client *client, rp_address address, const void *bytes, size_t size);

// False if nothing is waiting. `sender` may be NULL.
bool raw_take(const raw_client *client, raw_datagram *datagram, rp_address *sender);
raw_datagram raw_await(udp_rig *rig, const raw_client *client);
rp_handshake raw_await_handshake(udp_rig *rig, const raw_client *client);

// The steps of a handshake: a new attempt gets its challenge and makes its request; that is sent;
// and the server's answer is confirmed. `pass` may be NULL.
void raw_knock(udp_rig *rig, raw_client *client, const rp_pass *pass);
void raw_ask(const raw_client *client);
void raw_confirm(udp_rig *rig, raw_client *client);

// Opens a socket and takes all those steps.
raw_client raw_join(udp_rig *rig);

// Puts ENet's header before the commands, and a seal around both.
raw_datagram raw_wrap(raw_client *client, const uint8_t *commands, size_t size);
void raw_send(raw_client *client, const uint8_t *commands, size_t size);

// Waits for a datagram that starts with a goodbye, and returns its reason.
uint32_t raw_await_goodbye(udp_rig *rig, raw_client *client);

#endif
