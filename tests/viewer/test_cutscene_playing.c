// A cutscene as one who scrubs it meets it, and as a player does in a session.
#include "app/composing.h"
#include "app/previewing.h"
#include "support/display.h"
#include "viewer/playhouse.h"

#include <stb_image.h>

// Fails the test after about half a minute.
#define RUN_UNTIL(house, condition)                        \
    for (int frames = 0; !(condition); frames++) {         \
        if (frames == 3000) {                              \
            fail_msg("it never came that %s", #condition); \
        }                                                  \
        SDL_Delay(10);                                     \
        compose(house);                                    \
    }

static rp_frame compose(playhouse *house) {
    rp_extent size = house->options.size;
    return house->options.cutscene != NULL ? rp_viewer_compose_preview(house->view, size)
                                           : rp_viewer_compose(house->view, size);
}

static void photograph(playhouse *house) {
    rp_frame frame = compose(house);
    house_draw(house, &frame);
}

// Gives the frame that is then shown.
static uint32_t send(playhouse *house, SDL_Event event) {
    SDL_PushEvent(&event);
    compose(house);
    return house->view->performance.frame.frame;
}

static uint32_t press(playhouse *house, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    return send(house, (SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = key}});
}

static SDL_Event click(Uint32 type, int x, int y) {
    return (SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
}

static SDL_Event move_to(int x) {
    return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x}};
}

HOUSE_TEST(keys_step_by_frames_and_cuts_and_the_mouse_drags_the_time_line) {
    enum { ON_TRACK = 151 };
    house_write(house, "", "", "", "");
    house_open(house, WORDS("--cutscene", HOUSE_FOLDER, "--frame", "two:3"));
    assert_int_equal(press(house, SDL_SCANCODE_RIGHT), 24);
    assert_int_equal(press(house, SDL_SCANCODE_UP), 20);
    assert_int_equal(press(house, SDL_SCANCODE_LEFT), 19);
    assert_int_equal(press(house, SDL_SCANCODE_UP), 0);
    assert_int_equal(press(house, SDL_SCANCODE_LEFT), 0);
    assert_int_equal(press(house, SDL_SCANCODE_DOWN), 20);
    assert_int_equal(press(house, SDL_SCANCODE_DOWN), 39);
    assert_int_equal(send(house, click(SDL_MOUSEBUTTONDOWN, 62, 40)), 39);
    assert_int_equal(send(house, click(SDL_MOUSEBUTTONDOWN, 64, ON_TRACK)), 10);
    assert_int_equal(send(house, move_to(181)), 30);
    assert_int_equal(send(house, move_to(-50)), 0);
    send(house, click(SDL_MOUSEBUTTONUP, 0, 0));
    assert_int_equal(send(house, move_to(181)), 0);
}

HOUSE_TEST(it_plays_to_the_end_and_stops_or_loops) {
    house_stage(house, "", "");
    const rp_transport *transport = &house->view->preview.transport;
    press(house, SDL_SCANCODE_END);
    press(house, SDL_SCANCODE_LEFT);
    press(house, SDL_SCANCODE_SPACE);
    RUN_UNTIL(house, !transport->is_playing);
    assert_int_equal(house->view->performance.frame.frame, 39);
    press(house, SDL_SCANCODE_L);
    press(house, SDL_SCANCODE_LEFT);
    press(house, SDL_SCANCODE_SPACE);
    RUN_UNTIL(house, house->view->performance.frame.cut == 0);
    assert_true(transport->is_playing);
}

// Of the red panel that names the problems.
static bool shows_problems(const playhouse *house) {
    const unsigned char *pixel = house_pixel(house, 100, 72);
    return pixel[RED] > 50 && pixel[RED] > 2 * pixel[BLUE];
}

