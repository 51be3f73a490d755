// What follows lighting, short of pixels: dynamic resolution against a modelled machine, the flags,
// and whom a focus or a camera follows.
#include "app/options.h"
#include "app/scaler.h"
#include "scene/subjects.h"
#include "support/check.h"

#include <getopt.h>

// A frame costs a fixed time, and a time in proportion to its pixels.
typedef struct {
    float fixed_ms;
    float pixels_ms; // at the full size
    float noise;     // the share by which a frame may differ
    float cliff_ms;  // added above 72% of the full size, as when memory runs short
    float refresh_rate;
    rp_scaler scaler;
    uint32_t seed;
} machine;

typedef struct {
    int changes;
    float rate;
    float scale;
} outcome;

static float scale_of(const machine *model) {
    return 1 - rp_scaler_shrinkage(&model->scaler);
}

static float work_seconds(machine *model) {
    float scale = scale_of(model);
    model->seed = model->seed * 1664525 + 1013904223;
    float chance = (float)(model->seed >> 8) / (1 << 23) - 1;
    float ms = model->fixed_ms + model->pixels_ms * scale * scale;
    return (ms + (scale > 0.72F ? model->cliff_ms : 0)) * (1 + model->noise * chance) / 1000;
}

static outcome run(machine *model, float target_rate, float seconds) {
    outcome result = {0};
    float refresh = model->refresh_rate;
    int frames = 0;
    float elapsed = 0;
    while (elapsed < seconds) {
        int steps = model->scaler.steps;
        float work = work_seconds(model);
        float length = refresh > 0 ? ceilf(work * refresh) / refresh : work;
        elapsed += length;
        rp_scaler_update(&model->scaler, rp_scaler_budget(target_rate, refresh), work, length);
        result.changes += steps != model->scaler.steps;
        frames++;
    }
    result.rate = (float)frames / elapsed;
    result.scale = scale_of(model);
    return result;
}

TEST(it_settles_at_a_size_that_holds_the_rate_and_wastes_little) {
    for (int fixed_ms = 0; fixed_ms <= 9; fixed_ms += 3) {
        for (int pixels_ms = 5; pixels_ms <= 35; pixels_ms += 2) {
            machine model = {(float)fixed_ms, (float)pixels_ms, .noise = 0.1F};
            assert_in_range(run(&model, 60, 4).changes, 0, 4);
            outcome settled = run(&model, 60, 60);
            float largest = sqrtf((1000.0F / 60 - model.fixed_ms) / model.pixels_ms);
            assert_in_range(settled.changes, 0, 1);
            assert_true(settled.rate >= 60);
            assert_true(settled.scale >= 0.8F * fminf(largest, 1));
        }
    }
}

TEST(it_grows_again_when_the_load_falls_though_the_display_hides_the_slack) {
    machine model = {3, 40, .refresh_rate = 60};
    run(&model, 60, 3);
    outcome loaded = run(&model, 60, 3);
    assert_near(loaded.rate, 60, 0.1);
    assert_true(loaded.scale < 0.6F);
    model.pixels_ms = 9;
    assert_near(run(&model, 60, 4).scale, 1, 0);
}

TEST(it_does_not_chase_a_rate_beyond_the_display_and_reaches_one_between_its_steps) {
    machine fast = {2, 10, .refresh_rate = 60};
    assert_int_equal(run(&fast, 144, 10).changes, 0);
    machine slow = {2, 18, .refresh_rate = 60};
    assert_int_equal(run(&slow, 30, 10).changes, 0);
    run(&slow, 45, 3);
    assert_true(run(&slow, 45, 3).rate >= 45);
    assert_near(rp_scaler_budget(30, 59), 1.0 / 30, 0.001);
}

TEST(a_hitch_changes_nothing) {
    machine model = {2, 10, .noise = 0.1F};
    for (int hitch = 0; hitch < 20; hitch++) {
        rp_scaler_update(&model.scaler, 1.0F / 60, 2, 2);
        assert_near(scale_of(&model), 1, 0);
        assert_int_equal(run(&model, 60, 0.3F).changes, 0);
    }
}

TEST(it_tries_a_size_that_fails_ever_more_rarely) {
    machine model = {1, 14, .cliff_ms = 12};
    run(&model, 60, 120);
    outcome later = run(&model, 60, 120);
    assert_in_range(later.changes, 0, 8);
    assert_true(later.rate >= 60);
}

