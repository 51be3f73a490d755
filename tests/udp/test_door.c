// Who gets in, and what those who do not are told.
#include "base/memory.h"
#include "udp/raw.h"
#include "udp/spent.h"

#include <stdio.h>
#include <unistd.h>

static rig_client *try_pass(udp_rig *rig, const rp_pass *pass) {
    uint32_t opened_before = rig->opened_count;
    rig_client *client = rig_dial_with(rig, rp_listener_address(rig->listener), pass);
    RIG_UNTIL(rig, client->heard.reason != 0 || rig->opened_count > opened_before);
    client->connection = rig->last_opened;
    return client;
}

// 0 if it is let in.
static rp_close_reason try_claims(udp_rig *rig, const rp_claims *claims) {
    rp_pass pass = rig_pass(&rig->rules.keys.keys[0], claims);
    return try_pass(rig, &pass)->heard.reason;
}

static const char *last_detail(const udp_rig *rig) {
    return rig->clients[rig->client_count - 1].heard.detail;
}

// From a loopback address of the test's choice. The connection stays.
static rp_close_reason try_from(udp_rig *rig, uint32_t host) {
    raw_client client = raw_open(rig, host);
    raw_knock(rig, &client, NULL);
    raw_ask(&client);
    raw_datagram answer = raw_await(rig, &client);
    close(client.socket);
    rp_handshake refusal;
    return rp_handshake_read(answer.bytes, answer.size, &refusal) ? refusal.reason : 0;
}

TEST(a_token_is_good_once_and_says_who_has_come) {
    udp_rig *rig = *state;
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){.needs_token = true});
    rp_claims claims = rig_claims(rig);
    strcpy(claims.credentials.session, "final");
    assert_int_equal(try_claims(rig, &claims), 0);
    const rp_credentials *arrived = &rig->heard[rig->last_opened].credentials;
    assert_string_equal(arrived->account, "steam:76561197960287930");
    assert_string_equal(arrived->name, "ana");
    assert_string_equal(arrived->session, "final");
    assert_true(arrived->role == RP_ROLE_SPECTATOR && arrived->team == 2);
    assert_true(arrived->visit != 0 && !arrived->is_resuming);

    assert_int_equal(try_claims(rig, &claims), RP_CLOSE_TOKEN_USED);
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK), RP_CLOSE_TOKEN_NEEDED);
    assert_true(rig->refusals[RP_CLOSE_TOKEN_USED] >= 1);
    rig_assert_works(rig, &rig->clients[0]);
}

TEST(a_wish_has_a_session_and_a_role_but_no_account) {
    udp_rig *rig = *state;
    rp_pass wish = rp_pass_of_wish(RP_ROLE_SPECTATOR, "final");
    const rp_credentials *arrived = &rig->heard[try_pass(rig, &wish)->connection].credentials;
    assert_string_equal(arrived->session, "final");
    assert_string_equal(arrived->account, "");
    assert_int_equal(arrived->role, RP_ROLE_SPECTATOR);
}

TEST(a_token_lasts_from_its_issue_for_its_seconds) {
    udp_rig *rig = *state;
    rp_claims in_time = rig_claims(rig);
    rp_claims late = rig_claims(rig);
    rig->rules.now_ms += 59999;
    assert_int_equal(try_claims(rig, &in_time), 0);
    rig->rules.now_ms += 1;
    assert_int_equal(try_claims(rig, &late), RP_CLOSE_TOKEN_EXPIRED);

    rp_claims ahead = rig_claims(rig);
    ahead.issued_at_ms += 3001;
    assert_int_equal(try_claims(rig, &ahead), RP_CLOSE_TOKEN_INVALID);
    assert_contains(last_detail(rig), "clock");
}

