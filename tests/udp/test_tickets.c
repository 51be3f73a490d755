// Coming back from a new socket, as who one was.
#include "udp/tap.h"
#include "udp/tickets.h"

#include <stdlib.h>

static bool redial(const udp_rig *rig, rig_client *client) {
    client->heard.reason = 0;
    return client->transport.redial(client->transport.context, rig->now);
}

static rp_close_reason await_refusal(udp_rig *rig, const rig_client *client) {
    RIG_UNTIL(rig, client->heard.reason != 0);
    return client->heard.reason;
}

TEST(a_client_comes_back_with_its_credentials_and_its_session) {
    udp_rig *rig = *state;
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){.needs_token = true});
    rp_claims claims = rig_claims(rig);
    rp_pass pass = rig_pass(&rig->rules.keys.keys[0], &claims);
    rig_client *client = rig_dial_with(rig, rp_listener_address(rig->listener), &pass);
    assert_false(redial(rig, client));
    rig_await_opening(rig, client);
    uint64_t visit = rig->heard[client->connection].credentials.visit;
    rig->rules.now_ms += 100000;
    for (int count = 0; count < 2; count++) {
        uint16_t port = rp_listener_link(rig->listener, client->connection).address.port;
        uint64_t sent = client->transport.measure(client->transport.context).bytes_sent;
        assert_true(redial(rig, client));
        rig_await_opening(rig, client);
        const rp_credentials *resumed = &rig->heard[client->connection].credentials;
        assert_true(resumed->is_resuming && resumed->visit == visit && resumed->team == 2);
        assert_string_equal(resumed->account, claims.credentials.account);
        assert_string_equal(resumed->session, "chosen");
        assert_int_not_equal(rp_listener_link(rig->listener, client->connection).address.port,
                             port);
        assert_true(client->transport.measure(client->transport.context).bytes_sent >=
                    sent + RP_REQUEST_BYTES);
        rig_assert_works(rig, client);
    }
}

TEST(resuming_survives_lost_answers_and_cannot_be_played_again) {
    udp_rig *rig = *state;
    udp_tap tap = tap_open(rp_listener_address(rig->listener));
    rig_client *client = rig_dial(rig, tap_address(&tap));
    RIG_UNTIL(rig, tap_relay(&tap) && rig->opened_count == 1);

    // One attempt hears nothing at all after the server has let it in, and the next misses some.
    tap.sealed_to_lose = UINT32_MAX;
    assert_true(redial(rig, client));
    RIG_UNTIL(rig, tap_relay(&tap) && tap.sealed_to_lose <= UINT32_MAX - 3);
    tap.sealed_to_lose = 3;
    assert_true(redial(rig, client));
    RIG_UNTIL(rig, tap_relay(&tap) && rig->opened_count == 2);
    assert_true(rig->heard[rig->last_opened].credentials.is_resuming);

    tap_meddle(&tap);
    rig_send(rig, client, RP_LANE_MESSAGES, 10);
    RIG_UNTIL(rig, tap_relay(&tap) && rig->heard[rig->last_opened].packets[RP_LANE_MESSAGES] == 1);
    assert_int_equal(rig->opened_count, 2);
    tap_close(&tap);
}

TEST(a_ticket_lasts_an_hour_after_its_connection_and_not_past_a_restart) {
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    for (int seconds = 3599; seconds <= 3600; seconds++) {
        rig->outlet.close(rig->outlet.context, client->connection, RP_CLOSE_TIMED_OUT);
        await_refusal(rig, client);
        rig->now += seconds;
        assert_true(redial(rig, client));
        if (seconds < 3600) {
            rig_await_opening(rig, client);
        }
    }
    assert_int_equal(await_refusal(rig, client), RP_CLOSE_SESSION_ENDED);

    client = rig_join(rig);
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){0});
    assert_true(redial(rig, client));
    assert_int_equal(await_refusal(rig, client), RP_CLOSE_SESSION_ENDED);
}

static rp_ticket numbered_ticket(uint32_t number) {
    rp_ticket ticket = {.credentials.visit = number};
    memcpy(ticket.id, &number, sizeof number);
    return ticket;
}

static bool is_kept(const rp_tickets *tickets, uint32_t number) {
    rp_ticket ticket = numbered_ticket(number);
    return rp_tickets_find(tickets, ticket.id, 1) != NULL;
}

TEST(the_ticket_that_was_dropped_first_makes_room_and_one_in_use_never_does) {
    rp_tickets tickets = {0};
    for (uint32_t number = 0; number < RP_MAX_TICKETS; number++) {
        *RP_LIST_PUSH(tickets) = (rp_kept_ticket){
            .ticket = numbered_ticket(number), .is_held = number == 0, .dropped_at = number / 1e4};
    }
    rp_ticket newest = numbered_ticket(RP_MAX_TICKETS);
    rp_tickets_keep(&tickets, &newest, 1, 1);
    assert_int_equal(tickets.count, RP_MAX_TICKETS);
    assert_true(is_kept(&tickets, 0) && !is_kept(&tickets, 1) && is_kept(&tickets, 2));
    assert_true(is_kept(&tickets, RP_MAX_TICKETS));
    rp_tickets_drop(&tickets, 1, 1, true);
    assert_false(is_kept(&tickets, RP_MAX_TICKETS));
    free(tickets.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_client_comes_back_with_its_credentials_and_its_session),
        RIG_TEST(resuming_survives_lost_answers_and_cannot_be_played_again),
        RIG_TEST(a_ticket_lasts_an_hour_after_its_connection_and_not_past_a_restart),
        cmocka_unit_test(the_ticket_that_was_dropped_first_makes_room_and_one_in_use_never_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
