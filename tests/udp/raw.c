#include "udp/raw.h"

#include <arpa/inet.h>
#include <sys/socket.h>

enum { HAS_TIME = 0x80 };

static struct sockaddr_in socket_address(rp_address address) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons(address.port),
                                .sin_addr.s_addr = htonl(address.host)};
}

static rp_address plain_address(struct sockaddr_in address) {
    return (rp_address){.host = ntohl(address.sin_addr.s_addr), .port = ntohs(address.sin_port)};
}

raw_client raw_open_towards(rp_address server, uint32_t host) {
    raw_client client = {.socket = socket(AF_INET, SOCK_DGRAM, 0)};
    struct sockaddr_in own = socket_address((rp_address){.host = host});
    struct sockaddr_in other = socket_address(server);
    assert_int_equal(bind(client.socket, (struct sockaddr *)&own, sizeof own), 0);
    if (server.port != 0) {
        assert_int_equal(connect(client.socket, (struct sockaddr *)&other, sizeof other), 0);
    }
    return client;
}

raw_client raw_open(const udp_rig *rig, uint32_t host) {
    return raw_open_towards(rp_listener_address(rig->listener), host);
}

rp_address raw_address(const raw_client *client) {
    struct sockaddr_in own = {0};
    socklen_t size = sizeof own;
    assert_int_equal(getsockname(client->socket, (struct sockaddr *)&own, &size), 0);
    return plain_address(own);
}

void raw_put(const raw_client *client, const void *bytes, size_t size) {
    send(client->socket, bytes, size, 0);
}

void raw_put_to(const raw_client *client, rp_address address, const void *bytes, size_t size) {
    struct sockaddr_in other = socket_address(address);
    sendto(client->socket, bytes, size, 0, (struct sockaddr *)&other, sizeof other);
}

bool raw_take(const raw_client *client, raw_datagram *datagram, rp_address *sender) {
    struct sockaddr_in other = {0};
    ssize_t size = recvfrom(client->socket, datagram->bytes, sizeof datagram->bytes, MSG_DONTWAIT,
                            (struct sockaddr *)&other, &(socklen_t){sizeof other});
    datagram->size = size > 0 ? (size_t)size : 0;
    if (size > 0 && sender != NULL) {
        *sender = plain_address(other);
    }
    return size > 0;
}

raw_datagram raw_await(udp_rig *rig, const raw_client *client) {
    raw_datagram datagram;
    RIG_UNTIL(rig, raw_take(client, &datagram, NULL));
    return datagram;
}

rp_handshake raw_await_handshake(udp_rig *rig, const raw_client *client) {
    rp_handshake message;
    raw_datagram datagram;
    do {
        datagram = raw_await(rig, client);
    } while (!rp_handshake_read(datagram.bytes, datagram.size, &message));
    return message;
}

void raw_knock(udp_rig *rig, raw_client *client, const rp_pass *pass) {
    rp_pass wish = rp_pass_of_wish(RP_ROLE_PLAYER, "");
    pass = pass != NULL ? pass : &wish;
    client->keys = rp_key_pair_make();
    rp_handshake knock = {.kind = RP_HANDSHAKE_KNOCK, .client_key = client->keys.public_key};
    uint8_t bytes[RP_KNOCK_BYTES];
    raw_put(client, bytes, rp_handshake_write(&knock, bytes));
    rp_handshake challenge = raw_await_handshake(rig, client);
    assert_int_equal(challenge.kind, RP_HANDSHAKE_CHALLENGE);

    rp_exchange exchange;
    assert_true(rp_exchange_as_client(&exchange, &client->keys, &challenge.server_key));
    rp_request_write(&exchange, challenge.cookie, pass, client->request);
    rp_agreement agreement = rp_exchange_agree(&exchange, &pass->secret);
    client->seal = (rp_seal){.sending_key = agreement.up, .receiving_key = agreement.down};
}

void raw_ask(const raw_client *client) {
    raw_put(client, client->request, sizeof client->request);
}

// Returns the command, within `plain`.
static const uint8_t *await_command(udp_rig *rig, raw_client *client, uint8_t kind,
                                    uint8_t plain[RAW_DATAGRAM_BYTES]) {
    for (;;) {
        raw_datagram datagram = raw_await(rig, client);
        rp_seal_label label;
        assert_true(rp_seal_read_label(datagram.bytes, datagram.size, &label));
        assert_true(rp_seal_unwrap(&client->seal, datagram.bytes, datagram.size, plain));
        const uint8_t *command = plain + ((plain[0] & HAS_TIME) != 0 ? 4 : 2);
        if (label.kind == RP_SEALED_ENET && (command[0] & 0x0f) == kind) {
            client->connection = label.slot;
            return command;
        }
    }
}

void raw_confirm(udp_rig *rig, raw_client *client) {
    uint32_t opened_before = rig->opened_count;
    uint8_t plain[RAW_DATAGRAM_BYTES];
    await_command(rig, client, RAW_VERIFY, plain);
    uint8_t answer[] = {RAW_ACKNOWLEDGE, 0xff, 0, 1, 0, 1, plain[2], plain[3]};
    raw_send(client, answer, sizeof answer);
    RIG_UNTIL(rig, rig->opened_count > opened_before);
}

raw_client raw_join(udp_rig *rig) {
    raw_client client = raw_open(rig, RP_ADDRESS_LOOPBACK);
    raw_knock(rig, &client, NULL);
    raw_ask(&client);
    raw_confirm(rig, &client);
    return client;
}

raw_datagram raw_wrap(raw_client *client, const uint8_t *commands, size_t size) {
    uint8_t plain[RAW_DATAGRAM_BYTES] = {HAS_TIME};
    memcpy(plain + 4, commands, size);
    raw_datagram datagram;
    datagram.size = rp_seal_wrap(&client->seal, (rp_seal_label){RP_SEALED_ENET, client->connection},
                                 plain, size + 4, datagram.bytes);
    return datagram;
}

void raw_send(raw_client *client, const uint8_t *commands, size_t size) {
    raw_datagram datagram = raw_wrap(client, commands, size);
    raw_put(client, datagram.bytes, datagram.size);
}

uint32_t raw_await_goodbye(udp_rig *rig, raw_client *client) {
    uint8_t plain[RAW_DATAGRAM_BYTES];
    return await_command(rig, client, RAW_DISCONNECT, plain)[7];
}
