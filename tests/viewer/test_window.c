// The real viewer, on a display of its own, against a real server.
#include "support/display.h"
#include "viewer/watcher.h"

#include <errno.h>
#include <signal.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define VIEW(lab, ...) lab_start(lab, WORDS("riposte-view", (lab)->address, __VA_ARGS__))

enum { WIDTH = 322, HEIGHT = 200 };

static const unsigned char *pixel_at(const unsigned char *pixels, double across, double down) {
    return pixels + 3 * ((size_t)(down * HEIGHT) * WIDTH + (size_t)(across * WIDTH));
}

static void assert_mostly(const unsigned char *pixel, int channel) {
    assert_true(pixel[channel] > pixel[(channel + 1) % 3]);
    assert_true(pixel[channel] > pixel[(channel + 2) % 3]);
}

// A green floor, with a red wall on the player's right and the sky elsewhere.
static void serve_field(test_lab *lab) {
    lab_write(lab, "game/game.json",
              "{`format`: 1, `name`: `g`, `match`: {`teams`: [`Blue`, `Red`], `level`: `field`}}");
    lab_write(lab, "game/levels/field.json",
              "{`spawns`: [{`at`: [0, 0, 0]}], `shapes`: ["
              "{`kind`: `floor`, `size`: [80, 80], `colour`: `#20c020`},"
              "{`kind`: `box`, `at`: [-8, 0, 10], `size`: [8, 9, 1], `colour`: `#c02020`}]}");
    lab_serve(lab, WORDS("game"));
}

static void assert_shows_the_field(const char *path) {
    enum { RED, GREEN, BLUE };
    int width = 0;
    int height = 0;
    unsigned char *pixels = stbi_load(path, &width, &height, NULL, 3);
    assert_non_null(pixels);
    assert_int_equal(width, WIDTH);
    assert_int_equal(height, HEIGHT);
    assert_mostly(pixel_at(pixels, 0.75, 0.25), RED);
    assert_mostly(pixel_at(pixels, 0.2, 0.7), GREEN);
    assert_mostly(pixel_at(pixels, 0.1, 0.2), BLUE);
    assert_mostly(pixel_at(pixels, 0.42, 0.65), BLUE);
    stbi_image_free(pixels);
}

TEST_IN_LAB(a_screenshot_shows_wall_floor_sky_and_body_in_their_places) {
    serve_field(lab);
    lab_assert_exit(lab, VIEW(lab, "--size", "322x200", "--screenshot", "low.png", "--frames", "3"),
                    0);
    assert_shows_the_field("low.png");
    lab_assert_exit(lab,
                    VIEW(lab, "--size", "322x200", "--screenshot", "high.png", "--frames", "1",
                         "--quality", "high", "--rtt", "50", "--jitter", "5"),
                    0);
    assert_shows_the_field("high.png");
}

TEST_IN_LAB(a_token_is_all_that_the_viewer_needs_and_is_good_once) {
    lab_assert_exit(lab, lab_start(lab, WORDS("riposte", "token", "--new-key", "key")), 0);
    lab_write(lab, "game/game.json", "{`format`: 1}");
    lab_process *server = lab_serve(lab, WORDS("game", "--key-file", "key"));
    lab_process *issuer = lab_start(lab, WORDS("riposte", "token", "--key-file", "key", "--address",
                                               lab->address, "--account", "a", "--name", "ana"));
    lab_assert_exit(lab, issuer, 0);
    const char *const *words = WORDS("riposte-view", "--token", lab_output(lab, issuer), "--size",
                                     "64x64", "--frames", "1");
    lab_assert_exit(lab, lab_start(lab, words), 0);
    lab_await_text(lab, server->output_path, "ana joined");
    lab_process *again = lab_start(lab, words);
    lab_assert_exit(lab, again, 1);
    assert_contains(lab_errors(lab, again), "has been used");
}

