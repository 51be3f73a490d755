// What takes many draws, many bodies or a look inside to see.
#include "base/hash.h"
#include "minds/yard.h"
#include "sim/minds/census.h"
#include "sim/minds/thinkers.h"

static const char game[] =
    "'abilities': {'often': {}, 'seldom': {}, 'never': {'cost': {'Mana': 1}}},"
    "'attributes': {'Mana': {'base': 0}},"
    "'minds': {"
    "  'gambler': {'think_seconds': 0.05, 'aim_error': 5, 'actions': ["
    "    {'activate': 'often', 'weight': 3}, {'activate': 'seldom'},"
    "    {'activate': 'never', 'weight': 100}]},"
    "  'stroller': {'moves': [{'do': 'wander', 'distance': 6, 'pause_seconds': 0.5}]},"
    "  'circler': {'moves': [{'do': 'keep_distance', 'distance': 8, 'strafe': 1}]},"
    "  'brawler': {'senses': {'awareness': 50}, 'moves': [{'do': 'chase', 'scatter': 60}]}},"
    "'pawns': {'hero': {'team': 1}, 'dummy': {'team': 1}, 'stroller': {'mind': 'stroller'},"
    "  'circler': {'mind': 'circler'}, 'brawler': {'mind': 'brawler', 'team': 2},"
    "  'gambler': {'mind': 'gambler', 'abilities': ['often', 'seldom', 'never']}}";

static table *open_field(uint32_t seed) {
    return table_open(&(table_options){
        .define = game, .settings = "'match': {'pawn': 'hero'}", .max_players = 400, .seed = seed});
}

TEST(actions_are_drawn_by_weight_among_those_that_can_start) {
    table *self = open_field(1);
    admit(self, "gambler", (rp_vec3){0});
    admit(self, "dummy", (rp_vec3){0, 0, 2});
    table_wait(self, 100);
    double total = server_starts(self, "often") + server_starts(self, "seldom");
    assert_near(total, 100 / 0.05, 20);
    assert_near(server_starts(self, "often") / total, 0.75, 0.04);
    table_close(self);
}

// Drawn evenly from a disc, the mean error is two thirds of its radius.
TEST(aim_errs_within_its_cone) {
    table *self = open_field(1);
    const rp_actor *gambler = admit(self, "gambler", (rp_vec3){0});
    admit(self, "dummy", (rp_vec3){0, 0, 20});
    table_wait(self, 1);
    rp_vec3 truth = rp_vec3_normalize((rp_vec3){0, 0.9F - 1.35F, 20});
    double sum = 0;
    for (int sample = 0; sample < 1000; sample++) {
        table_wait(self, 0.05);
        rp_steering steering = rp_body_of(gambler->state)->steering;
        rp_vec3 aim =
            rp_vec3_facing(rp_angle_radians(steering.yaw), rp_angle_radians(steering.pitch));
        double degrees = rp_vec3_distance(aim, truth) / RP_RADIANS_PER_DEGREE;
        assert_true(degrees <= 5.05);
        sum += degrees;
    }
    assert_near(sum / 1000, 5.0 * 2 / 3, 0.3);
    table_close(self);
}

TEST(a_wanderer_roams_its_circle_at_its_pace) {
    table *self = open_field(1);
    const rp_actor *stroller = admit(self, "stroller", (rp_vec3){0});
    uint32_t quarters = 0;
    uint32_t resting = 0;
    for (int sample = 0; sample < 600; sample++) {
        table_wait(self, 0.1);
        float speed = rp_vec3_length(rp_body_of(stroller->state)->motion.velocity);
        assert_true(rp_vec3_length(feet_of(stroller)) < 6.1F && speed < 0.4F * 5.1F);
        quarters |= 1U << ((feet_of(stroller).x > 0) + 2 * (feet_of(stroller).z > 0));
        resting += speed == 0;
    }
    assert_int_equal(quarters, 15);
    assert_in_range(resting, 30, 200);
    table_close(self);
}

TEST(one_that_strafes_circles_its_target_and_faces_it) {
    table *self = open_field(1);
    const rp_actor *circler = admit(self, "circler", (rp_vec3){0, 0, -8});
    admit(self, "dummy", (rp_vec3){0});
    float furthest = 0;
    for (int sample = 0; sample < 100; sample++) {
        table_wait(self, 0.1);
        rp_vec3 facing =
            rp_vec3_facing(rp_angle_radians(rp_body_of(circler->state)->steering.yaw), 0);
        assert_near(rp_vec3_dot(facing, feet_of(circler)), -8.4, 1.9);
        furthest = rp_max(furthest, feet_of(circler).z);
    }
    assert_true(furthest > 6);
    table_close(self);
}

TEST(a_swarm_fans_out) {
    table *self = open_field(1);
    for (int index = 0; index < 20; index++) {
        admit(self, "brawler", (rp_vec3){0, 0, -20 - (float)index});
    }
    admit(self, "dummy", (rp_vec3){0});
    table_wait(self, 3);
    float left = 0;
    float right = 0;
    for (uint32_t index = 0; index < 20; index++) {
        left = rp_max(left, feet_of(find_body(self, "brawler", index)).x);
        right = rp_min(right, feet_of(find_body(self, "brawler", index)).x);
    }
    assert_true(left > 4 && right < -4);
    table_close(self);
}

