// The pure pose, on timelines that are written by hand.
#include "anim/inertia.h"
#include "base/hash.h"
#include "poses/puppet.h"

typedef struct {
    table *table;
    rp_timeline timeline;
    rp_playback playback;
    rp_poser *poser;
    uint32_t hand;
} bench;

static bench *bench_open(void) {
    table *self = puppet_load(NULL);
    bench *made = RP_ARENA_NEW(&self->texts, bench, 1);
    *made = (bench){.table = self,
                    .playback = {&self->game->rigs[0], &made->timeline, PUPPET_RATE},
                    .poser = rp_poser_create(&self->texts, &self->game->rigs[0]),
                    .hand = bone_named(self, "hand")};
    return made;
}

static rp_segment segment_of(const bench *at, const char *name, uint32_t start) {
    const rp_game *game = at->table->game;
    uint16_t clip = (uint16_t)rp_names_find(&game->clip_names, name);
    uint8_t state = game->clips[clip].state;
    return (rp_segment){.start = start,
                        .clip = clip,
                        .rate = RP_NORMAL_RATE,
                        .layer = at->playback.rig->states[state].layer,
                        .state = state,
                        .flags = RP_SEGMENT_USED};
}

static void play(bench *at, const char *name, uint32_t start) {
    rp_timeline_add(&at->timeline, segment_of(at, name, start));
}

static rp_vec3 place_at(const bench *at, uint32_t bone, double time) {
    rp_stance stance = {0};
    rp_stance_complete(&stance, &at->playback, time);
    return rp_poser_matrices(at->poser, &at->playback, time, &stance)[bone].origin;
}

// How far the chest has turned the hand about y.
static float yaw_at(const bench *at, double time) {
    rp_vec3 hand = place_at(at, at->hand, time);
    return atan2f(hand.x, hand.z) - atan2f(0.2F, 0.6F);
}

static rp_vec3 velocity_between(const bench *at, uint32_t bone, double from, double to) {
    return rp_vec3_scale(rp_vec3_subtract(place_at(at, bone, to), place_at(at, bone, from)),
                         (float)(PUPPET_RATE / (to - from)));
}

// Without inertialization the hand would jump by decimetres, and its speed by over 1 m/s.
static void assert_smooth_at(const bench *at, double time) {
    const double step = PUPPET_RATE / 4000.0;
    for (uint32_t bone = 0; bone < PUPPET_BONES; bone++) {
        assert_near(rp_vec3_distance(place_at(at, bone, time - 1e-6), place_at(at, bone, time)), 0,
                    1e-5);
        assert_near(rp_vec3_distance(velocity_between(at, bone, time - step, time),
                                     velocity_between(at, bone, time, time + step)),
                    0, 0.03);
    }
}

TEST(a_transition_has_no_jump_where_it_begins_or_ends) {
    bench *at = bench_open();
    play(at, "sweep", 100);
    play(at, "bow", 140);
    assert_smooth_at(at, 140);
    assert_smooth_at(at, 155);

    // After its quarter of a second there is only the bow, at 0.8 radians.
    rp_vec3 hand = place_at(at, at->hand, 155);
    assert_near(hand.x, 0.2, 1e-3);
    assert_near(hand.y, 1.25 + 0.1 * cos(0.8) - 0.6 * sin(0.8), 1e-3);
    table_close(at->table);
}

TEST(overlapping_transitions_have_no_jump_either) {
    bench *at = bench_open();
    static const struct {
        const char *clip;
        uint32_t start;
    } plan[] = {{"sweep", 120}, {"bow", 123},   {"wave", 123}, {"twist", 123},
                {"whip", 126},  {"sweep", 127}, {"wave", 131}};
    play(at, "bow", 100);
    for (size_t index = 0; index < RP_COUNT_OF(plan); index++) {
        play(at, plan[index].clip, plan[index].start);
    }
    for (uint32_t tick = 110; tick < 150; tick++) {
        assert_smooth_at(at, tick);
    }
    table_close(at->table);
}

TEST(a_clip_that_goes_on_from_elsewhere_is_a_transition) {
    bench *at = bench_open();
    play(at, "sweep", 100);
    rp_segment later = segment_of(at, "sweep", 110);
    later.entry = RP_WHOLE_CLIP / 2;
    later.flags |= RP_SEGMENT_CONTINUES;
    rp_timeline_add(&at->timeline, later);
    assert_smooth_at(at, 110);
    assert_near(yaw_at(at, 125), 0.5, 1e-3);
    table_close(at->table);
}

TEST(an_offset_at_rest_follows_the_curve_of_least_jerk) {
    rp_decay decay = rp_decay_of((rp_vec3){2, 0, 0}, (rp_vec3){0}, 0.5F);
    for (int step = 0; step <= 20; step++) {
        double part = step / 20.0;
        double done = 10 * pow(part, 3) - 15 * pow(part, 4) + 6 * pow(part, 5);
        assert_near(rp_decay_at(&decay, (float)(0.5 * part)).x, 2 * (1 - done), 1e-5);
    }
}