// A red structure stands on the player's right. On the left, blue glass is before a black wall and
// the green floor.
TEST_IN_LAB(a_screenshot_shows_a_structure_and_sees_through_glass) {
    enum { RED, GREEN, BLUE };
    lab_write(lab, "game/game.json", "{`format`: 1, `match`: {`level`: `field`}}");
    lab_write(lab, "game/materials/stone.json", "{}");
    lab_write(lab, "game/materials/glass.json", "{`transparent`: true}");
    lab_write(lab, "game/structures/wall.json",
              "{`material`: `stone`, `colour`: `#c02020`, `parts`: [{`size`: [8, 9, 1]}]}");
    lab_write(lab, "game/structures/pane.json",
              "{`material`: `glass`, `colour`: `#2020ff`, `parts`: [{`size`: [12, 9, 0.1]}]}");
    lab_write(lab, "game/levels/field.json",
              "{`spawns`: [{`at`: [0, 0, 0]}], `shapes`: ["
              "{`kind`: `floor`, `size`: [80, 80], `colour`: `#20c020`},"
              "{`kind`: `box`, `at`: [12, 0, 12], `size`: [20, 12, 1], `colour`: `#000000`}],"
              "`structures`: [{`structure`: `wall`, `at`: [-8, 0, 10]},"
              "{`structure`: `pane`, `at`: [7, 0, 1]}]}");
    lab_serve(lab, WORDS("game"));
    lab_assert_exit(lab, VIEW(lab, "--size", "322x200", "--screenshot", "a.png", "--frames", "3"),
                    0);
    unsigned char *pixels = stbi_load("a.png", &(int){0}, &(int){0}, NULL, 3);
    assert_non_null(pixels);
    assert_mostly(pixel_at(pixels, 0.75, 0.25), RED);
    const unsigned char *over_wall = pixel_at(pixels, 0.2, 0.25);
    const unsigned char *over_floor = pixel_at(pixels, 0.2, 0.7);
    assert_true(over_wall[BLUE] > over_wall[RED] + 40);
    assert_true(over_floor[GREEN] > over_wall[GREEN] + 60);
    stbi_image_free(pixels);
}

static void assert_fails(test_lab *lab, lab_process *viewer, const char *part) {
    lab_assert_exit(lab, viewer, 1);
    assert_contains(lab_errors(lab, viewer), part);
}

TEST_IN_LAB(what_goes_wrong_later_is_reported) {
    lab_serve(lab, WORDS(SAMPLE_GAME, "--max-players", "1"));
    assert_fails(lab, VIEW(lab, "--size", "64x64", "--bind", "dodje=Q"), "\"dodge\"");

    assert_fails(lab, VIEW(lab, "--size", "64x64", "--pawn", "knigt"), "\"knight\"");

    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    lab_process *viewer = VIEW(lab, "--size", "64x64");
    unsetenv("MESA_GL_VERSION_OVERRIDE");
    assert_fails(lab, viewer, "offers 2.1");

    setenv("LIBGL_DRIVERS_PATH", lab->folder, 1);
    viewer = VIEW(lab, "--size", "64x64");
    unsetenv("LIBGL_DRIVERS_PATH");
    assert_fails(lab, viewer, "no OpenGL 3.3");

    rp_client *watcher = watcher_join(lab);
    assert_fails(lab, VIEW(lab, "--size", "64x64", "--frames", "1"), "full");
    rp_client_destroy(watcher);
}

// Each button gives a tag of its name for as long as it is held. The floor is endless.
static lab_process *serve_buttons(test_lab *lab) {
    static const char *const buttons[] = {"attack", "bow", "guard", "jump", "sprint", "wave"};
    lab_write(lab, "game/game.json", "{`format`: 1, `name`: `g`}");
    lab_write(lab, "game/tags/held.json", "[`attack`, `bow`, `guard`, `jump`, `sprint`, `wave`]");
    lab_write(lab, "game/pawns/hero.json",
              "{`speed`: 5, `abilities`: [`attack`, `bow`, `guard`, `jump`, `sprint`, `wave`]}");
    for (size_t index = 0; index < sizeof buttons / sizeof buttons[0]; index++) {
        const char *name = buttons[index];
        lab_write(lab, rp_arena_format(&lab->arena, "game/abilities/%s.json", name),
                  rp_arena_format(&lab->arena,
                                  "{`input`: `%s`, `activation_owned_tags`: [`%s`],"
                                  "`steps`: [{`wait_input`: `release`}]}",
                                  name, name));
    }
    return lab_serve(lab, WORDS("game", "--watch", "--max-players", "2"));
}

