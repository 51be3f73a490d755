// A listener on loopback with clients, on a clock that only the test moves.
#ifndef RP_TESTS_UDP_RIG_H
#define RP_TESTS_UDP_RIG_H

#include "base/limits.h"
#include "support/check.h"
#include "udp/dialer.h"
#include "udp/listener.h"

enum { RIG_CLIENTS = 32, RIG_CONNECTIONS = 4 };

// What one end of a connection has polled.
typedef struct {
    uint32_t opened_count;
    uint32_t packets[RP_LANE_COUNT];
    uint8_t last[RP_MAX_PACKET_BYTES];
    size_t last_size;
    rp_close_reason reason; // 0 until it is closed
    char detail[RP_MAX_DETAIL_BYTES + 1];
    rp_credentials credentials;
} rig_record;

typedef struct {
    rp_transport transport;
    rig_record heard;
    uint32_t connection; // at the server's end
    bool is_stalled;
} rig_client;

typedef struct {
    rp_listener *listener;
    rp_outlet outlet;
    double now;
    rp_token_rules rules; // with one key, and the listener's address
    uint32_t refusals[RP_CLOSE_REASON_END];
    rig_record heard[RIG_CONNECTIONS];
    uint32_t opened_count;
    uint32_t last_opened;
    rig_client clients[RIG_CLIENTS];
    uint32_t client_count;
} udp_rig;

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

int rig_set_up(void **state);
int rig_tear_down(void **state);

// Replaces the listener. The rig fills in the policy's context, rules and counting.
void rig_listen(udp_rig *rig, uint32_t connection_count, rp_door_policy policy);

// One round of polling and a flush: for the server alone, and for everyone who is not stalled.
void rig_serve(udp_rig *rig);
void rig_step(udp_rig *rig);

// Pauses for a moment, and fails the test once `attempt` shows that it has waited for seconds.
void rig_pause(int attempt);

#define RIG_UNTIL(rig, condition)                    \
    for (int attempt = 0; !(condition); attempt++) { \
        rig_pause(attempt);                          \
        rig_step(rig);                               \
    }

// A token for "ana" and the rig's listener, issued at the rig's time.
rp_claims rig_claims(const udp_rig *rig);
rp_pass rig_pass(const rp_key *key, const rp_claims *claims);

rig_client *rig_dial(udp_rig *rig, rp_address server);
rig_client *rig_dial_with(udp_rig *rig, rp_address server, const rp_pass *pass);
void rig_await_opening(udp_rig *rig, rig_client *client);
rig_client *rig_join(udp_rig *rig);
void rig_send(const udp_rig *rig, const rig_client *client, rp_lane lane, size_t size);
void rig_send_down(const udp_rig *rig, uint32_t connection, rp_lane lane, size_t size);

// Asserts that packets still travel both ways.
void rig_assert_works(udp_rig *rig, rig_client *client);

#endif