TEST(an_empty_decay_is_nothing_before_its_start_too) {
    rp_decay decay = rp_decay_of((rp_vec3){0}, (rp_vec3){0}, 0.5F);
    assert_true(rp_decay_at(&decay, -RP_HANDOVER_STEP_SECONDS).x == 0);
}

// The whip comes at 12 radians a second, so a full quarter of a second would carry it far past.
TEST(a_fast_approach_does_not_overshoot) {
    for (uint32_t start = 101; start <= 113; start++) {
        bench *at = bench_open();
        play(at, "whip", 100);
        play(at, "rest", start);
        float before = INFINITY;
        for (int step = 0; step <= 80; step++) {
            float yaw = rp_wrap_angle(yaw_at(at, start + step / 4.0));
            assert_true(yaw >= -1e-4F && yaw <= before + 1e-4F);
            before = yaw;
        }
        assert_near(before, 0, 1e-4);
        table_close(at->table);
    }
}

TEST(a_stepped_key_is_not_taken_for_a_velocity) {
    bench *at = bench_open();
    play(at, "jerk", 100);
    play(at, "rest", 130);
    for (int step = 0; step <= 40; step++) {
        assert_near(yaw_at(at, 130 + step / 2.0), 0.25, 0.251);
    }
    table_close(at->table);
}

TEST(layers_compose_by_mask_and_weight) {
    bench *at = bench_open();
    play(at, "sweep", 100);
    play(at, "twist", 100);
    assert_near(yaw_at(at, 145), 0.5 + 0.5 * (0.6 - 0.3), 2e-3);

    at->timeline = (rp_timeline){0};
    play(at, "bow", 100);
    play(at, "wave", 100);
    rp_vec3 head = place_at(at, bone_named(at->table, "head"), 130);
    assert_near(head.x, -0.35 * sin(0.7), 1e-3);
    assert_near(head.z, 0, 1e-3);
    assert_near(place_at(at, bone_named(at->table, "left_foot"), 130).z, 0, 1e-4);
    table_close(at->table);
}

TEST(what_starts_later_is_ignored) {
    bench *at = bench_open();
    play(at, "sweep", 100);
    rp_vec3 before = place_at(at, at->hand, 119.9);
    play(at, "bow", 120);
    play(at, "wave", 121);
    rp_vec3 after = place_at(at, at->hand, 119.9);
    assert_memory_equal(&before, &after, sizeof before);
    table_close(at->table);
}

TEST(footing_fades_in_the_air_and_comes_back) {
    bench *at = bench_open();
    play(at, "rest", 100);
    rp_segment fall = segment_of(at, "fall", 120);
    fall.state = RP_STATE_FALL;
    rp_timeline_add(&at->timeline, fall);
    play(at, "rest", 160);
    const double expected[][2] = {{120, 1}, {140, 0}, {160, 0}, {167.5, 0.5}, {175, 1}};
    for (size_t index = 0; index < RP_COUNT_OF(expected); index++) {
        rp_stance stance = {0};
        rp_stance_complete(&stance, &at->playback, expected[index][0]);
        assert_near(stance.footing, expected[index][1], 1e-5);
    }
    table_close(at->table);
}

TEST(the_cache_changes_no_bit) {
    static const char *const clips[] = {"sweep", "bow", "whip", "wave", "twist"};
    bench *at = bench_open();
    rp_arena *arena = &at->table->texts;
    rp_transition_cache *cache = rp_transition_cache_create(arena);
    rp_pose *pose = rp_pose_create(arena, &at->playback.rig->model->skeleton);
    uint32_t generator = 1;
    play(at, "rest", 0);
    for (uint32_t tick = 20; tick < 3000; tick++) {
        if (rp_random_below(&generator, tick % 200 < 50 ? 1 : 8) == 0) {
            play(at, clips[rp_random_below(&generator, RP_COUNT_OF(clips))], tick);
        }
        double time = tick - 3.0 * rp_random_fraction(&generator);
        rp_stance stance = {0};
        rp_matrix cached[PUPPET_BONES];
        rp_poser_pose(at->poser, &at->playback, time, &stance, cache, pose, cached);
        assert_memory_equal(cached, rp_poser_matrices(at->poser, &at->playback, time, &stance),
                            sizeof cached);
    }
    table_close(at->table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transition_has_no_jump_where_it_begins_or_ends),
        cmocka_unit_test(overlapping_transitions_have_no_jump_either),
        cmocka_unit_test(a_clip_that_goes_on_from_elsewhere_is_a_transition),
        cmocka_unit_test(an_offset_at_rest_follows_the_curve_of_least_jerk),
        cmocka_unit_test(an_empty_decay_is_nothing_before_its_start_too),
        cmocka_unit_test(a_fast_approach_does_not_overshoot),
        cmocka_unit_test(a_stepped_key_is_not_taken_for_a_velocity),
        cmocka_unit_test(layers_compose_by_mask_and_weight),
        cmocka_unit_test(what_starts_later_is_ignored),
        cmocka_unit_test(footing_fades_in_the_air_and_comes_back),
        cmocka_unit_test(the_cache_changes_no_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
