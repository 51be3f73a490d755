// Holds, sections, knock-backs and waits, where they meet.
#include "link/puppet.h"

static rp_playback playback_of(const table *self, const rp_actor *actor) {
    return (rp_playback){self->game->rigs, &rp_animator_of(actor->state)->timeline, self->rate};
}

TEST(a_held_section_shows_its_own_last_frame_and_tells_no_later_notify) {
    table *self = open_stunts(60);
    guest *hero = table_join(self, steady_link(0.1));
    table_settle(self);
    tap(hero, "pull");
    table_wait(self, 1.5);
    const rp_actor *body = server_body(self, hero);
    rp_playback playback = playback_of(self, body);
    rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
    rp_segment_clips(&playback, rp_playing(rp_animator_of(body->state), 0),
                     rp_actor_time(&self->world->stage, body), clips);
    assert_near(clips[0].seconds, 0.25, 1e-3);
    assert_int_equal(count_events(hero, RP_EVENT_NOTIFY), 0);
    table_close(self);
}

// The clip turns 90 degrees in half a second, evenly.
TEST(a_section_goes_on_facing_as_the_one_before_ended) {
    table *self = open_stunts(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "wheel", 0);
    for (int tick = 1; tick <= 30; tick++) {
        table_tick(self);
        rp_playback playback = playback_of(self, hero);
        const rp_segment *playing = rp_playing(rp_animator_of(hero->state), 0);
        assert_near(
            rp_segment_facing(&playback, playing, rp_actor_time(&self->world->stage, hero), 0),
            RP_PI / 2 * (float)tick / 30, 0.02);
    }
    table_close(self);
}

// A loop goes 2 m and turns a quarter to the left.
TEST(a_loop_that_turns_goes_round_a_square) {
    static const rp_vec3 corners[] = {{0, 0, 2}, {2, 0, 2}, {2, 0, 0}};
    table *self = open_stunts(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "round", 0);
    for (size_t index = 0; index < RP_COUNT_OF(corners); index++) {
        table_wait(self, 1);
        assert_near(rp_vec3_distance(place_of(hero), corners[index]), 0, 0.005);
    }
    table_close(self);
}

// Both gaits take a second, and only the sound one has a step in each half of it.
TEST(footsteps_take_up_in_phase_after_a_gait_that_has_none) {
    table *self = open_stunts(60);
    guest *hero = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_actor *walker = spawn_puppet(self, -5, 0);
    drive(self, walker, 0.4F, 0, 0);
    table_wait(self, 0.3);
    server_apply(self, walker, "limp");
    table_wait(self, 0.3);
    server_apply(self, walker, "limp");
    table_wait(self, 1.3);
    assert_near(server_attribute(self, walker, "Steps"), 1, 0);
    table_wait(self, 0.3);
    drive(self, walker, 0, 0, 0);
    table_wait(self, 1);
    assert_near(server_attribute(self, walker, "Steps"), 2, 0);
    assert_int_equal(count_notifies(hero, walker->id, "Step"), 2);
    table_close(self);
}

// It starts at 12 m/s and loses 60 m/s in a second, a tick at a time: 11 + 10 + ... + 1 sixtieths.
TEST(a_knock_back_is_as_strong_out_of_root_motion_as_out_of_standing) {
    for (int lunges = 0; lunges < 2; lunges++) {
        table *self = open_stunts(60);
        rp_actor *hero = spawn_puppet(self, 0, 0);
        rp_actor *bully = spawn_puppet(self, -5, 0);
        if (lunges) {
            start(self, hero, "lunge", 0);
        }
        table_wait(self, 0.2);
        float before = place_of(hero).z;
        start(self, bully, "blast", hero->id);
        table_wait(self, 1);
        assert_near(place_of(hero).z - before, 66 / 60.0, 0.01);
        table_close(self);
    }
}

TEST(a_clip_that_its_ability_has_left_is_not_held_and_does_not_loop) {
    table *self = open_stunts(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "bow", 0);
    assert_string_equal(states_during(self, hero, 0.9), "action");
    assert_string_equal(states_during(self, hero, 0.2), "idle");
    start(self, hero, "linger", 0);
    assert_string_equal(states_during(self, hero, 1), "");
    assert_string_equal(state_of(self, hero, 1), "wave");
    table_wait(self, 0.2);
    assert_string_equal(state_of(self, hero, 1), "rest");
    table_close(self);
}

// Until the earliest time it is kept awake, so that a wait which could end does.
static void assert_hits_between(const char *ability, double earliest, double latest) {
    table *self = open_stunts(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, ability, 0);
    for (uint32_t ticks = rp_ticks_of(earliest, self->rate); ticks > 0; ticks--) {
        rp_actor_wake(hero);
        table_tick(self);
    }
    assert_near(server_attribute(self, hero, "Hits"), 0, 0);
    table_wait(self, latest - earliest);
    assert_near(server_attribute(self, hero, "Hits"), 1, 0);
    table_close(self);
}

TEST(a_second_play_does_not_hear_the_notifies_of_the_first) {
    assert_hits_between("twice", 1.45, 1.55);
}

TEST(a_wait_ends_when_another_branch_stops_the_clip) {
    assert_hits_between("quit", 0.45, 0.55);
}

TEST(a_wait_for_a_notify_of_one_layer_is_not_put_off_by_a_request_for_another) {
    assert_hits_between("juggle", 0.15, 0.25);
}

// Ticks fall at 0.95 s and at 1 s, and the window lies between.
TEST(a_window_that_a_tick_passes_over_at_the_end_of_a_loop_is_open_for_that_tick) {
    table *self = open_stunts(20);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "spin", 0);
    for (uint32_t tick = 1; tick < 25; tick++) {
        table_tick(self);
        assert_int_equal(server_has_tag(self, hero, "Free"), tick == 20);
    }
    table_close(self);
}

TEST(a_warp_rises_no_further_than_it_may_go) {
    table *self = open_stunts(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    rp_actor *bird = spawn_puppet(self, 0, 3);
    server_place(self, bird, (rp_vec3){0, 30, 3});
    start(self, hero, "leap", bird->id);
    table_wait(self, 1);
    assert_near(place_of(hero).z, 2, 0.01);
    assert_near(rp_vec3_length(place_of(hero)), 4, 0.01);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_section_shows_its_own_last_frame_and_tells_no_later_notify),
        cmocka_unit_test(a_section_goes_on_facing_as_the_one_before_ended),
        cmocka_unit_test(a_loop_that_turns_goes_round_a_square),
        cmocka_unit_test(footsteps_take_up_in_phase_after_a_gait_that_has_none),
        cmocka_unit_test(a_knock_back_is_as_strong_out_of_root_motion_as_out_of_standing),
        cmocka_unit_test(a_clip_that_its_ability_has_left_is_not_held_and_does_not_loop),
        cmocka_unit_test(a_second_play_does_not_hear_the_notifies_of_the_first),
        cmocka_unit_test(a_wait_ends_when_another_branch_stops_the_clip),
        cmocka_unit_test(a_wait_for_a_notify_of_one_layer_is_not_put_off_by_a_request_for_another),
        cmocka_unit_test(
            a_window_that_a_tick_passes_over_at_the_end_of_a_loop_is_open_for_that_tick),
        cmocka_unit_test(a_warp_rises_no_further_than_it_may_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