static void xdotool(const char *verb, const char *object) {
    char command[128];
    snprintf(command, sizeof command, "xdotool %s %s", verb, object);
    assert_int_equal(system(command), 0);
}

static rp_actor_info other_body(const rp_client *watcher) {
    rp_actor_info actors[2] = {0};
    rp_client_actors(watcher, actors, 2);
    return actors[1];
}

static bool holds(const rp_client *watcher, const char *button) {
    rp_id tag = rp_client_find(watcher, RP_KIND_TAG, button);
    return rp_client_has_tag(watcher, other_body(watcher).id, tag);
}

// Another's velocity comes from rounded positions, so one reading is too coarse.
static rp_vector mean_velocity(rp_client *watcher, int *updates) {
    enum { READINGS = 40 };
    rp_vector mean = {0};
    for (int reading = 0; reading < READINGS; reading++) {
        watcher_update(watcher, updates, "the body moved as its keys say");
        mean.x += other_body(watcher).velocity.x / READINGS;
        mean.z += other_body(watcher).velocity.z / READINGS;
    }
    return mean;
}

static void await_velocity(rp_client *watcher, float x, float z) {
    int updates = 0;
    rp_vector mean;
    do {
        mean = mean_velocity(watcher, &updates);
    } while (hypotf(mean.x - x, mean.z - z) > 0.5F);
}

static float speed_of(rp_actor_info body) {
    return hypotf(body.velocity.x, body.velocity.z);
}

static void try_button(rp_client *watcher, const char *key, const char *button) {
    bool is_mouse = key[0] == '1' || key[0] == '3';
    xdotool(is_mouse ? "mousedown" : "keydown", key);
    AWAIT(watcher, holds(watcher, button))
    xdotool(is_mouse ? "mouseup" : "keyup", key);
    AWAIT(watcher, !holds(watcher, button))
}

static void try_move(rp_client *watcher, const char *keys, float yaw, float forward, float right) {
    xdotool("keydown", keys);
    await_velocity(watcher, forward * sinf(yaw) - right * cosf(yaw),
                   forward * cosf(yaw) + right * sinf(yaw));
    xdotool("keyup", keys);
}

// Both start at the same place, and push each other about until they part. The body turns a little
// towards the crosshair, so its own yaw is not quite the camera's.
static float heading_of_travel(rp_client *watcher) {
    xdotool("keydown", "w");
    AWAIT(watcher, hypotf(other_body(watcher).position.x, other_body(watcher).position.z) > 2)
    rp_vector velocity = mean_velocity(watcher, &(int){0});
    float yaw = atan2f(velocity.x, velocity.z);
    assert_near(remainder(yaw - other_body(watcher).yaw, 2 * M_PI), 0, 0.2);
    xdotool("keyup", "w");
    return yaw;
}