TEST(a_mind_thinks_half_as_often_for_every_forty_metres_from_a_player) {
    table *self = open_field(1);
    table_join(self, steady_link(0.05));
    table_settle(self);
    server_place(self, server_body(self, self->guests), (rp_vec3){0});
    const rp_actor *bodies[5];
    for (int index = 0; index < 5; index++) {
        bodies[index] = admit(self, "stroller", (rp_vec3){20 + 40 * (float)index, 0, 0});
    }
    table_wait(self, 16);
    static const int thoughts[] = {80, 40, 20, 10, 10};
    for (int index = 0; index < 5; index++) {
        assert_near(rp_thinkers_thoughts(self->world, bodies[index]), thoughts[index], 1);
    }
    table_close(self);
}

// Snapshots go out in the even ticks.
TEST(thoughts_are_spread_evenly_over_the_ticks_between_snapshots) {
    table *self = open_field(1);
    for (int index = 0; index < 240; index++) {
        admit(self, "stroller", (rp_vec3){(float)index * 20, 0, 0});
    }
    for (uint32_t tick = 1; tick <= 30; tick++) {
        table_tick(self);
        uint32_t total = 0;
        for (uint32_t slot = 0; slot < 240; slot++) {
            total += rp_thinkers_thoughts(self->world, &self->world->stage.actors[slot]);
        }
        assert_int_equal(total, (tick - 1 + tick % 2) * 240 / 12);
    }
    table_close(self);
}

TEST(a_mind_rests_while_a_player_is_in_its_body_and_takes_over_again) {
    table *self = open_field(1);
    const rp_actor *brawler = admit(self, "brawler", (rp_vec3){0});
    admit(self, "dummy", (rp_vec3){0, 0, 10});
    self->world->pilots[rp_actor_slot(brawler->id)] = 7;
    table_wait(self, 1);
    assert_near(rp_vec3_length(feet_of(brawler)), 0, 0);
    self->world->pilots[rp_actor_slot(brawler->id)] = 0;
    table_wait(self, 4);
    assert_near(rp_vec3_distance(feet_of(brawler), (rp_vec3){0, 0, 10}), 1.2, 0.3);
    table_close(self);
}

static uint64_t hash_of_brawl(uint32_t seed) {
    table *self = open_field(seed);
    for (int index = 0; index < 100; index++) {
        admit(self, index % 2 == 0 ? "brawler" : "circler", (rp_vec3){(float)index, 0, 0});
    }
    table_wait(self, 5);
    uint64_t hash = rp_world_hash(self->world);
    table_close(self);
    return hash;
}

TEST(the_same_seed_gives_the_same_brawl) {
    assert_int_equal(hash_of_brawl(1), hash_of_brawl(1));
    assert_int_not_equal(hash_of_brawl(1), hash_of_brawl(2));
}

static rp_vec3 draw_place(uint32_t *generator) {
    return (rp_vec3){900 * rp_random_fraction(generator) - 450, 0,
                     900 * rp_random_fraction(generator) - 450};
}

// The field is wider than the census's grid, which repeats.
TEST(the_census_finds_the_nearest_of_many) {
    table *self = open_field(1);
    uint32_t generator = 1;
    for (int index = 0; index < 300; index++) {
        admit(self, index % 2 == 0 ? "dummy" : "brawler", draw_place(&generator));
    }
    rp_census *census = rp_census_create(&self->texts, self->world->slot_count);
    rp_census_take(census, self->world);
    for (int search = 0; search < 200; search++) {
        rp_lookout lookout = {
            .parties = 1U << 1, .centre = draw_place(&generator), .radius = 900, .capacity = 3};
        rp_census_search(census, &lookout);
        uint32_t nearer = 0;
        for (uint32_t slot = 0; slot < 300; slot += 2) {
            rp_vec3 offset =
                rp_vec3_subtract(feet_of(&self->world->stage.actors[slot]), lookout.centre);
            nearer += rp_vec3_dot(offset, offset) <= lookout.found[2].squared_distance;
        }
        assert_int_equal(nearer, 3);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actions_are_drawn_by_weight_among_those_that_can_start),
        cmocka_unit_test(aim_errs_within_its_cone),
        cmocka_unit_test(a_wanderer_roams_its_circle_at_its_pace),
        cmocka_unit_test(one_that_strafes_circles_its_target_and_faces_it),
        cmocka_unit_test(a_swarm_fans_out),
        cmocka_unit_test(a_mind_thinks_half_as_often_for_every_forty_metres_from_a_player),
        cmocka_unit_test(thoughts_are_spread_evenly_over_the_ticks_between_snapshots),
        cmocka_unit_test(a_mind_rests_while_a_player_is_in_its_body_and_takes_over_again),
        cmocka_unit_test(the_same_seed_gives_the_same_brawl),
        cmocka_unit_test(the_census_finds_the_nearest_of_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
