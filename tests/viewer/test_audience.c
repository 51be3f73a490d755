// How the sample arena's crowd and doves take the SDK's events, on a real client.
#include "app/art_folder.h"
#include "scene/audience.h"
#include "scene/baking.h"
#include "scene/palette.h"
#include "scene/seating.h"
#include "viewer/watcher.h"

#include <string.h>

#define ARENA SOURCE_FOLDER "/server/games/arena"

typedef struct {
    rp_art *art;
    rp_scene scene;
    rp_view_stage stage;
    rp_audience audience;
    rp_seating seating;
} venue;

static venue *open_venue(test_lab *lab, const char *stage) {
    venue *made = RP_ARENA_NEW(&lab->arena, venue, 1);
    made->art = rp_art_create(NULL);
    rp_art_folder_read(made->art, ARENA, "art");
    if (stage != NULL) {
        assert_int_equal(rp_art_add(made->art, "art/stages/arena.json", stage, strlen(stage)),
                         RP_OK);
    }
    rp_view_stage_read(&made->stage, made->art, "arena");
    rp_audience_advance(&made->audience, &made->stage, 0);
    return made;
}

static void join(venue *at, test_lab *lab) {
    lab_serve(lab, WORDS(ARENA));
    rp_scene_read(&at->scene, watcher_join(lab), 1);
}

static void close_venue(venue *at) {
    assert_null(rp_art_next_problem(at->art));
    rp_client_destroy(at->scene.client);
    rp_art_destroy(at->art);
}

static void hear(venue *at, rp_event event) {
    rp_audience_hear(&at->audience, &at->scene, &event);
    rp_audience_advance(&at->audience, &at->stage, 0);
}

TEST_IN_LAB(the_arena_seats_fifty_thousand_and_its_models_bake) {
    venue *at = open_venue(lab, NULL);
    rp_seating_plan(&at->seating, &at->stage.crowd, at->art);
    assert_int_equal(at->seating.spectators, 50000);
    rp_troupe troupes[] = {at->stage.crowd.troupe, at->stage.crowd.troupe,
                           at->stage.flocks.list[0].troupe};
    troupes[1].model = at->stage.crowd.far_model;
    for (size_t index = 0; index < 3; index++) {
        rp_baked baked;
        assert_true(rp_bake(&baked, at->art, &troupes[index]));
        rp_baked_release(&baked);
    }
    close_venue(at);
}

TEST_IN_LAB(kills_excite_the_crowd_and_the_end_releases_the_doves) {
    venue *at = open_venue(lab, NULL);
    const rp_crowd *crowd = &at->stage.crowd;
    join(at, lab);
    const rp_actor_info *body = rp_scene_own_body(&at->scene);
    rp_player_info *player = &at->scene.players[0];
    rp_colour side = rp_palette_side(at->scene.client, 0, player->id);
    assert_near(at->audience.excitement, crowd->calm, 1e-6);

    player->score = at->scene.match.score_limit / 5;
    hear(at, (rp_event){.kind = RP_EVENT_KILL,
                        .kill = {.victim = body->id, .killer_player = player->id}});
    float tension = crowd->calm + (crowd->climax - crowd->calm) / 5;
    float thrill = crowd->reactions[0].excitement;
    assert_near(at->audience.excitement, tension + thrill, 1e-5);
    assert_memory_equal(&at->audience.ripples[0].origin, &body->position, sizeof(vec3s));
    assert_memory_equal(&at->audience.ripples[0].side, &side, sizeof side);

    rp_audience slow = at->audience;
    rp_audience_advance(&slow, &at->stage, crowd->fade_seconds);
    for (int frame = 0; frame < 240; frame++) {
        rp_audience_advance(&at->audience, &at->stage, crowd->fade_seconds / 240);
    }
    assert_near(slow.excitement, tension + thrill / 2, 1e-4);
    assert_near(at->audience.excitement, slow.excitement, 1e-4);

    at->scene.match.phase = RP_MATCH_ENDED;
    at->scene.match.winner = player->id;
    hear(at, (rp_event){.kind = RP_EVENT_MATCH});
    assert_near(at->audience.excitement, 1, 1e-6);
    assert_memory_equal(&at->audience.ripples[at->audience.ripple_count - 1].side, &side,
                        sizeof side);
    assert_int_equal(at->audience.flight_count, 1);

    rp_view_stage_read(&at->stage, at->art, "outpost");
    rp_audience_advance(&at->audience, &at->stage, 0);
    assert_int_equal(at->audience.ripple_count + at->audience.flight_count, 0);
    assert_near(at->audience.excitement, 0, 0);
    close_venue(at);
}

#define FLOCK(name, release) \
    "\"" name "\": {\"model\": \"\", \"clip\": \"\", \"release\": {" release "}},"

TEST_IN_LAB(each_occasion_sets_off_its_own_trigger_once_in_a_flood) {
    venue *at =
        open_venue(lab, "{\"flocks\": {" FLOCK("a", "\"on\": \"cue\", \"cue\": \"Cue\"")
                            FLOCK("b", "\"on\": \"parry\"") FLOCK("c", "\"on\": \"collapse\"")
                                FLOCK("d", "\"on\": \"match_start\"")
                                    FLOCK("e", "\"on\": \"cue\", \"cue\": \"State\"") "}}");
    join(at, lab);
    rp_id tag = rp_client_find(at->scene.client, RP_KIND_TAG, "Cue.Parry");
    at->scene.match.phase = RP_MATCH_PLAYING;
    const rp_event events[] = {
        {.kind = RP_EVENT_CUE, .cue = {.phase = RP_CUE_EXECUTED, .tag = tag}},
        {.kind = RP_EVENT_HIT, .hit = {.outcome = RP_HIT_PARRIED}},
        {.kind = RP_EVENT_RUIN, .ruin = {.kind = RP_RUIN_LOOSED}},
        {.kind = RP_EVENT_MATCH}};
    hear(at, (rp_event){.kind = RP_EVENT_HIT, .hit = {.outcome = RP_HIT_HURT}});
    hear(at, (rp_event){.kind = RP_EVENT_CUE, .cue = {.phase = RP_CUE_REMOVED, .tag = tag}});
    assert_int_equal(at->audience.flight_count, 0);
    for (size_t index = 0; index < 4; index++) {
        hear(at, events[index]);
        hear(at, events[index]);
        assert_int_equal(at->audience.flight_count, index + 1);
        assert_int_equal(at->audience.flights[index].flock, index);
    }
    close_venue(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(the_arena_seats_fifty_thousand_and_its_models_bake),
        LAB_TEST(kills_excite_the_crowd_and_the_end_releases_the_doves),
        LAB_TEST(each_occasion_sets_off_its_own_trigger_once_in_a_flood)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