TEST_IN_LAB(the_server_sees_keys_and_mouse_and_may_stop) {
    lab_process *server = serve_buttons(lab);
    rp_client *watcher = watcher_join(lab);
    lab_process *viewer = VIEW(lab, "--size", "160x100", "--bind", "wave=Q");
    AWAIT(watcher, other_body(watcher).id != 0)

    try_button(watcher, "space", "jump");
    try_button(watcher, "Shift_L", "sprint");
    try_button(watcher, "q", "wave");
    try_button(watcher, "e", "bow");
    try_button(watcher, "1", "attack");
    try_button(watcher, "3", "guard");

    float yaw = heading_of_travel(watcher);
    try_move(watcher, "d", yaw, 0, 5);
    try_move(watcher, "s a", yaw, -5 / sqrtf(2), -5 / sqrtf(2));
    try_move(watcher, "Control_L w", yaw, 2, 0);
    xdotool("mousemove_relative", "200 0");
    AWAIT(watcher, remainder(other_body(watcher).yaw - yaw, 2 * M_PI) < -0.3)

    xdotool("keydown", "w space");
    AWAIT(watcher, holds(watcher, "jump") && speed_of(other_body(watcher)) > 4)
    xdotool("search --name Riposte", "windowunmap");
    AWAIT(watcher, !holds(watcher, "jump") && speed_of(other_body(watcher)) == 0)
    xdotool("keyup", "w space");

    rp_client_destroy(watcher);
    kill(server->id, SIGINT);
    lab_assert_exit(lab, server, 0);
    lab_await_text(lab, viewer->output_path, "stop");
    kill(viewer->id, SIGTERM);
    lab_assert_exit(lab, viewer, 0);
}

static void reload_with_a_button(test_lab *lab, rp_client *watcher) {
    lab_write(lab, "game/abilities/bow.json",
              "{`input`: `yield`, `activation_owned_tags`: [`bow`],"
              "`steps`: [{`wait_input`: `release`}]}");
    lab_write(lab, "game/pawns/hero.json", "{`abilities`: [`attack`, `bow`]}");
    AWAIT(watcher, rp_client_find(watcher, RP_KIND_BUTTON, "yield") != 0)
}

// The viewer may switch to the new game a frame after the watcher does.
static void press_until_held(rp_client *watcher, const char *key, const char *tag) {
    for (int updates = 0; !holds(watcher, tag); watcher_update(watcher, &updates, tag)) {
        if (updates % 100 == 0) {
            xdotool("keyup", key);
            xdotool("keydown", key);
        }
    }
    xdotool("keyup", key);
}

TEST_IN_LAB(after_a_refusal_it_tries_again_is_rebound_in_the_menu_and_plays_through_a_reload) {
    serve_buttons(lab);
    rp_client *watcher = watcher_join(lab);
    rp_client *obstacle = watcher_join(lab);
    lab_process *viewer = VIEW(lab, "--size", "160x100");
    AWAIT(watcher, strstr(lab_errors(lab, viewer), "full") != NULL)
    rp_client_destroy(obstacle);
    AWAIT(watcher, rp_client_players(watcher, NULL, 0) == 1 && other_body(watcher).id == 0)
    xdotool("key", "Return");
    AWAIT(watcher, other_body(watcher).id != 0)
    press_until_held(watcher, "space", "jump");

    // Controls is last but one, and starts with "attack". Quality is last but one in Settings.
    xdotool("key", "Escape Up Up Return Return k Escape Up Return Up Up Right Escape Escape");
    try_button(watcher, "k", "attack");
    assert_contains(lab_read(lab, "riposte/viewer.json"), "\"attack\": \"K\"");
    assert_contains(lab_read(lab, "riposte/viewer.json"), "\"quality\": \"low\"");

    reload_with_a_button(lab, watcher);
    press_until_held(watcher, "q", "bow");
    try_button(watcher, "k", "attack");
    xdotool("key", "Escape Up Return");
    lab_assert_exit(lab, viewer, 0);
    rp_client_destroy(watcher);

    lab_write(lab, "riposte/viewer.json", "broken");
    viewer = VIEW(lab, "--size", "64x64", "--frames", "1");
    lab_assert_exit(lab, viewer, 0);
    assert_null(strstr(lab_errors(lab, viewer), "viewer.json"));
    assert_fails(lab, VIEW(lab, "--save-settings"), "viewer.json:1:1");
}