// Were it let in at once, a server that restarted within the two seconds would take it again.
TEST(a_token_from_a_clock_that_is_a_little_ahead_waits_for_its_time) {
    udp_rig *rig = *state;
    rp_claims claims = rig_claims(rig);
    claims.issued_at_ms += 2000;
    rp_pass pass = rig_pass(&rig->rules.keys.keys[0], &claims);
    rig_client *client = rig_dial_with(rig, rp_listener_address(rig->listener), &pass);
    RIG_UNTIL(rig, rp_listener_counts(rig->listener).datagrams_received >= 2);
    assert_true(rp_listener_is_empty(rig->listener));
    rig->rules.now_ms += 2000;
    rig_await_opening(rig, client);
}

TEST(a_token_is_no_good_after_a_restart_or_on_another_server) {
    udp_rig *rig = *state;
    rp_claims claims = rig_claims(rig);
    assert_int_equal(try_claims(rig, &claims), 0);
    rig->rules.now_ms += 1;
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){0});
    assert_int_equal(try_claims(rig, &claims), RP_CLOSE_TOKEN_EXPIRED);
    assert_contains(last_detail(rig), "before the server started");

    strcpy(rig->rules.address, "a.example:7777");
    claims = rig_claims(rig);
    static const char *const others[] = {"b.example:7777", "a.example:7778"};
    for (size_t index = 0; index < RP_COUNT_OF(others); index++) {
        snprintf(claims.address, sizeof claims.address, "%s", others[index]);
        assert_int_equal(try_claims(rig, &claims), RP_CLOSE_TOKEN_INVALID);
        assert_contains(last_detail(rig), others[index]);
    }
    strcpy(claims.address, "A.Example:7777");
    assert_int_equal(try_claims(rig, &claims), 0);
}

TEST(a_token_with_any_byte_changed_is_refused_and_not_used_up) {
    udp_rig *rig = *state;
    rp_claims claims = rig_claims(rig);
    const rp_pass sound = rig_pass(&rig->rules.keys.keys[0], &claims);
    raw_client client = raw_open(rig, RP_ADDRESS_LOOPBACK);
    for (size_t index = 0; index < sound.size + RP_KEY_BYTES; index++) {
        rp_pass altered = sound;
        *(index < sound.size ? &altered.bytes[index] : &altered.secret.bytes[index - sound.size]) ^=
            1;
        rig->now += 0.01;
        raw_knock(rig, &client, &altered);
        raw_ask(&client);
        assert_int_equal(raw_await_handshake(rig, &client).reason, RP_CLOSE_TOKEN_INVALID);
    }
    close(client.socket);
    assert_int_equal(try_claims(rig, &claims), 0);
}

TEST(any_key_of_the_ring_will_do_and_losing_it_drops_nobody) {
    udp_rig *rig = *state;
    const rp_key former = rig->rules.keys.keys[0];
    rig->rules.keys = (rp_key_ring){.keys = {{{9}}, former}, .count = 2};
    rp_claims claims = rig_claims(rig);
    rp_pass pass = rig_pass(&former, &claims);
    rig_client *client = try_pass(rig, &pass);
    rig->rules.keys.count = 1;
    rig_assert_works(rig, client);
    assert_true(client->transport.redial(client->transport.context, rig->now));
    rig_await_opening(rig, client);

    claims = rig_claims(rig);
    pass = rig_pass(&former, &claims);
    assert_int_equal(try_pass(rig, &pass)->heard.reason, RP_CLOSE_TOKEN_INVALID);
}