HOUSE_TEST(a_change_is_shown_at_the_same_frame_and_a_mistake_leaves_the_last_version) {
    house_stage(house, "", "");
    const rp_preview *preview = &house->view->preview;
    press(house, SDL_SCANCODE_HOME);
    press(house, SDL_SCANCODE_DOWN);
    house_write(house, "", "", "", ",{`kind`: `camra`}");
    RUN_UNTIL(house, preview->is_stale);
    assert_contains(preview->problems.texts[0], "cuts/two/cut.json:1:");
    photograph(house);
    assert_true(shows_problems(house));
    assert_near(house_find(house, RED).count, 1600, 80);
    house_write(house, "", "", "", ",{`kind`: `material`, `parameters`: {`colour`: `#00e000`}}");
    RUN_UNTIL(house, !preview->is_stale);
    photograph(house);
    assert_false(shows_problems(house));
    assert_near(house_find(house, GREEN).count, 1600, 80);
}

static void write_wall(playhouse *house) {
    lab_write(house->lab, "game/materials/stone.json", "{}");
    lab_write(house->lab, "game/structures/wall.json",
              "{`material`: `stone`, `colour`: `#0000ff`, `parts`: [{`size`: [1, 2, 0.2]}]}");
    lab_write(house->lab, "game/levels/set.json",
              "{`spawns`: [{`at`: [10, 0, 0], `yaw`: 30}], `shapes`: [{`kind`: `floor`, `size`: "
              "[40, 40], "
              "`colour`: `#000000`},"
              "{`kind`: `box`, `at`: [10, 0, 6], `size`: [20, 9, 1], `colour`: `#000000`}],"
              "`structures`: [{`structure`: `wall`, `at`: [11, 0, 2]}]}");
    lab_write(house->lab, "game/art/stages/default.json",
              "{`sun`: {`yaw`: 180}, `fog`: {`distance`: 100000}}");
}

HOUSE_TEST(it_is_set_at_its_origin_and_its_events_are_marked_and_break_the_level) {
    write_wall(house);
    lab_write(house->lab, "game/cutscenes/play.json",
              "{`version`: 1, `origin`: {`at`: [10, 0, 0]}, `generated`: {`frame_rate`: 10, "
              "`frames`: 40}}");
    house_stage(
        house, "",
        ",{`kind`: `event`, `frame`: 30, `do`: {`kind`: `break`, `at`: [1, 1, 2], `radius`: 0.5}}");
    house_show(house, 2.95);
    assert_near(house_find(house, BLUE).x, -80 * 5 / 6.9, 2);
    assert_near(house_find(house, RED).count, 1600, 80);
    house_show(house, 3);
    assert_int_equal(house_find(house, BLUE).count, 0);
    press(house, SDL_SCANCODE_HOME);
    photograph(house);
    assert_true(house_find(house, BLUE).count > 4000);

    // Frame 30 of 40 is on the time line's lower edge, 61 pixels right of its middle.
    const unsigned char *mark = house_pixel(house, 61, -74);
    assert_true(mark[RED] > mark[BLUE] + 40);
}

static void assert_fails(test_lab *lab, const char *const *words, int status, const char *part) {
    lab_process *viewer = lab_start(lab, words);
    lab_assert_exit(lab, viewer, status);
    assert_contains(lab_errors(lab, viewer), part);
}

#define SHOOT(...) \
    WORDS("riposte-view", "--size", "64x64", "--screenshot", "a.png", "--cutscene", __VA_ARGS__)

HOUSE_TEST(a_folder_in_no_game_has_a_floor_and_what_is_wrong_is_named) {
    test_lab *lab = house->lab;
    lab_write(lab, "alone/master.json",
              "{`version`: 1, `generated`: {`rate`: 10, `cuts`: [{`name`: `a`, `first`: 0, "
              "`frames`: 5}]}}");
    assert_fails(lab, SHOOT("alone"), 1, "alone/cuts/a/cut.json");
    lab_write(lab, "alone/cuts/a/cut.json",
              "{`version`: 1, `generated`: {`frames`: 5}, `tracks`: [{`kind`: `camera`, "
              "`position`: [0, 2, 0], `angles`: [0, -80, 0], `film_back`: [20, 20]},"
              "{`kind`: `light`, `target`: `a`, `position`: [0, 1, 0], `colour`: `#00ff00`, "
              "`strength`: {`keys`: [[2, 0], [3, 9]]}}]}");
    lab_assert_exit(lab, lab_start(lab, SHOOT("alone/", "--frame", "3")), 0);
    unsigned char *pixels = stbi_load("a.png", &(int){0}, &(int){0}, NULL, 3);
    assert_non_null(pixels);
    const unsigned char *middle = pixels + (size_t)3 * (32 * 64 + 32);
    assert_true(middle[GREEN] > middle[RED] + 40);
    stbi_image_free(pixels);
    assert_fails(lab, SHOOT("alone", "--frame", "a:5"), 1, "a has frames 0 to 4");
    assert_fails(lab, SHOOT("alone", "--token", "x"), 2, "--cutscene uses no server");
}

