#include "udp/rig.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void give_rules(void *context, rp_token_rules *rules) {
    *rules = ((const udp_rig *)context)->rules;
}

static void note_refusal(void *context, rp_close_reason reason) {
    ((udp_rig *)context)->refusals[reason]++;
}

void rig_listen(udp_rig *rig, uint32_t connection_count, rp_door_policy policy) {
    rp_address address = {.host = RP_ADDRESS_LOOPBACK};
    if (rig->listener != NULL) {
        address = rp_listener_address(rig->listener);
        rp_listener_destroy(rig->listener);
    }
    policy.context = rig;
    policy.token_rules = give_rules;
    policy.note_refusal = note_refusal;
    char error[256];
    rig->listener = rp_listener_create(address, connection_count, &policy, error, sizeof error);
    assert_non_null(rig->listener);
    rig->outlet = rp_listener_outlet(rig->listener);
    rp_address_print(rp_listener_address(rig->listener), rig->rules.address,
                     sizeof rig->rules.address);
    rig->rules.started_at_ms = rig->rules.now_ms;
}

int rig_set_up(void **state) {
    udp_rig *rig = rp_allocate(1, sizeof *rig);
    *state = rig;
    rig->rules = (rp_token_rules){.keys = {.keys = {{{1, 2, 3}}}, .count = 1}, .now_ms = 1000000};
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){0});
    return 0;
}

int rig_tear_down(void **state) {
    udp_rig *rig = *state;
    for (uint32_t i = 0; i < rig->client_count; i++) {
        const rp_transport *transport = &rig->clients[i].transport;
        if (transport->context != NULL) {
            transport->destroy(transport->context);
        }
    }
    rp_listener_destroy(rig->listener);
    free(rig);
    return 0;
}

static void record(rig_record *heard, const rp_arrival *arrival) {
    if (arrival->kind == RP_ARRIVAL_OPENED) {
        *heard = (rig_record){.opened_count = heard->opened_count + 1};
        return;
    }
    assert_int_equal(heard->reason, 0);
    if (arrival->kind == RP_ARRIVAL_CLOSED) {
        heard->reason = arrival->reason;
        snprintf(heard->detail, sizeof heard->detail, "%s",
                 arrival->detail != NULL ? arrival->detail : "");
        return;
    }
    assert_in_range(arrival->size, 1, RP_MAX_PACKET_BYTES);
    heard->packets[arrival->lane]++;
    heard->last_size = arrival->size;
    memcpy(heard->last, arrival->bytes, arrival->size);
}

void rig_serve(udp_rig *rig) {
    if (rig->listener == NULL) {
        return;
    }
    for (rp_arrival arrival; rp_listener_poll(rig->listener, rig->now, &arrival);) {
        record(&rig->heard[arrival.connection], &arrival);
        if (arrival.kind == RP_ARRIVAL_OPENED) {
            rp_credentials routed = *arrival.credentials;
            rig->heard[arrival.connection].credentials = routed;
            if (routed.session[0] == '\0') {
                strcpy(routed.session, "chosen");
            }
            rp_listener_grant_ticket(rig->listener, arrival.connection, &routed);
            rig->opened_count++;
            rig->last_opened = arrival.connection;
        }
    }
    rp_listener_flush(rig->listener);
}

void rig_step(udp_rig *rig) {
    for (uint32_t i = 0; i < rig->client_count; i++) {
        rig_client *client = &rig->clients[i];
        const rp_transport *transport = &client->transport;
        if (client->is_stalled || transport->context == NULL) {
            continue;
        }
        for (rp_arrival arrival; transport->poll(transport->context, rig->now, &arrival);) {
            record(&client->heard, &arrival);
        }
        transport->flush(transport->context, rig->now);
    }
    rig_serve(rig);
}

void rig_pause(int attempt) {
    assert_true(attempt < 20000);
    if (attempt > 0) {
        usleep(500);
    }
}

rp_claims rig_claims(const udp_rig *rig) {
    rp_token_terms terms = {.address = rig->rules.address,
                            .account = "steam:76561197960287930",
                            .name = "ana",
                            .role = RP_ROLE_SPECTATOR,
                            .team = 2};
    rp_claims claims;
    assert_null(rp_claims_from_terms(&terms, &claims));
    claims.issued_at_ms = rig->rules.now_ms;
    return claims;
}

rp_pass rig_pass(const rp_key *key, const rp_claims *claims) {
    char text[RP_TOKEN_TEXT_BYTES];
    rp_token_write(key, claims, text);
    rp_token token;
    assert_null(rp_token_parse(text, &token, &(rp_claims){0}));
    return rp_pass_of_token(&token);
}

rig_client *rig_dial_with(udp_rig *rig, rp_address server, const rp_pass *pass) {
    assert_true(rig->client_count < RIG_CLIENTS);
    rig_client *client = &rig->clients[rig->client_count++];
    char error[256];
    assert_true(rp_udp_dial(server, pass, &client->transport, error, sizeof error));
    return client;
}

rig_client *rig_dial(udp_rig *rig, rp_address server) {
    rp_pass pass = rp_pass_of_wish(RP_ROLE_PLAYER, "");
    return rig_dial_with(rig, server, &pass);
}

void rig_await_opening(udp_rig *rig, rig_client *client) {
    uint32_t opened_before = rig->opened_count;
    uint32_t heard_before = client->heard.opened_count;
    RIG_UNTIL(rig, client->heard.opened_count > heard_before && rig->opened_count > opened_before);
    client->connection = rig->last_opened;
}

rig_client *rig_join(udp_rig *rig) {
    rig_client *client = rig_dial(rig, rp_listener_address(rig->listener));
    rig_await_opening(rig, client);
    return client;
}

void rig_send(const udp_rig *rig, const rig_client *client, rp_lane lane, size_t size) {
    uint8_t bytes[RP_MAX_PACKET_BYTES];
    memset(bytes, 'u', size);
    client->transport.send(client->transport.context, rig->now, lane, bytes, size);
}

void rig_send_down(const udp_rig *rig, uint32_t connection, rp_lane lane, size_t size) {
    uint8_t bytes[RP_MAX_PACKET_BYTES];
    memset(bytes, 'd', size);
    rig->outlet.send(rig->outlet.context, connection, lane, bytes, size);
}

void rig_assert_works(udp_rig *rig, rig_client *client) {
    const rig_record *server = &rig->heard[client->connection];
    uint32_t up = server->packets[RP_LANE_STATE];
    uint32_t down = client->heard.packets[RP_LANE_STATE];
    rig_send(rig, client, RP_LANE_STATE, 20);
    rig_send_down(rig, client->connection, RP_LANE_STATE, 400);
    RIG_UNTIL(rig,
              server->packets[RP_LANE_STATE] > up && client->heard.packets[RP_LANE_STATE] > down);
    assert_int_equal(server->reason, 0);
    assert_int_equal(client->heard.reason, 0);
}
