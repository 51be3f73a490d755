// What a client shows while its control moves, frame by frame.
#include "possession/haunt.h"
#include "sim/possession/pilots.h"
#include "src/client.h"

#include <stdio.h>

typedef struct {
    float anchor; // the longest step of each between two frames, in metres
    float first;
    float second;
} steps;

static rp_vec3 anchor_of(const guest *player) {
    rp_vector anchor;
    assert_int_equal(rp_client_camera_anchor(player->client, &anchor), RP_OK);
    return rp_vec3_of(anchor);
}

static rp_vec3 place_of(const guest *player, rp_actor_id actor) {
    return rp_vec3_of(shown_actor(player, actor).position);
}

// Both bodies must be in view all the time, and each once.
static steps watch(table *self, const guest *player, rp_actor_id first, rp_actor_id second) {
    steps longest = {0};
    for (uint32_t frame = 0; frame < self->rate; frame++) {
        rp_vec3 before[] = {anchor_of(player), place_of(player, first), place_of(player, second)};
        table_tick(self);
        longest.anchor = rp_max(longest.anchor, rp_vec3_distance(before[0], anchor_of(player)));
        longest.first = rp_max(longest.first, rp_vec3_distance(before[1], place_of(player, first)));
        longest.second =
            rp_max(longest.second, rp_vec3_distance(before[2], place_of(player, second)));
        assert_actors_are_paired(player);
    }
    printf("longest steps: anchor %.3f m, bodies %.3f m and %.3f m\n", (double)longest.anchor,
           (double)longest.first, (double)longest.second);
    return longest;
}

// A jump is spread over 0.4 s, at no more than 1.5 times the mean speed.
static float longest_step(float speed, float jump) {
    return (speed + 1.5F * jump / 0.4F) / 60;
}

// Prediction is at most this far ahead of the newest snapshot on these links, and others that far
// behind it.
static const float lead_seconds = 0.45F;

static void run_from_body_to_body(rp_impairment link) {
    table *self =
        haunt_open(&(haunt_options){.population = "{'pawn': 'civilian', 'at': [2, 0, 5]}"});
    guest *ana = haunt_join(self, link);
    rp_actor_id hero = rp_client_body(ana->client);
    rp_actor_id clerk = find_body(self, "civilian")->id;
    steer(ana, 1, 0);
    table_wait(self, 1);
    tap(ana, "haunt");
    steps longest = watch(self, ana, hero, clerk);
    assert_true(is_in(self, ana, "civilian"));
    assert_true(longest.first <= longest_step(5, 5 * lead_seconds));
    assert_true(longest.second <= longest_step(3, 3 * lead_seconds));
    assert_true(longest.anchor <= longest_step(3, 3 + 8 * lead_seconds));
    rp_vec3 eye = rp_vec3_of(shown_actor(ana, clerk).aim_origin);
    assert_near(rp_vec3_distance(anchor_of(ana), eye), 0, 1e-6);
    table_close(self);
}

TEST(nothing_jumps_between_bodies_on_the_run) {
    run_from_body_to_body(steady_link(0.2));
    run_from_body_to_body(bad_link(3));
}

TEST(nothing_jumps_into_a_spirit) {
    table *self = haunt_open(&(haunt_options){0});
    guest *ana = haunt_join(self, steady_link(0.2));
    rp_actor_id hero = rp_client_body(ana->client);
    assert_true(last_event(ana, RP_EVENT_ACTOR_ENTERED)->actor.is_new_life);
    steer(ana, 1, 1);
    table_wait(self, 1);
    tap(ana, "depart");
    steps longest = watch(self, ana, hero, hero);
    assert_true(is_in(self, ana, "wisp"));
    assert_true(last_event(ana, RP_EVENT_ACTOR_ENTERED)->actor.is_own);
    assert_false(last_event(ana, RP_EVENT_ACTOR_ENTERED)->actor.is_new_life);
    assert_true(longest.anchor <= longest_step(6, lead_seconds));
    assert_true(longest.first <= longest_step(5, 5 * lead_seconds));
    assert_near(shown_actor(ana, rp_client_body(ana->client)).yaw, 1, 0.001);
    assert_int_equal(count_cues(ana, "Cue.Depart", RP_CUE_EXECUTED), 1);
    assert_int_equal(stats_of(ana).corrections, 0);
    table_close(self);
}