TEST(a_request_from_an_address_that_is_not_proven_takes_nothing) {
    udp_rig *rig = *state;
    raw_client owner = raw_open(rig, RP_ADDRESS_LOOPBACK);
    raw_client copier = raw_open(rig, RP_ADDRESS_LOOPBACK);
    raw_knock(rig, &owner, NULL);
    raw_put(&copier, owner.request, sizeof owner.request);
    rp_handshake challenge = raw_await_handshake(rig, &copier);
    assert_int_equal(challenge.kind, RP_HANDSHAKE_CHALLENGE);

    // Nor does it with the copier's own cookie put in.
    memcpy(copier.request, owner.request, sizeof owner.request);
    for (size_t index = 0; index < sizeof challenge.cookie; index++) {
        copier.request[RP_HANDSHAKE_HEAD_BYTES + index] =
            (uint8_t)(challenge.cookie >> (56 - 8 * index));
    }
    raw_ask(&copier);
    RIG_UNTIL(rig, rp_listener_counts(rig->listener).junk_datagrams == 1);

    rig->now += 20;
    raw_ask(&owner);
    assert_int_equal(raw_await_handshake(rig, &owner).kind, RP_HANDSHAKE_CHALLENGE);
    assert_true(rp_listener_is_empty(rig->listener));
    close(owner.socket);
    close(copier.socket);
}

TEST(a_client_that_stalls_past_its_cookie_gets_another) {
    udp_rig *rig = *state;
    rig_client *client = rig_dial(rig, rp_listener_address(rig->listener));
    rig_step(rig);
    assert_int_equal(rp_listener_counts(rig->listener).datagrams_sent, 1);
    rig->now += 25;
    rig_await_opening(rig, client);
}

TEST(another_version_is_told_both_numbers) {
    udp_rig *rig = *state;
    raw_client future = raw_open(rig, RP_ADDRESS_LOOPBACK);
    const uint8_t knock[RP_KNOCK_BYTES] = {RP_HANDSHAKE_KNOCK, 'R', 'P', 7};
    raw_put(&future, knock, sizeof knock);
    rp_handshake refusal = raw_await_handshake(rig, &future);
    assert_int_equal(refusal.reason, RP_CLOSE_WRONG_VERSION);
    assert_string_equal(refusal.detail, "the server has transport 1, this client transport 7");
    close(future.socket);
}

TEST(an_address_has_so_many_tries_a_minute_unless_it_is_exempt) {
    udp_rig *rig = *state;
    rp_door_policy policy = {.needs_token = true, .joins_a_minute = 3};
    assert_true(rp_address_set_parse("10.0.0.1, 127.0.0.4/30", &policy.exempt, NULL, 0));
    rig_listen(rig, RIG_CONNECTIONS, policy);
    for (int count = 1; count <= 5; count++) {
        assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK + 7),
                         count <= 3 ? RP_CLOSE_TOKEN_NEEDED : RP_CLOSE_RATE_LIMITED);
        assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK + 6), RP_CLOSE_TOKEN_NEEDED);
    }
    rig->now += 21;
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK + 7), RP_CLOSE_TOKEN_NEEDED);
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK + 7), RP_CLOSE_RATE_LIMITED);
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK), RP_CLOSE_TOKEN_NEEDED);
}

TEST(an_address_has_so_many_connections_but_may_resume_one) {
    udp_rig *rig = *state;
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){.connections_an_address = 2});
    rig_client *first = rig_join(rig);
    rig_join(rig);
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK), RP_CLOSE_RATE_LIMITED);
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK + 1), 0);
    assert_true(first->transport.redial(first->transport.context, rig->now));
    rig_await_opening(rig, first);
}

static bool bans_one_of_each(void *context, uint32_t host, const char *account, char *detail,
                             size_t detail_size) {
    (void)context;
    bool is_banned = host == RP_ADDRESS_LOOPBACK + 1 || strcmp(account, "cheat") == 0;
    if (is_banned) {
        snprintf(detail, detail_size, "until noon");
    }
    return is_banned;
}

TEST(a_banned_address_or_account_takes_no_slot) {
    udp_rig *rig = *state;
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){.is_banned = bans_one_of_each});
    assert_int_equal(try_from(rig, RP_ADDRESS_LOOPBACK + 1), RP_CLOSE_BANNED);
    rp_claims claims = rig_claims(rig);
    strcpy(claims.credentials.account, "cheat");
    assert_int_equal(try_claims(rig, &claims), RP_CLOSE_BANNED);
    assert_string_equal(last_detail(rig), "until noon");
    assert_true(rp_listener_is_empty(rig->listener));
}

