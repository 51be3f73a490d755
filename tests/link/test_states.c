// Requests, the resolver and the layers, on the server.
#include "link/puppet.h"

TEST(a_run_has_one_start_and_one_stop_and_a_walk_has_neither) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    drive(self, hero, 1, 0, 0);
    assert_string_equal(states_during(self, hero, 2), "start move");
    drive(self, hero, 0, 0, 0);
    assert_string_equal(states_during(self, hero, 2), "stop idle");
    drive(self, hero, 0.4F, 0, 0);
    assert_string_equal(states_during(self, hero, 2), "move");
    drive(self, hero, 0, 0, 0);
    assert_string_equal(states_during(self, hero, 2), "idle");
    table_close(self);
}

TEST(a_stop_does_not_play_again_after_what_interrupted_it) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    drive(self, hero, 1, 0, 0);
    table_wait(self, 1);
    drive(self, hero, 0, 0, 0);
    assert_string_equal(states_during(self, hero, 0.05), "stop");
    start(self, hero, "drink", 0);
    assert_string_equal(states_during(self, hero, 0.02), "action");
    cancel(self, hero, "drink");
    assert_string_equal(states_during(self, hero, 1), "idle");
    table_close(self);
}

TEST(a_body_that_stands_or_runs_steadily_changes_no_timeline) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    rp_animator before = *rp_animator_of(hero->state);
    table_wait(self, 5);
    assert_memory_equal(rp_animator_of(hero->state), &before, sizeof before);
    drive(self, hero, 0.7F, 0.7F, 0);
    table_wait(self, 1);
    assert_string_equal(states_during(self, hero, 5), "");
    table_close(self);
}

TEST(running_into_a_wall_is_standing) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, CLIFF_X, 0);
    drive(self, hero, 1, 0, 0);
    table_wait(self, 2);
    assert_string_equal(states_during(self, hero, 2), "");
    assert_string_equal(state_of(self, hero, 0), "idle");
    table_close(self);
}

TEST(a_jump_falls_and_lands_but_stairs_are_no_fall) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, STAIRS_X, 0);
    start(self, hero, "jump", 0);
    assert_string_equal(states_during(self, hero, 2), "jump fall land idle");
    drive(self, hero, 0.4F, 0, 0);
    assert_string_equal(states_during(self, hero, 2.7), "move");
    assert_true(place_of(hero).y > 2);
    drive(self, hero, 0.4F, 0, 180);
    assert_null(strstr(states_during(self, hero, 3), "fall"));
    table_close(self);
}

TEST(a_dodge_wins_over_a_landing_in_the_same_tick) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "jump", 0);
    do {
        table_tick(self);
    } while (!rp_body_of(hero->state)->motion.is_grounded);
    assert_string_equal(state_of(self, hero, 0), "fall");
    start(self, hero, "dodge", 0);
    assert_string_equal(states_during(self, hero, 2), "dodge idle");
    table_close(self);
}

TEST(of_requests_in_one_tick_priority_decides_and_the_loser_is_cancelled) {
    for (int order = 0; order < 2; order++) {
        table *self = open_puppets(60);
        rp_actor *hero = spawn_puppet(self, 0, 0);
        start(self, hero, order == 0 ? "dodge" : "drink", 0);
        start(self, hero, order == 0 ? "drink" : "dodge", 0);
        assert_string_equal(states_during(self, hero, 0.1), "dodge");
        assert_false(is_active(self, hero, "drink"));
        start(self, hero, "hasty", 0);
        assert_string_equal(states_during(self, hero, 0.1), "");
        assert_near(server_attribute(self, hero, "Cut"), 1, 0);
        table_close(self);
    }
}

