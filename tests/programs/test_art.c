// The game's art, from a real server to real clients.
#include "programs/lab.h"
#include "riposte/client.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

// Several windows of bytes that do not compress.
enum { PICTURE_BYTES = 200000, MOST_UPDATES = 15000 };

static const char *noise(test_lab *lab) {
    char *text = rp_arena_take(&lab->arena, PICTURE_BYTES + 1);
    uint32_t state = 1;
    for (size_t index = 0; index < PICTURE_BYTES; index++) {
        state = state * 1664525 + 1013904223;
        text[index] = (char)(128 | state >> 24);
    }
    return text;
}

static rp_client *join(const test_lab *lab) {
    rp_client *client = rp_client_create(
        &(rp_client_options){.size = sizeof(rp_client_options), .keeps_models = true});
    assert_int_equal(rp_client_connect(client, lab->address), RP_OK);
    return client;
}

static void await(rp_client *client, rp_event_kind kind) {
    for (int updates = 0; updates < MOST_UPDATES; updates++) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        rp_client_update(client, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
        for (rp_event event; rp_client_poll(client, &event);) {
            assert_int_not_equal(event.kind, RP_EVENT_DISCONNECTED);
            assert_int_not_equal(event.kind, RP_EVENT_RELOAD);
            if (event.kind == kind) {
                return;
            }
        }
        usleep(2000);
    }
    fail_msg("event %d never came", kind);
}

static rp_link_stats stats_of(const rp_client *client) {
    rp_link_stats stats;
    assert_int_equal(rp_client_stats(client, &stats), RP_OK);
    return stats;
}

TEST_IN_LAB(art_follows_the_rules_to_those_who_ask_and_again_when_it_changes) {
    const char *picture = noise(lab);
    lab_write(lab, "game/game.json", "{`format`: 1, `name`: `g`}");
    lab_write(lab, "game/models/spare.bin", "bones");
    lab_write(lab, "game/art/deep/wall.png", picture);
    lab_write(lab, "game/art/wall.psd", "layers");
    lab_serve(lab, WORDS("game", "--watch"));
    rp_client *client = join(lab);
    await(client, RP_EVENT_ACTOR_ENTERED);
    assert_true(stats_of(client).bytes_received < PICTURE_BYTES / 10);
    rp_art *early = rp_client_art(client);
    assert_string_equal(rp_art_file(early, "models/spare.bin", NULL), "bones");
    assert_null(rp_art_file(early, "art/deep/wall.png", NULL));
    rp_art_destroy(early);

    rp_client_impair(client, &(rp_impairment){.size = sizeof(rp_impairment), .loss_down = 0.05});
    rp_client_fetch_art(client);
    await(client, RP_EVENT_ART);
    assert_true(stats_of(client).art_fraction == 1);
    rp_art *first = rp_client_art(client);
    assert_null(rp_art_file(first, "art/wall.psd", NULL));
    assert_null(rp_art_file(first, "game.json", NULL));

    lab_write(lab, "game/art/deep/wall.png", "repainted");
    await(client, RP_EVENT_ART);
    rp_art *second = rp_client_art(client);
    rp_client_destroy(client);
    assert_int_equal(strcmp(rp_art_file(first, "art/deep/wall.png", NULL), picture), 0);
    assert_string_equal(rp_art_file(second, "art/deep/wall.png", NULL), "repainted");
    rp_art_destroy(first);
    rp_art_destroy(second);
}

static void mistakes_in_json_have_places_and_give_the_fallback(void **state) {
    (void)state;
    static const char text[] = "{\"size\": 11, // too large\n \"colur\": \"#ff0000\",\n"
                               " \"tint\": \"#10a0Ff\", \"at\": [1, 2, 3],}";
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "art/a.json", "old", 3);
    rp_art_add(art, "art/a.json", text, strlen(text));
    const rp_datum *lamp = rp_art_object(art, rp_art_json(art, "art/a.json"), "lamp",
                                         WORDS("size", "colour", "tint", "at"));
    const char *problem = rp_art_next_problem(art);
    assert_non_null(strstr(problem, "art/a.json:2:2: "));
    assert_non_null(strstr(problem, "\"colour\""));
    assert_true(rp_art_number(art, rp_datum_member(lamp, "size"), 0, 10, 4) == 4);
    assert_non_null(strstr(rp_art_next_problem(art), "art/a.json:1:10: "));
    assert_int_equal(rp_art_colour(art, rp_datum_member(lamp, "tint"), 0), 0x10a0ff);
    assert_true(rp_art_vector(art, rp_datum_member(lamp, "at"), (rp_vector){0}).z == 3);
    assert_int_equal(rp_art_whole(art, rp_datum_member(lamp, "absent"), 0, 9, 7), 7);
    assert_null(rp_art_json(art, "art/absent.json"));
    assert_null(rp_art_next_problem(art));
    assert_int_equal(rp_art_whole(NULL, lamp, 0, 9, 7), 7);
    rp_art_destroy(art);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(art_follows_the_rules_to_those_who_ask_and_again_when_it_changes),
        cmocka_unit_test(mistakes_in_json_have_places_and_give_the_fallback)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
