// The sample's art loads against the sample's rules without a problem. Its looks and its cues are
// in test_characters.c and test_cues.c.
#include "app/art_folder.h"
#include "app/directing.h"
#include "base/memory.h"
#include "hud/style.h"
#include "scene/props.h"
#include "scene/seating.h"
#include "stage/stage.h"
#include "viewer/watcher.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define ARENA SOURCE_FOLDER "/server/games/arena"

static rp_art *open_art(void) {
    rp_art *art = rp_art_create(NULL);
    rp_art_folder_read(art, ARENA, "art");
    return art;
}

static void close_art(rp_art *art) {
    const char *problem = rp_art_next_problem(art);
    if (problem != NULL) {
        fail_msg("%s", problem);
    }
    rp_art_destroy(art);
}

TEST_IN_LAB(its_cameras_and_its_hud_name_only_what_the_game_has) {
    lab_serve(lab, WORDS(ARENA));
    rp_client *client = watcher_join(lab);
    rp_art *art = open_art();
    assert_non_null(rp_art_json(art, "art/cameras.json"));
    assert_non_null(rp_art_json(art, "art/hud.json"));
    rp_hud_style style = {0};
    rp_hud_style_read(&style, art, client);
    rp_directing directing = {0};
    rp_directing_load(&directing, client, art);
    rp_directing_release(&directing);
    close_art(art);
    rp_client_destroy(client);
}

static void set_stage(rp_art *art, const char *name) {
    struct {
        rp_view_stage stage;
        rp_props props;
        rp_seating seating;
    } *set = rp_allocate(1, sizeof *set);
    assert_true(rp_view_stage_exists(art, name));
    rp_view_stage_read(&set->stage, art, name);
    rp_props_read(&set->props, art, set->stage.props);
    rp_seating_plan(&set->seating, &set->stage.crowd, art);
    rp_props_release(&set->props);
    free(set);
}

TEST(every_stage_is_read_with_its_props_and_its_seats) {
    glob_t found;
    assert_int_equal(glob(ARENA "/art/stages/*.json", 0, NULL, &found), 0);
    rp_art *art = open_art();
    for (size_t index = 0; index < found.gl_pathc; index++) {
        char *name = strrchr(found.gl_pathv[index], '/') + 1;
        *strrchr(name, '.') = '\0';
        set_stage(art, name);
    }
    close_art(art);
    globfree(&found);
}

TEST(a_stage_has_its_wind_and_no_gale_beyond_the_limit) {
    static const char breeze[] = "{\"wind\": {\"velocity\": [3, 0, -1], \"gusts\": 0.25}}";
    static const char gale[] = "{\"wind\": {\"velocity\": [80, 0, 80]}}";
    rp_view_stage *stage = rp_allocate(1, sizeof *stage);
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "art/stages/breeze.json", breeze, strlen(breeze));
    rp_art_add(art, "art/stages/gale.json", gale, strlen(gale));
    rp_view_stage_read(stage, art, "breeze");
    assert_true(stage->wind.velocity.x == 3 && stage->wind.gusts == 0.25F);
    rp_view_stage_read(stage, art, "gale");
    assert_true(stage->wind.velocity.x == 0);
    assert_contains(rp_art_next_problem(art), "gale.json:1:23: a wind may blow at up to 100");
    close_art(art);
    free(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(its_cameras_and_its_hud_name_only_what_the_game_has),
        cmocka_unit_test(every_stage_is_read_with_its_props_and_its_seats),
        cmocka_unit_test(a_stage_has_its_wind_and_no_gale_beyond_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
