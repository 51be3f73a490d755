// The keys that steer a replay, against a theatre on a simulated link.
#include "input/remote.h"
#include "replay/cinema.h"

static bool press_key(const guest *viewer, rp_key key) {
    rp_view_command command = 0;
    while (command < RP_COMMANDS &&
           (rp_key_named(rp_commands[command].keys[RP_DEVICE_DESK]) != key ||
            (rp_commands[command].roles & RP_ROLE_WATCHING) == 0)) {
        command++;
    }
    return rp_remote_press(viewer->client, command, key);
}

static rp_playback_info after_key(cinema *house, const guest *viewer, rp_key key) {
    assert_true(press_key(viewer, key));
    cinema_wait(house, 0.3);
    return playback_of(viewer);
}

TEST(keys_pause_seek_and_set_the_speed) {
    cinema *house = cinema_open(SOURCE_FOLDER "/tests/replay/first.replay");
    const guest *viewer = cinema_join(house, steady_link(0));
    assert_true(after_key(house, viewer, SDL_SCANCODE_SPACE).is_paused);
    assert_near(after_key(house, viewer, SDL_SCANCODE_5).seconds, 6, 0);
    assert_near(after_key(house, viewer, SDL_SCANCODE_RIGHT).seconds, 11, 0);
    assert_near(after_key(house, viewer, SDL_SCANCODE_LEFT).seconds, 6, 0);
    assert_near(after_key(house, viewer, SDL_SCANCODE_0).seconds, 0, 0.25);
    assert_near(after_key(house, viewer, SDL_SCANCODE_DOWN).speed, 0.5, 0);
    assert_near(after_key(house, viewer, SDL_SCANCODE_UP).speed, 1, 0);
    assert_false(after_key(house, viewer, SDL_SCANCODE_SPACE).is_paused);
    assert_false(press_key(viewer, SDL_SCANCODE_W));
    rp_client_disconnect(viewer->client);
    assert_false(press_key(viewer, SDL_SCANCODE_SPACE));
    cinema_close(house);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_pause_seek_and_set_the_speed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
