// Real servers on loopback: who gets in.
#include "riposte/client.h"
#include "tokens/backend.h"
#include "udp/listener.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// `part` is of the reason, or NULL for a bot that must get in.
static void assert_outcome(test_lab *lab, const char *const *words, const char *part) {
    lab_process *bots = lab_start_bots(lab, words);
    lab_assert_exit(lab, bots, part != NULL);
    if (part != NULL) {
        assert_contains(lab_errors(lab, bots), part);
    }
}

static void try_token(test_lab *lab, const char *part) {
    assert_outcome(lab, WORDS("--tokens", "token", "--seconds", "0.01"), part);
}

TEST_IN_LAB(expired_reused_altered_and_misdirected_tokens_are_refused_with_a_reason) {
    rp_key key = make_key("key");
    lab_process *server = lab_serve(lab, WORDS("--key-file", "key", "--sessions", "2"));
    rp_claims brief = claims_for(lab, "ana", "2");
    brief.seconds = 1;
    assert_outcome(lab, WORDS("--seconds", "0.01"), "needs a connect token");

    rp_claims claims = claims_for(lab, "ana", "2");
    strcpy(claims.credentials.name, "Zoë");
    write_token(lab, &key, claims);
    char *text = rp_arena_format(&lab->arena, "%s", lab_read(lab, "token"));
    text[10] = text[10] == 'A' ? 'B' : 'A';
    lab_write(lab, "token", text);
    try_token(lab, "is not valid: it was altered");

    write_token(lab, &key, claims);
    lab_assert_exit(
        lab, lab_start(lab, WORDS("riposte-bots", "--tokens", "token", "--seconds", "0.2")), 0);
    lab_await_text(lab, server->output_path, "[2] Zoë joined");
    try_token(lab, "has been used");

    write_token(lab, &key, claims_for(lab, "ana", "3"));
    try_token(lab, "no such session");

    while (rp_token_clock() <= brief.issued_at_ms + 1000) {
        usleep(10000);
    }
    write_token(lab, &key, brief);
    try_token(lab, "has expired\n");

    // Another server with the same key, and then this one in its next life.
    const char *address = lab->address;
    write_token(lab, &key, claims);
    kill(server->id, SIGKILL);
    waitpid(server->id, NULL, 0);
    server->id = 0;
    lab_serve(lab, WORDS("--key-file", "key", "--listen", address));
    try_token(lab, "has expired: it was issued before the server started");
    write_token(lab, &key, claims_for(lab, "ana", NULL));
    lab_serve(lab, WORDS("--key-file", "key", "--data", "other"));
    try_token(lab, rp_arena_format(&lab->arena, "is not valid: it is for %s", address));
}

TEST_IN_LAB(keys_rotate_under_a_player_who_stays) {
    rp_key former = make_key("key");
    lab_process *server = lab_serve(lab, WORDS("--key-file", "key"));
    lab_process *stayer = lab_start(lab, WORDS("riposte-bots", lab->address, "--key-file", "key"));
    lab_await_text(lab, server->output_path, "bot 1 joined");
    assert_true(rp_key_file_rotate("key", NULL, 0));
    lab_await_text(lab, server->output_path, "key now has 2");
    write_token(lab, &former, claims_for(lab, "ana", NULL));
    try_token(lab, NULL);

    const char *newest = rp_arena_format(&lab->arena, "%.64s", lab_read(lab, "key"));
    lab_write(lab, "key", "half a k");
    lab_await_text(lab, server->errors_path, "key:1: a key is 64 hexadecimal digits; the former");
    lab_write(lab, "key", newest);
    lab_await_text(lab, server->output_path, "key now has 1");
    write_token(lab, &former, claims_for(lab, "ana", NULL));
    try_token(lab, "a key that the server does not have");
    assert_outcome(lab, WORDS("--key-file", "key", "--seed", "2", "--seconds", "0.01"), NULL);
    kill(stayer->id, SIGINT);
    lab_assert_exit(lab, stayer, 0);
}

// It is refused before any socket is bound.
TEST_IN_LAB(a_public_address_needs_a_key_or_open) {
    lab_process *server = lab_start(lab, WORDS("riposte", "serve", "--listen", "0.0.0.0:0"));
    lab_assert_exit(lab, server, 1);
    assert_contains(lab_errors(lab, server), "--key-file FILE admits");
    assert_contains(lab_errors(lab, server), "--open admits anyone");
}

