// Mistakes in a control rig. Its nodes start on line 2.
#include "control/dummy.h"

static void check_error(dummy *actor, const char *part) {
    assert_int_not_equal(actor->report.error_count, 0);
    assert_contains(rp_report_describe(&actor->report, &actor->report.findings.items[0]), part);
    assert_int_equal(actor->report.error_count, 1);
    dummy_frame(actor, 0.01F);
    dummy_destroy(actor);
}

TEST(each_mistake_gives_one_error_and_a_rig_that_runs) {
    static const char *const cases[][2] = {
        {"3", "2:1: an entry must be an object"},
        {"{}", "2:1: the key \"type\" is missing"},
        {"{'type':'look'}", "2:9: \"type\" must be \"aim\", "},
        {"{'type':'lean','angel':1}", "2:16: unknown key \"angel\" in a lean node; did you mean"},
        {"{'type':'lean','weight':2}", "\"weight\" must be a number from 0 to 1"},
        {"{'type':'lean','tag':'T'}", "2:22: unknown tag \"T\""},
        {"{'type':'lean'},{'type':'stance'}", "2:17: \"stance\" shapes the pose that is hit"},
        {"{'type':'aim'}", "the key \"bones\" is missing"},
        {"{'type':'look_at','bones':{}}", "\"bones\" is empty"},
        {"{'type':'look_at','bones':{'hed':1}}", "2:28: unknown bone \"hed\""},
        {"{'type':'aim','bones':{'head':1,'HEAD':1}}", "\"head\" is named twice"},
        {"{'type':'aim','bones':{'head':1},'yaw':30}", "\"yaw\" must be [least, most]"},
        {"{'type':'aim','bones':{'head':1},'yaw':[10,30]}", "from -180 to 0"},
        {"{'type':'stance','hips':'head','feet':['left_foot']}",
         "\"head\" is not an ancestor of \"left_thigh\""},
        {"{'type':'balance','hips':'hip'}", "unknown bone \"hip\""},
        {"{'type':'balance','feet':[]}", "\"feet\" is empty"},
        {"{'type':'foot_ik','feet':['hips']}", "\"hips\" cannot end a limb"},
        {"{'type':'foot_lock','feet':[['a','b']]}", "a list of its three bones"},
        {"{'type':'foot_lock','feet':[1,2,3,4,5,6,7,8,9]}", "9, where the limit is 8"},
        {"{'type':'two_bone'}", "the key \"limb\" is missing"},
        {"{'type':'two_bone','limb':['head','neck','chest']}", "\"head\" is not an ancestor"},
        {"{'type':'two_bone','limb':'left_foot','target':'left_toe'}", "moves with the bones"},
        {"{'type':'two_bone','limb':'head','bend':[0,0,0]}", "\"bend\" must not be all zeros"},
        {"{'type':'two_bone','limb':'head','rotation':[0,0,0]}", "must be [x, y, z, w]"},
        {"{'type':'two_bone','limb':'head','rotation':[0,0,0,0]}", "must not be all zeros"},
        {"{'type':'point','bones':{'head':1}}", "the key \"tip\" is missing"},
        {"{'type':'point','bones':{'head':1},'tip':'head','axis':[0,0,0]}",
         "must not be all zeros"},
        {"{'type':'fabrik','from':'head','to':'head'}", "\"head\" is not an ancestor of \"head\""},
        {"{'type':'spline','from':'tail0'}", "the key \"to\" is missing"},
        {"{'type':'prop','from':7,'to':'head'}", "\"from\" must be a string"},
        {"{'type':'reaction','bones':{'head':1},'pins':'head'}", "\"pins\" must be a list"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        check_error(dummy_try((dummy_build){0}, cases[index][0]), cases[index][1]);
    }
}

TEST(a_default_needs_its_role) {
    dummy *actor = dummy_create((dummy_build){0}, "");
    rp_names roles = actor->rig.role_names;
    actor->rig.role_names = (rp_names){0};
    dummy_set_clip(actor, "{'type':'stance','feet':['left_foot']}");
    actor->rig.role_names = roles;
    check_error(actor, "the rig has no role \"hips\"");
}

#define EIGHT_TAGS                                                                       \
    "{'type':'lean','tag':'T9','unless':'T1'},{'type':'lean','tag':'T2','unless':'T3'}," \
    "{'type':'lean','tag':'T4','unless':'T5'},{'type':'lean','tag':'T6','unless':'T7'},"

TEST(tags_are_numbered_once_each_up_to_the_limit) {
    dummy *actor = dummy_create((dummy_build){0}, EIGHT_TAGS "{'type':'lean','tag':'T1'}");
    assert_int_equal(actor->compiler.switch_count, 8);
    assert_int_equal(actor->compiler.switch_tags[0], 9);
    dummy_destroy(actor);
    check_error(dummy_try((dummy_build){0}, EIGHT_TAGS "{'type':'lean','tag':'T0'}"),
                "too many tags");
}

TEST(a_reload_cannot_add_a_tag) {
    dummy *actor = dummy_create((dummy_build){0}, "{'type':'stance','tag':'T1'}");
    actor->compiler.is_closed = true;
    dummy_set_clip(actor, "{'type':'stance','unless':'T1'},{'type':'stance','tag':'T2'}");
    check_error(actor, "does not depend on the tag \"T2\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_gives_one_error_and_a_rig_that_runs),
        cmocka_unit_test(a_default_needs_its_role),
        cmocka_unit_test(tags_are_numbered_once_each_up_to_the_limit),
        cmocka_unit_test(a_reload_cannot_add_a_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
