// What becomes of bodies and players in a match: at a death, a departure, the end, and a full
// world.
#include "base/hash.h"
#include "pilots/possession.h"
#include "possession/haunt.h"

#define THRALL "{'pawn': 'thrall', 'at': [2, 0, 0]}"
#define CAR "{'pawn': 'car', 'at': [2.5, 0, 0]}"

static uint32_t deaths_of(const guest *player) {
    rp_player_info info;
    assert_int_equal(rp_client_players(player->client, &info, 1), 1);
    return info.deaths;
}

static bool can_howl(const guest *player) {
    return rp_client_obstacle(player->client, id_of(player, RP_KIND_ABILITY, "howl")).reason ==
           RP_REASON_NONE;
}

static void die_in_a_borrowed_body(const char *possession, float essence, bool is_ready) {
    table *self = haunt_open(&(haunt_options){.population = THRALL, .possession = possession});
    guest *ana = haunt_join(self, steady_link(0.1));
    rp_actor_id first = rp_client_body(ana->client);
    tap(ana, "howl");
    tap_and_wait(self, ana, "haunt");
    server_apply(self, server_body(self, ana), "slay");
    table_wait(self, 1.5);
    assert_true(is_in(self, ana, "hero"));
    assert_null(rp_stage_find(&self->world->stage, first));
    assert_int_equal(count_bodies(self, "hero"), 1);
    assert_int_equal(deaths_of(ana), 1);
    assert_near(shown_attribute(ana, rp_client_body(ana->client), "Essence"), essence, 0);
    assert_int_equal(can_howl(ana), is_ready);
    table_wait(self, 2.8);
    assert_true(can_howl(ana));
    assert_actors_are_paired(ana);
    table_close(self);
}

TEST(a_respawn_replaces_the_abandoned_body_and_keeps_what_the_game_says) {
    die_in_a_borrowed_body(NULL, 30, true);
    die_in_a_borrowed_body("'keep_over_respawn': true,", 20, false);
}