// The drink's notify is at 0.5 s, which is tick 30.
TEST(a_drink_that_a_hit_cuts_short_is_spent_once_or_not_at_all) {
    for (uint32_t ticks = 1; ticks < 59; ticks++) {
        table *self = open_puppets(60);
        rp_actor *hero = spawn_puppet(self, 0, 0);
        rp_actor *bully = spawn_puppet(self, 2, 0);
        start(self, hero, "drink", 0);
        table_wait(self, (ticks - 1) / 60.0);
        start(self, bully, "shove", hero->id);
        table_tick(self);
        assert_string_equal(state_of(self, hero, 0), "hurt");
        assert_false(is_active(self, hero, "drink"));
        assert_string_equal(states_during(self, hero, 2), "idle");
        assert_near(server_attribute(self, hero, "Potions"), ticks >= 30 ? 2 : 3, 0);
        table_close(self);
    }
}

TEST(a_window_grants_its_tag_until_its_end_or_an_interruption) {
    table *self = open_puppets(100);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "dodge", 0);
    for (uint32_t tick = 1; tick < 60; tick++) {
        table_tick(self);
        assert_int_equal(server_has_tag(self, hero, "Safe"), tick >= 10 && tick < 30);
    }
    start(self, hero, "dodge", 0);
    table_wait(self, 0.2);
    cancel(self, hero, "dodge");
    table_tick(self);
    assert_false(server_has_tag(self, hero, "Safe"));
    table_close(self);
}

TEST(steering_ends_an_attack_only_in_its_cancel_window) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "lunge", 0);
    drive(self, hero, 0, 1, 0);
    assert_string_equal(states_during(self, hero, 47 / 60.0), "action");
    assert_near(place_of(hero).x, 0, 0.001);
    assert_string_equal(states_during(self, hero, 1 / 60.0), "move");
    assert_false(is_active(self, hero, "lunge") || server_has_tag(self, hero, "Free"));
    table_close(self);
}

TEST(packs_and_resting_clips_follow_tags) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    server_apply(self, hero, "limp");
    server_apply(self, hero, "guard");
    table_tick(self);
    assert_string_equal(clip_of(self, hero, 0), "limp");
    assert_string_equal(clip_of(self, hero, 1), "guard");
    start(self, hero, "wave", 0);
    table_wait(self, 0.9);
    assert_string_equal(clip_of(self, hero, 1), "wave");
    table_wait(self, 0.2);
    assert_string_equal(clip_of(self, hero, 0), "idle");
    assert_string_equal(clip_of(self, hero, 1), "guard");
    start(self, hero, "drink", 0);
    table_tick(self);
    assert_string_equal(clip_of(self, hero, 1), "");
    table_close(self);
}

static rp_playback playback_of(const table *self, const rp_actor *actor) {
    return (rp_playback){self->game->rigs, &rp_animator_of(actor->state)->timeline, self->rate};
}

static float facing_degrees(const table *self, const rp_actor *actor) {
    rp_playback playback = playback_of(self, actor);
    float aim = rp_angle_radians(rp_body_of(actor->state)->steering.yaw);
    return rp_playback_facing(&playback, rp_actor_time(&self->world->stage, actor), aim) /
           RP_RADIANS_PER_DEGREE;
}

TEST(the_body_turns_smoothly_once_the_aim_is_far_enough_round) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    drive(self, hero, 0, 0, -55);
    assert_string_equal(states_during(self, hero, 1), "");
    assert_near(facing_degrees(self, hero), 0, 0);
    drive(self, hero, 0, 0, -75);
    for (int tick = 0; tick < 60; tick++) {
        float before = facing_degrees(self, hero);
        table_tick(self);
        // 2.5 degrees a tick, and at most 16/9 of that while it makes up for a quintic easing in.
        assert_near(facing_degrees(self, hero) - before, -2.5 * 8 / 9, 2.5 * 8 / 9 + 0.01);
    }
    assert_near(facing_degrees(self, hero), -75, 1);
    table_close(self);
}

