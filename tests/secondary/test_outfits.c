// Helpers, and what is said of mistakes in the file.
#include "anim/solver_math.h"
#include "secondary/mannequin.h"

#define HELPER(keys) "{'version': 1, 'helpers': [{" keys "}]}"
#define CHAIN(keys) "{'version': 1, 'physics': [{'type': 'chain', " keys "}]}"

static mannequin *open_with(const char *file) {
    return mannequin_open(&(mannequin_options){.file = file});
}

static void pose_with(mannequin *self, const char *bone, rp_quat turn) {
    mannequin_turn(self, bone, turn);
    mannequin_frame(self, 1.0F / 60);
}

static float roll_of(const mannequin *self, const char *bone) {
    rp_vec3 up = matrix_of(self, bone).y;
    return atan2f(up.z, up.y) / RP_RADIANS_PER_DEGREE;
}

TEST(a_twist_bone_takes_its_share_of_the_roll_and_none_of_the_bend) {
    mannequin *self = open_with(HELPER("'type': 'twist', 'bone': 'wrist', 'source': 'hand'"));
    for (int degrees = 0; degrees >= -260; degrees -= 5) {
        rp_quat roll = degrees_about(RP_LEFT, (float)degrees);
        pose_with(self, "hand", rp_quat_multiply(degrees_about(RP_UP, 60), roll));
        assert_near(roll_of(self, "wrist"), degrees / 2.0, 0.01);
        assert_near(degrees_between(matrix_of(self, "wrist").x, RP_LEFT), 0, 0.01);
    }
    mannequin_close(self);
}

TEST(a_twist_bone_never_flips_however_far_its_source_spins) {
    mannequin *self = open_with(HELPER("'type': 'twist', 'bone': 'wrist', 'source': 'hand'"));
    for (int degrees = 0; degrees <= 1080; degrees++) {
        rp_vec3 before = matrix_of(self, "wrist").y;
        rp_quat turn = degrees_about(RP_LEFT, (float)degrees);
        rp_quat same = {-turn.x, 0, 0, -turn.w};
        pose_with(self, "hand", degrees % 2 == 0 ? turn : same);
        assert_true(degrees_between(before, matrix_of(self, "wrist").y) < 3);
    }
    assert_near(roll_of(self, "wrist"), 0, 0.01);
    pose_with(self, "hand", (rp_quat){NAN, NAN, NAN, NAN});
    pose_with(self, "hand", degrees_about(RP_LEFT, 40));
    assert_near(roll_of(self, "wrist"), 20, 0.01);
    mannequin_close(self);
}

TEST(a_twist_bone_under_its_source_takes_the_roll_back) {
    mannequin *self =
        open_with(HELPER("'type': 'twist', 'bone': 'deltoid', 'source': 'arm', 'share': -0.75"));
    pose_with(self, "arm", degrees_about(RP_LEFT, 80));
    assert_near(roll_of(self, "deltoid"), 20, 0.01);
    mannequin_close(self);
}

TEST(a_bulge_follows_its_curves) {
    mannequin *self =
        open_with(HELPER("'type': 'bulge', 'bone': 'deltoid', 'source': 'forearm',"
                         "'scale': [[20, [1, 1, 1]], [60, [1, 1.2, 1]], [100, [1, 1.6, 2]]],"
                         "'shift': [[0, [0, 0, 0]], [100, [0, 0.05, 0]]]"));
    const struct {
        float degrees, height, depth, rise;
    } cases[] = {
        {10, 1, 1, 0.005F}, {-40, 1.1F, 1, 0.02F}, {80, 1.4F, 1.5F, 0.04F}, {150, 1.6F, 2, 0.05F}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_quat bend = degrees_about(RP_UP, cases[index].degrees);
        pose_with(self, "forearm", rp_quat_multiply(bend, degrees_about(RP_LEFT, 70)));
        rp_matrix bulge = matrix_of(self, "deltoid");
        assert_near(bulge.y.y, cases[index].height, 1e-4);
        assert_near(bulge.z.z, cases[index].depth, 1e-4);
        assert_near(bulge.origin.y, 1.5F + cases[index].rise, 1e-4);
    }
    mannequin_close(self);
}

