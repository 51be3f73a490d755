// What the loader says of mistakes in rigs, clips and the steps that play them.
#include "game/load.h"
#include "link/puppet.h"

typedef struct {
    const char *rig;
    const char *clip;
    const char *step;
    const char *error;
} mistake;

static const char *or_else(const char *text, const char *fallback) {
    return text != NULL ? text : fallback;
}

static void assert_reported(const mistake *wrong) {
    rp_files files = {0};
    rp_report report = {0};
    char *json = rp_arena_format(
        &report.arena,
        "{'define': {'tags': ['T'], 'rigs': {'base': {'abstract': true, 'model': "
        "'models/puppet.gltf',"
        "'roles': {'root': 'Root'}, 'packs': [{'idle': 'still'}]}, 'puppet': {'extends': 'base', "
        "%s}},"
        "'clips': {'still': {}, 'lunge': {%s}}, 'abilities': {'act': {'steps': [%s]}}}}",
        or_else(wrong->rig, "'yaw': 0"), or_else(wrong->clip, ""), or_else(wrong->step, ""));
    rp_files_add(&files, RP_SCENARIO_FILE, NULL, with_double_quotes(json), strlen(json));
    add_puppet_model(&files);
    assert_null(rp_game_load(&files, &report));
    assert_contains(rp_report_describe(&report, report.findings.items), wrong->error);
    if (report.error_count > 1) {
        fail_msg("%s, and %s", wrong->error, report.findings.items[1].message);
    }
    rp_report_release(&report);
    rp_files_release(&files);
}

TEST(each_mistake_gives_one_error_that_names_it) {
    static const mistake mistakes[] = {
        {.rig = "'model': 'models/gone.glb'", .error = "gone.glb"},
        {.rig = "'model': '../puppet.gltf'", .error = "../puppet.gltf"},
        {.rig = "'roles': {'hips': 'Hip'}",
         .error = "unknown bone \"Hip\"; did you mean \"Hips\"?"},
        {.rig = "'packs': [{'idle': 'stil'}]",
         .error = "unknown clip \"stil\"; did you mean \"still\"?"},
        {.rig = "'packs': []", .error = "from 1 to 16 packs"},
        {.rig = "'packs': [7]", .error = "object"},
        {.rig = "'packs': [{'idle': 'still', 'tag': 'T'}]", .error = "every pack but the last"},
        {.rig = "'packs': [{'idle': 'still', 'move': ['lunge']}]",
         .error = "it must have \"loop\": true"},
        {.rig = "'packs': [{'idle': 'still', 'turn_left': 'lunge'}]", .error = "\"root\" turns"},
        {.rig = "'states': {'roll': {'from': ['moove']}}", .error = "unknown state \"moove\""},
        {.rig = "'states': {'roll': {'layer': 'arms'}}", .error = "unknown layer \"arms\""},
        {.rig = "'layers': {'a': {}, 'b': {}, 'c': {}, 'd': {}}", .error = "at most 3 others"},
        {.rig = "'control': 'none'", .error = "unknown control rig \"none\""},
        {.clip = "'animation': 'lung'",
         .error = "unknown animation \"lung\"; did you mean \"lunge\"?"},
        {.clip = "'animation': 99", .error = "99"},
        {.clip = "'notifies': [{'at': 1.2, 'tag': 'T'}]",
         .error = "1.2 is past the end of the clip \"lunge\", which lasts 1 s"},
        {.clip = "'windows': [{'from': 0.5, 'to': 0.2, 'tag': 'T'}]", .error = "must be before"},
        {.clip = "'windows': [{'warp': 'target'}]", .error = "needs \"root_motion\""},
        {.clip = "'sections': {'in': {'next': 'on'}}", .error = "unknown section \"on\""},
        {.clip = "'state': 'idle'", .error = "\"idle\" cannot be played"},
        {.clip = "'match': ['left_foot']", .error = "unknown bone \"left_foot\""},
        {.step = "{'play': {'clip': 'lung'}}", .error = "unknown clip \"lung\""},
        {.step = "{'play': {'clip': 'lunge', 'section': 'in'}}", .error = "unknown section \"in\""},
        {.step = "{'play': {'clip': 'lunge', 'warp': {'to': 'ledge'}}}", .error = "has no window"},
        {.step = "{'on_event': 'T', 'do': [{'wait_clip': true}]}", .error = "must not wait"},
        {.step = "{'wait_until': 'ledge.hight > 1'}", .error = "did you mean \"ledge.height\"?"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        assert_reported(&mistakes[index]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_gives_one_error_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