TEST_IN_LAB(an_open_server_takes_tokens_and_wishes_within_its_limits) {
    rp_key key = make_key("key");
    setenv(RP_KEYS_VARIABLE, lab_read(lab, "key"), 1);
    lab_process *server = lab_serve(lab, WORDS("--open", "--sessions", "3", "--exempt", "none",
                                               "--connections-per-address", "3"));
    unsetenv(RP_KEYS_VARIABLE);
    write_token(lab, &key, claims_for(lab, "ana", NULL));
    try_token(lab, NULL);
    assert_outcome(lab, WORDS("--count", "4", "--session", "3,2", "--seconds", "0.2"),
                   "1 bot failed to join: too many connections came from this address: the limit "
                   "is 3 at once");
    lab_await_text(lab, server->output_path, "[3] bot 1 joined");
    lab_await_text(lab, server->output_path, "[2] bot ");
    assert_outcome(lab, WORDS("--spectate", "--session", "1", "--seconds", "0.2"), NULL);
    lab_await_text(lab, server->output_path, "[1] bot 1 watches");
}

static uint16_t find_two_free_ports(void) {
    rp_address next = {0};
    rp_listener *second = NULL;
    while (second == NULL) {
        char error[256];
        rp_door_policy policy = {0};
        next = (rp_address){.host = RP_ADDRESS_LOOPBACK};
        rp_listener *first = rp_listener_create(next, 1, &policy, error, sizeof error);
        assert_non_null(first);
        next.port = (uint16_t)(rp_listener_address(first).port + 1);
        second = next.port != 0 ? rp_listener_create(next, 1, &policy, error, sizeof error) : NULL;
        rp_listener_destroy(first);
    }
    rp_listener_destroy(second);
    return (uint16_t)(next.port - 1);
}

TEST_IN_LAB(bots_spread_over_the_sessions_of_several_workers) {
    make_key("key");
    const char *address = rp_arena_format(&lab->arena, "127.0.0.1:%u", find_two_free_ports());
    lab_process *server = lab_serve(
        lab, WORDS("--listen", address, "--key-file", "key", "--workers", "2", "--sessions", "3"));
    assert_outcome(lab,
                   WORDS("--key-file", "key", "--count", "6", "--sessions", "3", "--ports", "2",
                         "--seconds", "0.2"),
                   NULL);
    for (int bot = 0; bot < 6; bot++) {
        lab_await_text(lab, server->output_path,
                       rp_arena_format(&lab->arena, "[%d] bot %d joined", bot % 3 + 1, bot + 1));
    }
}

static void assert_join_fails(rp_join_options options, rp_result result, const char *part) {
    rp_client *client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    options.size = sizeof options;
    assert_int_equal(rp_client_join(client, &options), result);
    assert_contains(rp_client_error(client), part);
    assert_int_equal(rp_client_join(client, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_join(NULL, &options), RP_ERROR_HANDLE);
    assert_int_equal(rp_client_connection(client), RP_DISCONNECTED);
    rp_client_destroy(client);
}

// Nothing here is looked up or sent.
TEST(the_sdk_says_what_is_wrong_with_a_join) {
    char token[RP_TOKEN_TEXT_BYTES];
    rp_token_terms terms = {.address = "eu1.example.com:7777", .account = "ana"};
    assert_null(rp_token_issue(&(rp_key){0}, &terms, token));
    assert_join_fails((rp_join_options){.token = token}, RP_ERROR_ADDRESS, "rp_resolve");
    assert_join_fails((rp_join_options){.token = token, .is_spectator = true}, RP_ERROR_ARGUMENT,
                      "the token decides");
    assert_join_fails((rp_join_options){.token = "rp1.!"}, RP_ERROR_ARGUMENT, "base64url");
    assert_join_fails((rp_join_options){0}, RP_ERROR_ARGUMENT, "NULL");
    assert_join_fails((rp_join_options){.address = "localhost:0", .session = "a b"},
                      RP_ERROR_ARGUMENT, "session's name");

    rp_resolution server;
    terms.address = "localhost:7778";
    assert_null(rp_token_issue(&(rp_key){0}, &terms, token));
    assert_int_equal(rp_resolve(token, &server), RP_OK);
    assert_string_equal(server.address, "127.0.0.1:7778");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(expired_reused_altered_and_misdirected_tokens_are_refused_with_a_reason),
        LAB_TEST(keys_rotate_under_a_player_who_stays),
        LAB_TEST(a_public_address_needs_a_key_or_open),
        LAB_TEST(an_open_server_takes_tokens_and_wishes_within_its_limits),
        LAB_TEST(bots_spread_over_the_sessions_of_several_workers),
        cmocka_unit_test(the_sdk_says_what_is_wrong_with_a_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
