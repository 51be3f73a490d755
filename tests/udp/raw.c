#include "udp/raw.h"

#include <arpa/inet.h>
#include <sys/socket.h>

enum { DATAGRAM_BYTES = 4096, HAS_TIME = 0x80 };

static struct sockaddr_in socket_address(rp_address address) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons(address.port),
                                .sin_addr.s_addr = htonl(address.host)};
}

raw_client raw_open(const udp_rig *rig, uint32_t host) {
    raw_client client = {.socket = socket(AF_INET, SOCK_DGRAM, 0)};
    struct sockaddr_in own = socket_address((rp_address){.host = host});
    struct sockaddr_in server = socket_address(rp_listener_address(rig->listener));
    assert_int_equal(bind(client.socket, (struct sockaddr *)&own, sizeof own), 0);
    assert_int_equal(connect(client.socket, (struct sockaddr *)&server, sizeof server), 0);
    return client;
}

rp_address raw_address(const raw_client *client) {
    struct sockaddr_in own = {0};
    socklen_t size = sizeof own;
    assert_int_equal(getsockname(client->socket, (struct sockaddr *)&own, &size), 0);
    return (rp_address){.host = ntohl(own.sin_addr.s_addr), .port = ntohs(own.sin_port)};
}

void raw_greet(const raw_client *client, uint32_t mtu, uint32_t channel_count, uint8_t id) {
    enum { MTU_AT = 12, CHANNELS_AT = 20, ID_AT = 44 };
    uint8_t bytes[52] = {0x8f, 0xff, 0, 0, RAW_CONNECT | RAW_WANTS_ANSWER, 0xff, 0, 1};
    memcpy(&bytes[MTU_AT], &(uint32_t){htonl(mtu)}, sizeof mtu);
    memcpy(&bytes[CHANNELS_AT], &(uint32_t){htonl(channel_count)}, sizeof channel_count);
    bytes[ID_AT] = id;
    send(client->socket, bytes, sizeof bytes, 0);
}

// Returns the command, within `bytes`.
static const uint8_t *await_command(udp_rig *rig, const raw_client *client, uint8_t kind,
                                    uint8_t bytes[DATAGRAM_BYTES]) {
    for (int attempt = 0;; attempt++) {
        rig_pause(attempt);
        rig_step(rig);
        if (recv(client->socket, bytes, DATAGRAM_BYTES, MSG_DONTWAIT) > 0) {
            const uint8_t *command = bytes + ((bytes[0] & HAS_TIME) != 0 ? 4 : 2);
            if ((command[0] & 0x0f) == kind) {
                return command;
            }
        }
    }
}

raw_client raw_join(udp_rig *rig) {
    uint32_t opened_before = rig->opened_count;
    raw_client client = raw_open(rig, RP_ADDRESS_LOOPBACK);
    raw_greet(&client, RAW_MTU, RP_LANE_COUNT, 1);
    uint8_t bytes[DATAGRAM_BYTES];
    const uint8_t *verify = await_command(rig, &client, RAW_VERIFY, bytes);
    client.connection = verify[5];
    client.header[0] = (uint8_t)(HAS_TIME | verify[7] << 4);
    client.header[1] = verify[5];
    uint8_t answer[] = {RAW_ACKNOWLEDGE, 0xff, 0, 1, 0, 1, bytes[2], bytes[3]};
    raw_send(&client, answer, sizeof answer);
    RIG_UNTIL(rig, rig->opened_count > opened_before);
    return client;
}

void raw_send(const raw_client *client, const uint8_t *commands, size_t size) {
    uint8_t bytes[DATAGRAM_BYTES] = {client->header[0], client->header[1]};
    memcpy(bytes + 4, commands, size);
    send(client->socket, bytes, size + 4, 0);
}

uint32_t raw_await_goodbye(udp_rig *rig, const raw_client *client) {
    uint8_t bytes[DATAGRAM_BYTES];
    return await_command(rig, client, RAW_DISCONNECT, bytes)[7];
}