TEST(neither_an_abandoned_body_nor_a_vehicle_that_ejects_costs_a_life) {
    table *self =
        haunt_open(&(haunt_options){.population = CAR ", {'pawn': 'thrall', 'at': [6, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.1));
    tap_and_wait(self, ana, "ride");
    server_apply(self, server_body(self, ana), "slay");
    table_wait(self, 1);
    tap_and_wait(self, ana, "haunt");
    server_apply(self, find_body(self, "hero"), "slay");
    table_wait(self, 2);
    assert_true(is_in(self, ana, "thrall"));
    assert_int_equal(deaths_of(ana), 0);
    table_close(self);
}

TEST(a_vehicle_that_kills_its_rider_costs_one) {
    table *self =
        haunt_open(&(haunt_options){.population = "{'pawn': 'deathtrap', 'at': [2.5, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.1));
    tap_and_wait(self, ana, "ride");
    server_apply(self, server_body(self, ana), "slay");
    table_wait(self, 2);
    assert_true(is_in(self, ana, "hero"));
    assert_int_equal(count_bodies(self, "hero"), 1);
    assert_int_equal(deaths_of(ana), 1);
    table_close(self);
}

TEST(a_player_who_leaves_gives_back_what_it_borrowed) {
    table *self = haunt_open(&(haunt_options){.population = CAR, .match = "'teams': ['red'],"});
    guest *ana = haunt_join(self, steady_link(0.1));
    tap_and_wait(self, ana, "ride");
    guest *bob = haunt_join(self, steady_link(0.1));
    const rp_actor *car = find_body(self, "car");
    assert_int_equal(rp_body_of(car->state)->team, 1);
    rp_client_disconnect(ana->client);
    table_wait(self, 1);
    assert_int_equal(count_bodies(self, "hero"), 1);
    assert_int_equal(rp_body_of(car->state)->team, 0);
    assert_near(server_attribute(self, car, "Essence"), 0, 0);
    assert_int_equal(control_of(bob, car->id).rider, 0);
    tap_and_wait(self, bob, "ride");
    assert_true(is_in(self, bob, "car"));
    table_close(self);
}

TEST(a_body_outlasts_its_player_for_as_long_as_another_is_in_it) {
    table *self = haunt_open(&(haunt_options){.match = "'teams': ['red'],"});
    guest *ana = haunt_join(self, steady_link(0.1));
    guest *bob = haunt_join(self, steady_link(0.1));
    rp_actor_id anas = rp_client_body(ana->client);
    tap_and_wait(self, ana, "depart");
    tap_and_wait(self, bob, "haunt");
    rp_client_disconnect(ana->client);
    table_wait(self, 1);
    assert_int_equal(rp_client_body(bob->client), anas);
    assert_int_equal(count_bodies(self, "wisp"), 0);
    tap_and_wait(self, bob, "haunt");
    assert_true(is_in(self, bob, "hero"));
    assert_int_equal(count_bodies(self, "hero"), 1);
    assert_actors_are_paired(bob);
    table_close(self);
}

TEST(a_new_match_starts_everyone_afresh) {
    table *self = haunt_open(&(haunt_options){.population = CAR,
                                              .match = "'seconds': 14, 'intermission_seconds': 1,",
                                              .possession = "'keep_over_respawn': true,"});
    guest *ana = haunt_join(self, steady_link(0.1));
    tap(ana, "howl");
    tap_and_wait(self, ana, "ride");
    guest *bob = haunt_join(self, steady_link(0.1));
    tap_and_wait(self, bob, "depart");
    assert_true(is_in(self, ana, "car") && is_in(self, bob, "wisp"));
    table_wait(self, 5);
    assert_true(is_in(self, ana, "hero") && is_in(self, bob, "hero"));
    assert_int_equal(self->world->stage.actor_count, 3);
    assert_near(server_attribute(self, server_body(self, ana), "Essence"), 30, 0);
    assert_int_equal(control_of(ana, find_body(self, "car")->id).rider, 0);
    assert_actors_are_paired(ana);
    table_close(self);
}

static void fill_every_slot(const table *self) {
    uint16_t statue = (uint16_t)rp_names_find(&self->game->pawn_names, "statue");
    for (int count = 0; rp_world_spawn(self->world, &(rp_arrangement){.pawn = statue,
                                                    .position = {(float)count, 0, 50}}) != NULL;) {
        count++;
    }
}

TEST(without_a_slot_a_spirit_is_denied_and_a_respawn_waits) {
    table *self = haunt_open(&(haunt_options){.population = THRALL, .max_players = 1});
    guest *ana = haunt_join(self, steady_link(0.1));
    fill_every_slot(self);
    tap_and_wait(self, ana, "depart");
    assert_int_equal(last_event(ana, RP_EVENT_CONTROL)->control.reason, RP_DENIED_NO_ROOM);
    assert_true(is_in(self, ana, "hero"));

    rp_world_remove(self->world, server_body(self, ana));
    fill_every_slot(self);
    table_wait(self, 2);
    rp_vector anchor;
    assert_int_equal(rp_client_camera_anchor(ana->client, &anchor), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_prospects(ana->client, NULL, 0), 0);
    rp_world_remove(self->world, find_body(self, "statue"));
    table_wait(self, 0.5);
    assert_true(is_in(self, ana, "hero"));
    table_close(self);
}

TEST(a_rider_and_a_vehicle_each_outlast_the_removal_of_the_other) {
    table *self =
        haunt_open(&(haunt_options){.population = CAR ", {'pawn': 'car', 'at': [6, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.1));
    tap_and_wait(self, ana, "ride");
    rp_world_remove(self->world, server_body(self, ana));
    table_wait(self, 0.5);
    assert_true(is_in(self, ana, "hero"));
    tap_and_wait(self, ana, "ride");
    rp_world_remove(self->world, find_body(self, "hero"));
    table_wait(self, 0.5);
    assert_true(is_in(self, ana, "car"));
    assert_int_equal(control_of(ana, rp_client_body(ana->client)).rider, 0);
    table_close(self);
}

static void assert_custody_is_sound(const table *self) {
    const rp_stage *stage = &self->world->stage;
    uint32_t bodies[MAX_GUESTS] = {0};
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_actor *actor = &stage->actors[slot];
        uint32_t pilot = self->world->pilots[slot];
        if (actor->state == NULL) {
            assert_int_equal(pilot, 0);
            continue;
        }
        rp_ride ride = rp_ride_of(self->game, actor->state);
        uint16_t howl = (uint16_t)rp_names_find(&self->game->rules.ability_names, "howl");
        bodies[pilot]++;
        assert_int_equal(rp_state_is_granted(actor->state, howl), pilot != 0);
        assert_int_equal(ride.vehicle != 0, rp_body_of(actor->state)->is_stowed);
        if (ride.vehicle != 0) {
            assert_int_equal(
                rp_ride_of(self->game, rp_stage_find(stage, ride.vehicle)->state).rider, actor->id);
            assert_int_not_equal(self->world->pilots[rp_actor_slot(ride.vehicle)], 0);
            assert_int_equal(pilot, 0);
        }
    }
    for (uint32_t index = 0; index < self->guest_count; index++) {
        assert_int_equal(bodies[rp_client_player(self->guests[index].client)], 1);
    }
}

// Now and then the server kills a body, or brings one back to where the others are.
static void stir(const table *self, uint32_t *generator) {
    const rp_stage *stage = &self->world->stage;
    rp_actor *actor = &stage->actors[rp_random_below(generator, stage->actor_count)];
    uint32_t draw = rp_random_below(generator, 60);
    if (actor->state != NULL && draw == 0) {
        server_apply(self, actor, "slay");
    } else if (actor->state != NULL && draw < 30) {
        server_place(self, actor, (rp_vec3){4 * rp_random_fraction(generator), 0, 0});
    }
}

TEST(players_at_random_keep_one_body_each) {
    table *self = haunt_open(&(haunt_options){
        .population = "{'pawn': 'car', 'count': 2, 'spread': 3, 'respawn_seconds': 1},"
                      "{'pawn': 'deathtrap', 'respawn_seconds': 1},"
                      "{'pawn': 'civilian', 'count': 3, 'spread': 3, 'respawn_seconds': 1},"
                      "{'pawn': 'medkit', 'respawn_seconds': 1}, {'pawn': 'shrine'}",
        .match = "'teams': ['red'], 'seconds': 30, 'intermission_seconds': 1,",
        .max_players = 4});
    for (uint32_t index = 0; index < 4; index++) {
        table_join(self, bad_link(index));
    }
    table_settle(self);
    uint32_t generator = 1;
    for (uint32_t tick = 0; tick < 120 * self->rate; tick++) {
        for (uint32_t index = 0; index < 4; index++) {
            play_at_random(&self->guests[index]);
        }
        stir(self, &generator);
        table_tick(self);
        assert_custody_is_sound(self);
    }
    for (uint32_t index = 0; index < 4; index++) {
        assert_true(count_control_events(&self->guests[index], RP_CONTROL_MOVED) > 100);
        assert_int_equal(count_events(&self->guests[index], RP_EVENT_DISCONNECTED), 0);
        assert_actors_are_paired(&self->guests[index]);
    }
    table_close(self);
}

// The tank faces +x, and the player +z. At 90 degrees a second, a tick is a degree and a half.
TEST(a_turret_does_not_leap_to_the_aim_of_one_who_enters) {
    table *self = haunt_open(
        &(haunt_options){.population = "{'pawn': 'tank', 'at': [2.5, 0, 0], 'yaw': 90}"});
    guest *ana = haunt_join(self, steady_link(0.1));
    const rp_actor *tank = find_body(self, "tank");
    tap(ana, "haunt");
    for (uint32_t tick = 0; tick < 2 * self->rate; tick++) {
        uint16_t before = rp_body_of(tank->state)->steering.yaw;
        table_tick(self);
        int16_t turn = (int16_t)(rp_body_of(tank->state)->steering.yaw - before);
        assert_near(turn * 360.0 / RP_FULL_TURN, 0, 1.6);
    }
    assert_true(is_in(self, ana, "tank"));
    assert_int_equal(rp_body_of(tank->state)->steering.yaw, 0);
    table_close(self);
}

TEST(a_climber_that_boards_from_a_ceiling_rides_and_gets_out_upright) {
    table *self = haunt_open(&(haunt_options){
        .define = "'pawns': {'gecko': {'extends': 'hero', 'movement': 'climb', 'radius': 0.3}},",
        .shapes = "{'kind': 'floor', 'size': [9, 9]},"
                  "{'kind': 'box', 'at': [0, 3, 0], 'size': [9, 1, 9]}",
        .population = "{'pawn': 'gecko', 'at': [1, 0, 0]}, {'pawn': 'car', 'at': [3, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.1));
    rp_actor *gecko = find_body(self, "gecko");
    rp_body_of(gecko->state)->team = rp_body_of(server_body(self, ana)->state)->team = 1;
    tap_and_wait(self, ana, "haunt");
    server_place(self, gecko, (rp_vec3){1.5F, 2, 0});
    rp_body_of(gecko->state)->motion.velocity.y = 10;
    table_wait(self, 1);
    assert_near(rp_body_up(self->game, gecko->state).y, -1, 0.01);
    tap_and_wait(self, ana, "ride");
    assert_true(is_in(self, ana, "car"));
    tap(ana, "ride");
    for (uint32_t tick = 0; tick < self->rate; tick++) {
        table_tick(self);
        assert_true(rp_body_aim_origin(self->game, gecko->state).y > 0);
    }
    assert_true(is_in(self, ana, "gecko"));
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_respawn_replaces_the_abandoned_body_and_keeps_what_the_game_says),
        cmocka_unit_test(neither_an_abandoned_body_nor_a_vehicle_that_ejects_costs_a_life),
        cmocka_unit_test(a_vehicle_that_kills_its_rider_costs_one),
        cmocka_unit_test(a_player_who_leaves_gives_back_what_it_borrowed),
        cmocka_unit_test(a_body_outlasts_its_player_for_as_long_as_another_is_in_it),
        cmocka_unit_test(a_new_match_starts_everyone_afresh),
        cmocka_unit_test(without_a_slot_a_spirit_is_denied_and_a_respawn_waits),
        cmocka_unit_test(a_rider_and_a_vehicle_each_outlast_the_removal_of_the_other),
        cmocka_unit_test(a_turret_does_not_leap_to_the_aim_of_one_who_enters),
        cmocka_unit_test(a_climber_that_boards_from_a_ceiling_rides_and_gets_out_upright),
        cmocka_unit_test(players_at_random_keep_one_body_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