TEST(it_stops_at_two_fifths) {
    machine model = {50, 50, .noise = 0};
    run(&model, 60, 5);
    outcome last = run(&model, 60, 20);
    assert_near(last.scale, 0.4, 1e-6);
    assert_int_equal(last.changes, 0);
}

static bool parse(rp_view_options *options, const char *first, const char *second) {
    const char *words[] = {"riposte-view", "127.0.0.1:1", first, second};
    optind = 1;
    return rp_view_options_parse(options, 4, (char **)words);
}

TEST(a_screenshot_has_no_target_rate) {
    rp_view_options options;
    assert_true(parse(&options, "--target-fps=30", "--frames=1"));
    assert_near(options.post.target_rate, 30, 0);
    assert_true(parse(&options, "--target-fps=30", "--screenshot=a.png"));
    assert_near(options.post.target_rate, 0, 0);
}

TEST(a_flag_replaces_only_its_own_part_of_the_stage) {
    rp_post stage = {.exposure = 2, .bloom_strength = 1, .sharp = {3, 9, false}, .blur_percent = 1};
    rp_view_options options;
    assert_true(parse(&options, "--sharp=follow:-1:2.5", "--bloom=0"));
    rp_post post = rp_post_wished(stage, &options.post.wishes);
    assert_near(rp_post_focus(&post, 10).sharp_from, 9, 0);
    assert_near(rp_post_focus(&post, 10).sharp_to, 12.5, 0);
    assert_near(post.bloom_strength, 0, 0);
    assert_near(post.exposure, 2, 0);
    assert_true(parse(&options, "--sharp=all", "--exposure=0.5"));
    post = rp_post_wished(stage, &options.post.wishes);
    assert_near(rp_post_focus(&post, 10).blur, 0, 0);
    assert_near(post.exposure, 0.5, 0);
}

TEST(a_bad_value_is_refused) {
    static const char *const words[] = {
        "--sharp=5",     "--sharp=5:2",    "--sharp=-1:2",    "--sharp=1:nan",
        "--sharp=1:2:3", "--tone=vivid",   "--exposure=0",    "--bloom=5",
        "--blur=nan",    "--target-fps=0", "--supersample=5", "--anti-aliasing=best"};
    for (size_t index = 0; index < sizeof words / sizeof words[0]; index++) {
        rp_view_options options;
        assert_false(parse(&options, words[index], "--frames=1"));
    }
}

TEST(the_leader_is_the_best_placed_player_with_a_living_body) {
    static rp_scene scene = {.player_count = 3,
                             .players = {{.id = 5}, {.id = 6}, {.id = 7}},
                             .actor_count = 3,
                             .actors = {{.id = 70,
                                         .player = 7,
                                         .is_own = true,
                                         .rotation = {0, 0, 0, 1},
                                         .position = {3, 0, 4}},
                                        {.id = 50, .player = 5, .is_dead = true},
                                        {.id = 60, .player = 6}}};
    rp_subject subjects[RP_SUBJECT_KINDS];
    rp_subjects_find(subjects, &scene);
    assert_int_equal(subjects[RP_SUBJECT_LEADER].actor, 60);
    rp_lens lens = rp_lens_at(rp_xyz(0, 0, -2), rp_xyz(0, 0, 1), rp_xyz(0, 1, 0), 1, 1);
    assert_near(rp_subject_depth(&subjects[RP_SUBJECT_PLAYER], &lens), 6, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_settles_at_a_size_that_holds_the_rate_and_wastes_little),
        cmocka_unit_test(it_grows_again_when_the_load_falls_though_the_display_hides_the_slack),
        cmocka_unit_test(
            it_does_not_chase_a_rate_beyond_the_display_and_reaches_one_between_its_steps),
        cmocka_unit_test(a_hitch_changes_nothing),
        cmocka_unit_test(it_tries_a_size_that_fails_ever_more_rarely),
        cmocka_unit_test(it_stops_at_two_fifths),
        cmocka_unit_test(a_screenshot_has_no_target_rate),
        cmocka_unit_test(a_flag_replaces_only_its_own_part_of_the_stage),
        cmocka_unit_test(a_bad_value_is_refused),
        cmocka_unit_test(the_leader_is_the_best_placed_player_with_a_living_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