TEST(a_bulge_with_an_axis_tells_one_way_from_the_other) {
    mannequin *self =
        open_with(HELPER("'type': 'bulge', 'bone': 'deltoid', 'source': 'forearm',"
                         "'axis': [0, 2, 0], 'shift': [[-90, [0, 0, 0.9]], [90, [0, 0, -0.9]]]"));
    pose_with(self, "forearm", degrees_about(RP_UP, -30));
    assert_near(place_of(self, "deltoid").z, 0.3, 1e-4);
    pose_with(self, "forearm", degrees_about(RP_FORWARD, 30));
    assert_near(place_of(self, "deltoid").z, 0, 1e-4);
    mannequin_close(self);
}

TEST(a_plate_makes_way_for_a_limb_that_comes_at_it) {
    mannequin *self = open_with(HELPER("'type': 'plate', 'bone': 'tasset', 'axis': [-1, 0, 0],"
                                       "'sources': ['thigh', 'pouch'], 'gap': 15, 'angle': 70"));
    const float cases[][2] = {{-40, 0}, {10, 0}, {45, 30}, {120, 70}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        pose_with(self, "thigh", degrees_about(RP_LEFT, -cases[index][0]));
        assert_near(roll_of(self, "tasset"), -cases[index][1], 0.01);
    }
    pose_with(self, "thigh", degrees_about(RP_FORWARD, 60));
    assert_near(roll_of(self, "tasset"), 0, 0.01);
    pose_with(self, "pouch", degrees_about(RP_LEFT, -35));
    assert_near(roll_of(self, "tasset"), -20, 0.01);
    mannequin_close(self);
}

TEST(a_bone_that_nothing_moves_rides_on_its_parent_until_it_is_turned) {
    mannequin *self = mannequin_open(
        &(mannequin_options){.file = "{'version': 1}", .rope_bones = 2, .rope_step = RP_LEFT});
    pose_with(self, "hips", degrees_about(RP_UP, 90));
    assert_near(rp_vec3_distance(rope_place(self, 2), (rp_vec3){0, 3, -2}), 0, 1e-5);
    rp_wearer_turn(self->wearer, rp_outfit_find_bone(self->outfit, "rope1"),
                   degrees_about(RP_FORWARD, 90));
    mannequin_frame(self, 0);
    assert_near(rp_vec3_distance(rope_place(self, 2), (rp_vec3){0, 4, -1}), 0, 1e-5);
    mannequin_close(self);
}

TEST(an_entry_counts_only_while_one_of_its_nodes_is_shown) {
    const char *file = CHAIN("'nodes': ['hook', 'tasset'], 'bones': ['wrist'], 'tip': 0.1");
    const char *const *const wardrobes[] = {RP_WORDS("deltoid"), RP_WORDS("deltoid", "tasset"),
                                            NULL};
    for (size_t index = 0; index < RP_COUNT_OF(wardrobes); index++) {
        mannequin *self =
            mannequin_open(&(mannequin_options){.file = file, .nodes = wardrobes[index]});
        mannequin_wait(self, 5);
        assert_near(matrix_of(self, "wrist").x.y, index == 0 ? 0 : -1, 0.01);
        mannequin_close(self);
    }
}

