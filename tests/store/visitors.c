#include "store/visitors.h"

#include "tokens/backend.h"

#include <uv.h>

void write_game(test_lab *lab, uint32_t seconds) {
    lab_write(
        lab, "game/game.json",
        rp_arena_format(&lab->arena,
                        "{`format`: 1, `tick_rate`: 128,"
                        " `match`: {`seconds`: %u, `intermission_seconds`: 0.1},"
                        " `messages`: {`wear`: {`does`: `choose_loadout`}},"
                        " `progression`: {`per_minute`: 60000, `per_match`: 7, `levels`: [500]},"
                        " `loadouts`: {`sturdy`: {`attributes`: {`Health`: 25}},"
                        "  `elder`: {`level`: 2, `attributes`: {`Health`: 99}}}}",
                        seconds));
    lab_write(lab, "game/attributes/all.json", "{`Health`: {`base`: 10}}");
    if (access("key", F_OK) != 0) {
        make_key("key");
    }
}

rp_client *visit(const test_lab *lab, const char *account, const char *session) {
    rp_key_ring ring;
    char error[256];
    char token[RP_TOKEN_TEXT_BYTES];
    assert_true(rp_keys_load("key", &ring, error, sizeof error));
    rp_token_terms terms = {.address = lab->address, .account = account, .session = session};
    assert_null(rp_token_issue(ring.keys, &terms, token));
    rp_client *client = rp_client_create(
        &(rp_client_options){.size = sizeof(rp_client_options), .name = "Visitor"});
    assert_int_equal(
        rp_client_join(client, &(rp_join_options){.size = sizeof(rp_join_options), .token = token}),
        RP_OK);
    return client;
}

void fill_sessions(test_lab *lab, rp_client **clients, int count) {
    for (int index = 0; index < count; index++) {
        const char *number = rp_arena_format(&lab->arena, "%d", index + 1);
        clients[index] = visit(lab, rp_arena_format(&lab->arena, "player-%s", number), number);
        AWAIT(clients[index], rp_client_body(clients[index]) != 0);
    }
}

sqlite3 *lock_database(void) {
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open("data/riposte.db", &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    return database;
}

double visitor_clock(void) {
    return (double)uv_hrtime() / 1e9;
}

void visitor_update(rp_client *client) {
    rp_client_update(client, visitor_clock());
    for (rp_event event; rp_client_poll(client, &event);) {
    }
}

rp_profile_info profile_of(const rp_client *client) {
    rp_profile_info profile = {.loadout = ""};
    rp_client_profile(client, &profile);
    return profile;
}

float health_of(const rp_client *client) {
    rp_attribute_info health = {0};
    rp_client_attribute(client, rp_client_body(client),
                        rp_client_find(client, RP_KIND_ATTRIBUTE, "Health"), &health);
    return health.current;
}