TEST_IN_LAB(a_pawn_is_chosen_by_flag_or_key) {
    lab_write(lab, "game/game.json", "{`format`: 1, `messages`: {`be`: {`does`: `choose_pawn`}}}");
    lab_write(lab, "game/pawns/a.json", "{}");
    lab_write(lab, "game/pawns/b.json", "{`playable`: false}");
    lab_write(lab, "game/pawns/c.json", "{}");
    lab_serve(lab, WORDS("game"));
    rp_client *watcher = watcher_join(lab);
    rp_id last = rp_client_find(watcher, RP_KIND_PAWN, "c");
    assert_fails(lab, VIEW(lab, "--size", "64x64", "--pawn", "b"), "not playable");
    AWAIT(watcher, rp_client_players(watcher, NULL, 0) == 1 && other_body(watcher).id == 0)

    lab_process *viewer = VIEW(lab, "--size", "160x100", "--pawn", "c");
    AWAIT(watcher, other_body(watcher).pawn == last)
    kill(viewer->id, SIGTERM);
    lab_assert_exit(lab, viewer, 0);
    AWAIT(watcher, other_body(watcher).id == 0)

    viewer = VIEW(lab, "--size", "160x100");
    AWAIT(watcher, other_body(watcher).id != 0)
    xdotool("key", "F2 F2 Return");
    AWAIT(watcher, other_body(watcher).pawn == last)
    kill(viewer->id, SIGTERM);
    lab_assert_exit(lab, viewer, 0);
    rp_client_destroy(watcher);
}

static bool hears(rp_client *watcher, const char *line) {
    bool has_heard = false;
    for (rp_event event; rp_client_poll(watcher, &event);) {
        has_heard |= event.kind == RP_EVENT_MESSAGE && strcmp(event.message.bytes, line) == 0;
    }
    return has_heard;
}

TEST_IN_LAB(a_player_chats_and_gets_ready_and_a_spectator_follows) {
    serve_field(lab);
    rp_client *watcher = watcher_join(lab);
    lab_assert_exit(
        lab, VIEW(lab, "--size", "322x200", "--spectate", "--screenshot", "a.png", "--frames", "3"),
        0);
    assert_shows_the_field("a.png");
    rp_client_destroy(watcher);

    lab_write(lab, "lobby/game.json",
              "{`format`: 1, `match`: {`needs_ready`: true},"
              "`messages`: {`say`: {`does`: `chat`}}}");
    lab_serve(lab, WORDS("lobby", "--data", "other"));
    watcher = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    assert_int_equal(rp_client_connect(watcher, lab->address), RP_OK);
    lab_process *viewer = VIEW(lab, "--size", "160x100");
    AWAIT(watcher, rp_client_players(watcher, NULL, 0) == 2)
    rp_client_set_ready(watcher, true);
    xdotool("key", "F1");
    AWAIT(watcher, other_body(watcher).id != 0)
    // What is typed within the frame that opens the line is lost, so a slow frame needs another
    // try.
    for (int updates = 0; !hears(watcher, "was"); watcher_update(watcher, &updates, "it chatted")) {
        if (updates % 200 == 0) {
            xdotool("key --delay 60", "Return w a x BackSpace s Return");
        }
    }
    kill(viewer->id, SIGTERM);
    lab_assert_exit(lab, viewer, 0);
    rp_client_destroy(watcher);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_screenshot_shows_wall_floor_sky_and_body_in_their_places),
        LAB_TEST(a_token_is_all_that_the_viewer_needs_and_is_good_once),
        LAB_TEST(a_screenshot_shows_a_structure_and_sees_through_glass),
        LAB_TEST(a_pawn_is_chosen_by_flag_or_key),
        LAB_TEST(a_player_chats_and_gets_ready_and_a_spectator_follows),
        LAB_TEST(after_a_refusal_it_tries_again_is_rebound_in_the_menu_and_plays_through_a_reload),
        LAB_TEST(what_goes_wrong_later_is_reported),
        LAB_TEST(the_server_sees_keys_and_mouse_and_may_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