// It asks for a challenge with "?", and otherwise always tries to give a long answer.
static size_t answer_at_length(void *context, const rp_browser_query *query,
                               uint8_t answer[RP_MAX_QUERY_ANSWER_BYTES]) {
    (void)context;
    memset(answer, 0, RP_MAX_QUERY_ANSWER_BYTES);
    for (size_t index = 0; index < sizeof query->challenge; index++) {
        answer[index] = (uint8_t)(query->challenge >> 8 * index);
    }
    return query->bytes[4] == '?' ? sizeof query->challenge : 500;
}

TEST(a_browsers_query_gets_a_long_answer_only_with_its_own_challenge) {
    udp_rig *rig = *state;
    rig_listen(rig, RIG_CONNECTIONS, (rp_door_policy){.answer_query = answer_at_length});
    raw_client browser = raw_open(rig, RP_ADDRESS_LOOPBACK);
    raw_client other = raw_open(rig, RP_ADDRESS_LOOPBACK);
    uint8_t query[9] = {0xff, 0xff, 0xff, 0xff, '?'};
    raw_put(&browser, query, 5);
    memcpy(query + 5, raw_await(rig, &browser).bytes, 4);
    query[4] = '!';
    raw_put(&other, query, sizeof query);
    rig->now += 10;
    raw_put(&browser, query, sizeof query);
    assert_int_equal(raw_await(rig, &browser).size, 500);
    rig->now += 10;
    raw_put(&browser, query, sizeof query);
    RIG_UNTIL(rig, rp_listener_counts(rig->listener).datagrams_received == 4);
    assert_int_equal(rp_listener_counts(rig->listener).bytes_sent, 504);
    close(browser.socket);
    close(other.socket);
}

TEST(what_is_spent_is_remembered_until_it_runs_out_and_within_a_bound) {
    const uint64_t odd = 0x9e3779b97f4a7c15;
    rp_spent spent = {0};
    uint64_t count = 0;
    for (; rp_spent_make_room(&spent, 0); count++) {
        rp_spent_add(&spent, count * odd, count % 2 == 0 ? 10000 : 20000);
    }
    assert_int_equal(count, RP_MAX_SPENT);
    assert_true(rp_spent_make_room(&spent, 10000));
    assert_int_equal(spent.forgotten_until, 10000);
    while (count-- > 0) {
        assert_int_equal(rp_spent_has(&spent, count * odd), count % 2);
    }
    rp_spent_release(&spent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_token_is_good_once_and_says_who_has_come),
        RIG_TEST(a_wish_has_a_session_and_a_role_but_no_account),
        RIG_TEST(a_token_lasts_from_its_issue_for_its_seconds),
        RIG_TEST(a_token_from_a_clock_that_is_a_little_ahead_waits_for_its_time),
        RIG_TEST(a_token_is_no_good_after_a_restart_or_on_another_server),
        RIG_TEST(a_token_with_any_byte_changed_is_refused_and_not_used_up),
        RIG_TEST(any_key_of_the_ring_will_do_and_losing_it_drops_nobody),
        RIG_TEST(a_request_from_an_address_that_is_not_proven_takes_nothing),
        RIG_TEST(a_client_that_stalls_past_its_cookie_gets_another),
        RIG_TEST(another_version_is_told_both_numbers),
        RIG_TEST(an_address_has_so_many_tries_a_minute_unless_it_is_exempt),
        RIG_TEST(an_address_has_so_many_connections_but_may_resume_one),
        RIG_TEST(a_banned_address_or_account_takes_no_slot),
        RIG_TEST(a_browsers_query_gets_a_long_answer_only_with_its_own_challenge),
        cmocka_unit_test(what_is_spent_is_remembered_until_it_runs_out_and_within_a_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