// At 4 m/s, half way from the walk (2 m in a cycle) to the run (3 m), a cycle is 2.5 m.
TEST(a_gait_blends_by_speed_and_direction_and_keeps_pace_with_the_ground) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    drive(self, hero, 0.8F, 0, 0);
    table_wait(self, 1);
    rp_playback playback = playback_of(self, hero);
    const rp_segment *gait = rp_playing(rp_animator_of(hero->state), 0);
    rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
    assert_int_equal(rp_segment_clips(&playback, gait, gait->start + 7, clips), 2);
    assert_near(clips[0].weight, 0.5, 1e-5);
    assert_near(clips[0].seconds / clips[0].clip->seconds,
                clips[1].seconds / clips[1].clip->seconds, 1e-6);
    assert_near(rp_segment_pace(&playback, gait) * 60 / RP_WHOLE_CLIP, 4 / 2.5, 1e-4);

    drive(self, hero, 0.28F, -0.28F, 0);
    table_wait(self, 1);
    playback = playback_of(self, hero);
    gait = rp_playing(rp_animator_of(hero->state), 0);
    assert_int_equal(rp_segment_clips(&playback, gait, gait->start, clips), 2);
    assert_string_equal(clips[0].clip->name, "strafe");
    assert_near(clips[0].weight, 0.5, 1e-5);
    assert_near(rp_segment_pace(&playback, gait) * 60 / RP_WHOLE_CLIP, 2 / sqrt(2), 1e-4);
    table_close(self);
}

static double entry_seconds(table *self, rp_actor *actor, const char *ability) {
    start(self, actor, ability, 0);
    table_tick(self);
    return rp_playing(rp_animator_of(actor->state), 0)->entry / (double)RP_WHOLE_CLIP;
}

// In `reach` the foot goes from -1 to 1 in a second. It is at 0 when idle, and at 0.25 in `start`.
TEST(a_clip_is_entered_where_its_foot_matches_within_its_windows) {
    table *self = open_puppets(60);
    assert_near(entry_seconds(self, spawn_puppet(self, 0, 0), "reach"), 0.5, 1e-4);
    assert_near(entry_seconds(self, spawn_puppet(self, 2, 0), "late_reach"), 0.75, 1e-4);
    rp_actor *runner = spawn_puppet(self, 4, 0);
    drive(self, runner, 1, 0, 0);
    table_wait(self, 0.1);
    assert_near(entry_seconds(self, runner, "reach"), 0.625, 1e-4);
    table_close(self);
}

TEST(a_clip_runs_on_its_actors_clock) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "lunge", 0);
    table_wait(self, 0.25);
    rp_actor_scale_time(&self->world->stage, hero, 0.25F, 600);
    table_wait(self, 59 / 60.0);
    assert_near(server_attribute(self, hero, "Hits"), 0, 0);
    table_tick(self);
    assert_near(server_attribute(self, hero, "Hits"), 1, 0);
    assert_near(place_of(hero).z, 1, 0.001);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_has_one_start_and_one_stop_and_a_walk_has_neither),
        cmocka_unit_test(a_stop_does_not_play_again_after_what_interrupted_it),
        cmocka_unit_test(a_body_that_stands_or_runs_steadily_changes_no_timeline),
        cmocka_unit_test(running_into_a_wall_is_standing),
        cmocka_unit_test(a_jump_falls_and_lands_but_stairs_are_no_fall),
        cmocka_unit_test(a_dodge_wins_over_a_landing_in_the_same_tick),
        cmocka_unit_test(of_requests_in_one_tick_priority_decides_and_the_loser_is_cancelled),
        cmocka_unit_test(a_drink_that_a_hit_cuts_short_is_spent_once_or_not_at_all),
        cmocka_unit_test(a_window_grants_its_tag_until_its_end_or_an_interruption),
        cmocka_unit_test(steering_ends_an_attack_only_in_its_cancel_window),
        cmocka_unit_test(packs_and_resting_clips_follow_tags),
        cmocka_unit_test(the_body_turns_smoothly_once_the_aim_is_far_enough_round),
        cmocka_unit_test(a_gait_blends_by_speed_and_direction_and_keeps_pace_with_the_ground),
        cmocka_unit_test(a_clip_is_entered_where_its_foot_matches_within_its_windows),
        cmocka_unit_test(a_clip_runs_on_its_actors_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