static const char *const mistakes[][2] = {
    {"[]", "1:1: "},
    {"{}", "version"},
    {"{'version': 2}", "1:13: this file has version 2"},
    {"{'version': 1,\n'physic': []}", "2:1: "},
    {"{'version': 1, 'helpers': [\n7]}", "2:1: "},
    {HELPER("'type':\n'twirl'"), "2:1: "},
    {HELPER("'type': 'twist', 'source': 'hand', 'bone':\n'wirst'"),
     "2:1: unknown bone \"wirst\"; did you mean \"wrist\"?"},
    {HELPER("'type': 'twist', 'source': 'hand', 'bone':\n'forearm'"),
     "2:1: \"forearm\" cannot move for show"},
    {HELPER("'type': 'twist', 'bone': 'wrist', 'source':\n'hook'"),
     "2:1: \"hook\" cannot drive a helper"},
    {HELPER("'type': 'bulge', 'bone': 'wrist', 'source': 'hand'"), "1:28: a bulge needs a curve"},
    {HELPER("'type': 'bulge', 'bone': 'wrist', 'source': 'hand', 'scale': [\n5]"),
     "2:1: a curve's key must be"},
    {HELPER("'type': 'bulge', 'bone': 'wrist', 'source': 'hand',"
            "'scale': [[9, [1, 1, 1]],\n[9, [2, 2, 2]]]"),
     "2:2: a curve's angles must rise"},
    {HELPER("'type': 'plate', 'bone': 'tasset', 'sources': ['thigh'], 'axis':\n[0, 0, 0]"),
     "2:1: an axis cannot be"},
    {HELPER("'type': 'plate', 'bone': 'tasset', 'axis': [1, 0, 0], 'sources':\n[]"),
     "2:1: \"sources\" is empty"},
    {CHAIN("'bones':\n[]"), "2:1: \"bones\" is empty"},
    {CHAIN("'bones': [\n'thigh']"), "2:1: \"thigh\" cannot move for show"},
    {CHAIN("'bones': [\n'wrist']"), "2:1: \"wrist\" has no child"},
    {CHAIN("'bones': [\n'hook']"), "2:1: the bone \"hook\" is shorter than 1 mm"},
    {CHAIN("'bones': [\n'rope0']"), "2:1: too many points in one chain: the limit is 33"},
    {CHAIN("'bones': ['coat0_1',\n'coat0_0']"),
     "2:1: this chain overlaps the one from \"coat0_1\""},
    {CHAIN("'bones': ['pouch'], 'cone':\n[1, 2, 3]"), "2:1: \"cone\" must be a number, or"},
    {CHAIN("'bones': ['pouch'], 'stiffness':\n-1"), "2:1: "},
    {CHAIN("'bones': ['pouch'], 'colliders': [\n'leg']"), "2:1: unknown collider \"leg\""},
    {CHAIN("'bones': ['pouch'], 'nodes': [\n'cape']"), "2:1: unknown node \"cape\""},
    {"{'version': 1, 'physics': [{'type': 'sheet', 'closed': true, 'bones':\n['coat0_0', "
     "'coat1_0']}]}",
     "2:1: a sheet needs two chains, and a closed one three"},
    {"{'version': 1, 'colliders': {'leg':\n{'bone': 'thigh'}},"
     "'physics': [{'type': 'chain', 'bones': ['pouch'], 'colliders': ['leg']}]}",
     "2:1: "},
    {"{'version': 1, 'colliders': {'unused': {'radius': 1, 'bone':\n'tihgh'}}}",
     "2:1: unknown bone \"tihgh\""},
};

TEST(a_mistake_is_told_with_its_place_and_its_entry_is_left_out) {
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        mannequin *self = mannequin_open(&(mannequin_options){.file = mistakes[index][0],
                                                              .rope_bones = 33,
                                                              .rope_step = RP_LEFT,
                                                              .has_mistakes = true});
        assert_true(self->report.error_count > 0);
        const char *text = rp_report_describe(&self->report, self->report.findings.items);
        assert_contains(text, "art/coat.json:");
        assert_contains(text, mistakes[index][1]);
        assert_int_equal(self->outfit->strand_count + self->outfit->helper_count, 0);
        mannequin_close(self);
    }
}

TEST(the_entries_after_a_mistake_still_work) {
    const char *file =
        "{'version': 1, 'physics': [{'type': 'chain', 'bones': ['pouch', 'nothing']},"
        "{'type': 'chain', 'bones': ['wrist'], 'tip': 0.1}]}";
    mannequin *self = mannequin_open(&(mannequin_options){.file = file, .has_mistakes = true});
    mannequin_turn(self, "pouch", degrees_about(RP_LEFT, 90));
    mannequin_wait(self, 5);
    assert_near(matrix_of(self, "wrist").x.y, -1, 0.01);
    assert_near(place_of(self, "pouch_end").y, 1, 1e-4);
    mannequin_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_twist_bone_takes_its_share_of_the_roll_and_none_of_the_bend),
        cmocka_unit_test(a_twist_bone_never_flips_however_far_its_source_spins),
        cmocka_unit_test(a_twist_bone_under_its_source_takes_the_roll_back),
        cmocka_unit_test(a_bulge_follows_its_curves),
        cmocka_unit_test(a_bulge_with_an_axis_tells_one_way_from_the_other),
        cmocka_unit_test(a_plate_makes_way_for_a_limb_that_comes_at_it),
        cmocka_unit_test(a_bone_that_nothing_moves_rides_on_its_parent_until_it_is_turned),
        cmocka_unit_test(an_entry_counts_only_while_one_of_its_nodes_is_shown),
        cmocka_unit_test(a_mistake_is_told_with_its_place_and_its_entry_is_left_out),
        cmocka_unit_test(the_entries_after_a_mistake_still_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