static bool canvas_has(const rp_canvas *canvas, float lowest, float highest) {
    for (const rp_quad *quad = canvas->quads; quad < canvas->quads + canvas->quad_count; quad++) {
        if (quad->box.y > lowest * canvas->height && quad->box.y < highest * canvas->height) {
            return true;
        }
    }
    return false;
}

// The player's look is green. Its body stands in view, turned by 30 degrees, and the card is beside
// it.
HOUSE_TEST(a_session_shows_it_with_the_players_look_until_the_vote_skips_it) {
    write_wall(house);
    lab_write(house->lab, "game/game.json",
              "{`format`: 1, `match`: {`level`: `set`, `mode`: `show`, `pawn`: `hero`}}");
    lab_write(house->lab, "game/pawns/hero.json", "{}");
    lab_write(house->lab, "game/modes/show.json", "{`cutscenes`: {`start`: `play`}}");
    lab_write(house->lab, "game/art/looks.json",
              "{`pawns`: {`hero`: `green`}, `looks`: {`green`: {`model`: `art/other.gltf`}}}");
    lab_write(house->lab, "game/cutscenes/play.json",
              "{`version`: 1, `origin`: {`at`: [10, 0, 0]}, `roles`: {`card`: {`bind`: `player`}},"
              "`generated`: {`frame_rate`: 10, `frames`: 3000, `roles`: {`card`: {`end`: {`at`: "
              "[0, 0, 0], `yaw`: 90}}}}}");
    house_write(house, "", ",{`kind`: `transform`, `target`: `card`, `position`: [-1, 0, 0]}", "",
                "");
    lab_serve(house->lab, WORDS("game"));
    house_open(house, WORDS(house->lab->address, "--frames", "1"));
    rp_viewer *view = house->view;
    RUN_UNTIL(house, view->performance.cutscene != NULL && view->performance.actors[0].has_colour);
    assert_near(view->performance.time.seconds, fminf(view->attendance.staging.seconds, 4), 0.1);
    photograph(house);
    house_patch card = house_find(house, GREEN);
    assert_near(card.count, 1600, 80);
    assert_near(card.x, 80, 1);
    assert_int_equal(house_find(house, RED).count, 0);
    assert_true(house_find(house, BLUE).count > 4000);
    assert_true(canvas_has(&view->canvas, 0, 0.1F));
    assert_false(canvas_has(&view->canvas, 0.1F, 1));

    // As if the art were still on its way: a screen covers the world, and the vote still works.
    rp_performance_end(&view->performance);
    view->has_art = false;
    photograph(house);
    assert_int_equal(house_find(house, GREEN).count + house_find(house, BLUE).count, 0);
    assert_true(house_count_white(house, -10, 10) > 20);

    press(house, SDL_SCANCODE_BACKSPACE);
    RUN_UNTIL(house, !view->attendance.is_on && view->attendance.return_cover == 0);
    assert_null(view->performance.cutscene);
    assert_near(view->shown.yaw, GLM_PI_2, 0.01);
    assert_true(canvas_has(&view->canvas, 0.1F, 1));
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_step_by_frames_and_cuts_and_the_mouse_drags_the_time_line),
        cmocka_unit_test(it_plays_to_the_end_and_stops_or_loops),
        cmocka_unit_test(a_change_is_shown_at_the_same_frame_and_a_mistake_leaves_the_last_version),
        cmocka_unit_test(it_is_set_at_its_origin_and_its_events_are_marked_and_break_the_level),
        cmocka_unit_test(a_folder_in_no_game_has_a_floor_and_what_is_wrong_is_named),
        cmocka_unit_test(a_session_shows_it_with_the_players_look_until_the_vote_skips_it),
    };
    return cmocka_run_group_tests(tests, house_set_up, house_tear_down);
}