static void assert_seated(const guest *player, rp_actor_id rider, rp_actor_id car) {
    assert_int_equal(control_of(player, car).rider, rider);
    assert_int_equal(control_of(player, rider).vehicle, car);
    assert_true(shown_actor(player, rider).is_stowed);
    rp_vec3 seat = rp_vec3_add(place_of(player, car), (rp_vec3){0, 0.5F, -0.25F});
    assert_near(rp_vec3_distance(place_of(player, rider), seat), 0, 0.001);
}

TEST(a_rider_keeps_its_seat_for_all_and_gets_out_without_a_jump) {
    table *self = haunt_open(&(haunt_options){.population = "{'pawn': 'car', 'at': [2.5, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.2));
    rp_actor_id hero = rp_client_body(ana->client);
    rp_actor_id car = find_body(self, "car")->id;
    tap(ana, "ride");
    steps longest = watch(self, ana, hero, car);
    assert_true(longest.first <= longest_step(0, 2.6F) && longest.anchor <= longest_step(0, 2.6F));
    guest *bob = haunt_join(self, steady_link(0.1));
    steer(ana, 1, 0);
    for (int frame = 0; frame < 60; frame++) {
        table_tick(self);
        assert_seated(ana, hero, car);
        assert_seated(bob, hero, car);
    }
    tap(ana, "ride");
    longest = watch(self, ana, hero, car);
    assert_true(is_in(self, ana, "hero"));
    assert_true(longest.first <= longest_step(10, 2 + 5 * lead_seconds));
    assert_true(longest.second <= longest_step(10, 10 * lead_seconds));
    assert_int_equal(control_of(bob, car).rider, 0);
    assert_int_equal(stats_of(ana).corrections, 0);
    table_close(self);
}

TEST(private_state_stays_with_whoever_is_in_the_body) {
    table *self =
        haunt_open(&(haunt_options){.population = "{'pawn': 'civilian', 'at': [2, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.2));
    rp_actor_id hero = rp_client_body(ana->client);
    rp_id stamina = id_of(ana, RP_KIND_ATTRIBUTE, "Stamina");
    rp_attribute_info info;
    tap_and_wait(self, ana, "haunt");
    rp_actor_id clerk = rp_client_body(ana->client);
    rp_control_event moved = last_event(ana, RP_EVENT_CONTROL)->control;
    assert_true(moved.kind == RP_CONTROL_MOVED && moved.is_own);
    assert_true(moved.actor == clerk && moved.other == hero);
    assert_near(shown_attribute(ana, clerk, "Stamina"), 20, 0);
    assert_int_equal(rp_client_attribute(ana->client, hero, stamina, &info), RP_ERROR_HIDDEN);

    // Not merely hidden: its Essence of 30 is not among what came over the wire.
    uint32_t essence = rp_id_place(id_of(ana, RP_KIND_ATTRIBUTE, "Essence"));
    assert_null(rp_facts_find(rp_shown_facts(rp_inner_client_of(ana->client)->play, hero),
                              RP_FACT_ATTRIBUTE, essence));

    server_place(self, find_body(self, "hero"), (rp_vec3){4, 0, 0});
    guest *bob = haunt_join(self, steady_link(0.05));
    request(ana, "depart", 0);
    table_wait(self, 1);
    moved = last_event(bob, RP_EVENT_CONTROL)->control;
    assert_true(moved.kind == RP_CONTROL_MOVED && !moved.is_own && moved.other == clerk);
    assert_int_equal(shown_actor(bob, moved.actor).player, rp_client_player(ana->client));
    assert_int_equal(shown_actor(bob, clerk).player, 0);
    assert_int_equal(count_control_events(ana, RP_CONTROL_MOVED), 2);
    assert_int_equal(count_control_events(bob, RP_CONTROL_MOVED), 1);
    table_close(self);
}

static void add_rigged_hosts(rp_files *files) {
    static const char pawn[] =
        "{\"extends\": \"knight\", \"possession\": {}, \"+abilities\": [\"haunt\"]}";
    rp_files_add(files, "pawns/host.json", NULL, pawn, strlen(pawn));
}

enum { MOST_BONES = 128 };

// How far any bone has moved in actor space since `pose`, which it replaces.
static float step_of_bones(const guest *player, rp_actor_id actor, rp_matrix4 *pose) {
    rp_matrix4 next[MOST_BONES];
    size_t count = rp_client_model_pose(player->client, actor, next, MOST_BONES);
    assert_in_range(count, 1, MOST_BONES);
    float longest = 0;
    for (size_t bone = 0; bone < count; bone++) {
        const float *from = &pose[bone].values[12];
        const float *to = &next[bone].values[12];
        longest = rp_max(
            longest, rp_vec3_length((rp_vec3){to[0] - from[0], to[1] - from[1], to[2] - from[2]}));
        pose[bone] = next[bone];
    }
    return longest;
}

static void watch_bones(table *self, const guest *player, const rp_actor_id *bodies,
                        rp_matrix4 (*poses)[MOST_BONES], float *longest) {
    longest[0] = longest[1] = 0;
    for (uint32_t frame = 0; frame < self->rate; frame++) {
        table_tick(self);
        rp_client_pose(player->client,
                       &(rp_posing_options){.size = sizeof(rp_posing_options),
                                            .camera = shown_actor(player, bodies[0]).position},
                       NULL);
        for (int index = 0; index < 2; index++) {
            longest[index] =
                rp_max(longest[index], step_of_bones(player, bodies[index], poses[index]));
        }
    }
}

TEST(no_bone_of_either_runner_jumps) {
    table *self = table_open(&(table_options){.scripted_actors = 2, .add_files = add_rigged_hosts});
    guest *ana = haunt_join(self, steady_link(0.2));
    uint16_t pawn = (uint16_t)rp_names_find(&self->game->pawn_names, "host");
    rp_actor *actors[2];
    rp_actor_id bodies[2];
    for (int index = 0; index < 2; index++) {
        actors[index] = rp_world_spawn(
            self->world, &(rp_arrangement){.pawn = pawn, .position.x = 2 * (float)index});
        bodies[index] = actors[index]->id;
        rp_pawn_equip(&self->world->stage, actors[index], &self->game->pawns[pawn]);
    }
    rp_session_possess(self->session, rp_client_player(ana->client), bodies[0]);
    rp_pilot_move_in(self->world, actors[0], NULL);
    table_wait(self, 1);
    steer(ana, 1, 0);
    table_wait(self, 0.15);
    rp_body_of(actors[1]->state)->steering.forward = RP_FULL_TILT;
    rp_matrix4 poses[2][MOST_BONES] = {0};
    float running[2];
    float changing[2];
    watch_bones(self, ana, bodies, poses, running);
    watch_bones(self, ana, bodies, poses, running);
    tap(ana, "haunt");
    watch_bones(self, ana, bodies, poses, changing);
    assert_int_equal(rp_client_body(ana->client), bodies[1]);
    printf("longest steps of bones: %.3f m running, %.3f m and %.3f m changing\n",
           (double)running[0], (double)changing[0], (double)changing[1]);
    // Up to 1 m of a stride is made up within the 12 frames of a correction at twice the mean
    // speed.
    assert_true(rp_max(changing[0], changing[1]) < running[0] + 2 * 1.0F / 12);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_jumps_between_bodies_on_the_run),
        cmocka_unit_test(nothing_jumps_into_a_spirit),
        cmocka_unit_test(a_rider_keeps_its_seat_for_all_and_gets_out_without_a_jump),
        cmocka_unit_test(no_bone_of_either_runner_jumps),
        cmocka_unit_test(private_state_stays_with_whoever_is_in_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
