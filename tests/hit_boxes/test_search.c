// The broad phase finds what testing every body finds, from places that the test keeps itself.
#include "base/hash.h"
#include "character/attitude.h"
#include "hit_boxes/range.h"
#include "sim/boxes/history.h"
#include "sim/boxes/search.h"

enum { BODIES = 120, TEAMS = 4, TICKS = 150, MOST_LAG_TICKS = 24, SEARCHES_IN_TICK = 40 };

// Nearer to an edge than this, rounding decides.
static const float slack = 0.004F;

typedef struct {
    table *table;
    uint32_t generator;
    rp_vec3 places[TICKS + 1][BODIES];
} yard;

static float random_within(yard *self, float most) {
    return (2 * rp_random_fraction(&self->generator) - 1) * most;
}

// Most are in a crowd, and the rest so far out that the grid's cells repeat.
static rp_vec3 random_place(yard *self) {
    float spread = rp_random_fraction(&self->generator) < 0.7F ? 12 : 300;
    rp_vec3 place;
    place.x = random_within(self, spread);
    place.y = 2 + random_within(self, 2);
    place.z = random_within(self, spread);
    return place;
}

// Team 1 is the largest at first, and team 2 overtakes it.
static uint8_t random_team(yard *self) {
    float chance = rp_random_fraction(&self->generator);
    uint8_t usual = self->table->world->stage.tick == 0 ? 1 : 2;
    return chance < 0.6F ? usual : (uint8_t)(rp_random_bits(&self->generator) % TEAMS);
}

static rp_actor *change_a_team(yard *self) {
    rp_actor *actor = &self->table->world->stage.actors[rp_random_bits(&self->generator) % BODIES];
    rp_body_of(actor->state)->team = random_team(self);
    return actor;
}

static bool is_wanted(const yard *self, const rp_search *search, uint32_t slot) {
    const rp_state *state = self->table->world->stage.actors[slot].state;
    return search->team == 0 || search->team != rp_body_of(state)->team;
}

static void renew(yard *self, uint32_t slot) {
    rp_world *world = self->table->world;
    rp_actor *actor = &world->stage.actors[slot];
    rp_vec3 place = random_place(self);
    if (actor->state != NULL && slot % 2 == 0) {
        server_place(self->table, actor, place);
    } else {
        if (actor->state != NULL) {
            rp_world_remove(world, actor);
        }
        range_spawn(self->table, slot % 40 == 1 ? "giant" : "ball", place);
    }
    rp_body_of(actor->state)->team = random_team(self);
    rp_history_note_team(world, actor);
    range_controls(self->table, actor)->steering =
        (rp_steering){.yaw = rp_angle_of(random_within(self, RP_PI)), .forward = RP_FULL_TILT};
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        self->places[tick][slot] = place;
    }
}

static rp_capsule capsule_then(const yard *self, uint32_t slot, uint32_t lag) {
    const rp_world *world = self->table->world;
    uint32_t tick = world->stage.tick - lag / RP_LAG_STEPS_IN_TICK;
    float back = (float)(lag % RP_LAG_STEPS_IN_TICK) / RP_LAG_STEPS_IN_TICK;
    rp_vec3 feet = rp_vec3_blend(self->places[tick][slot], self->places[tick - 1][slot], back);
    return rp_pawn_capsule(rp_pawn_of(self->table->game, world->stage.actors[slot].state), feet);
}

static uint32_t check_stroke(yard *self, const rp_search *search, const rp_stroke *stroke) {
    rp_touch found[BODIES];
    uint32_t count = rp_bodies_along(self->table->world, search, stroke, found, BODIES);
    uint32_t times_found[BODIES] = {0};
    for (uint32_t index = 0; index < count; index++) {
        times_found[rp_actor_slot(found[index].body)]++;
        assert_true(index == 0 || found[index - 1].fraction <= found[index].fraction);
    }
    for (uint32_t slot = 0; slot < BODIES; slot++) {
        rp_capsule capsule = capsule_then(self, slot, search->view_lag);
        bool counts = is_wanted(self, search, slot);
        float narrow = rp_capsule_trace(&capsule, stroke->from, stroke->to, stroke->radius - slack);
        float wide = rp_capsule_trace(&capsule, stroke->from, stroke->to, stroke->radius + slack);
        assert_in_range(times_found[slot], counts && narrow < 1, counts && wide < 1);
    }
    rp_touch first[2];
    assert_int_equal(rp_bodies_along(self->table->world, search, stroke, first, 2),
                     rp_min_u32(count, 2));
    for (uint32_t index = 0; index < rp_min_u32(count, 2); index++) {
        assert_int_equal(first[index].body, found[index].body);
    }
    return count;
}

static float gap_to(const rp_capsule *capsule, rp_vec3 point) {
    return rp_vec3_distance(rp_capsule_nearest(capsule, point), point);
}

static uint32_t check_sphere(yard *self, const rp_search *search, rp_vec3 centre, float radius) {
    rp_neighbour found[BODIES];
    uint32_t count = rp_bodies_near(self->table->world, search, centre, radius, found, BODIES);
    uint32_t times_found[BODIES] = {0};
    for (uint32_t index = 0; index < count; index++) {
        times_found[rp_actor_slot(found[index].body)]++;
        assert_true(index == 0 || gap_to(&found[index - 1].capsule, centre) <=
                                      gap_to(&found[index].capsule, centre) + slack);
    }
    for (uint32_t slot = 0; slot < BODIES; slot++) {
        rp_capsule capsule = capsule_then(self, slot, search->view_lag);
        float gap = is_wanted(self, search, slot) ? gap_to(&capsule, centre) : FLT_MAX;
        assert_in_range(times_found[slot], gap <= radius - slack, gap <= radius + slack);
    }
    return count;
}

static uint32_t search_at_random(yard *self) {
    float lag = rp_random_fraction(&self->generator) * MOST_LAG_TICKS * RP_LAG_STEPS_IN_TICK;
    rp_search search = {.team = rp_random_bits(&self->generator) % TEAMS,
                        .view_lag = (uint16_t)lag};
    rp_stroke stroke = {.from = random_place(self)};
    stroke.radius = fabsf(random_within(self, 0.5F));
    float share = rp_random_fraction(&self->generator) < 0.5F ? 1 : 0.05F;
    stroke.to = rp_vec3_blend(stroke.from, random_place(self), share);
    return check_stroke(self, &search, &stroke) +
           check_sphere(self, &search, stroke.from, 100 * stroke.radius * stroke.radius);
}

TEST(searches_find_the_same_as_testing_everybody_at_any_moment) {
    static yard self;
    self.table = range_open(BODIES, 60);
    uint32_t found = 0;
    for (uint32_t slot = 0; slot < BODIES; slot++) {
        renew(&self, slot);
    }
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        change_a_team(&self);
        rp_world_tick(self.table->world);
        for (uint32_t slot = 0; slot < BODIES; slot++) {
            self.places[tick][slot] =
                rp_body_of(self.table->world->stage.actors[slot].state)->motion.position;
        }
        for (int index = 0; tick > MOST_LAG_TICKS && index < SEARCHES_IN_TICK; index++) {
            if (index % 30 == 7) {
                renew(&self, (uint32_t)(rp_random_fraction(&self.generator) * BODIES));
            }
            if (index == 20) {
                rp_history_note_team(self.table->world, change_a_team(&self));
            }
            found += search_at_random(&self);
        }
    }
    assert_true(found > TICKS * SEARCHES_IN_TICK);
    table_close(self.table);
}

TEST(a_tanks_hull_is_in_reach_where_its_capsule_is_not) {
    table *self = range_open(1, 60);
    range_spawn(self, "panzer", (rp_vec3){0});
    rp_neighbour found;
    rp_vec3 at_its_nose = {0, 0.5F, 2.6F};
    assert_int_equal(rp_bodies_near(self->world, &(rp_search){0}, at_its_nose, 0.2F, &found, 1), 0);
    assert_int_equal(rp_bodies_in_reach(self->world, &(rp_search){0}, at_its_nose, 0.2F, &found, 1),
                     1);
    table_close(self);
}

static bool is_touched_at(table *self, float y) {
    rp_touch touch;
    rp_stroke stroke = {{-9, y, 0}, {9, y, 0}, 0};
    return rp_bodies_along(self->world, &(rp_search){0}, &stroke, &touch, 1) == 1;
}

TEST(a_body_that_is_upside_down_is_hit_below_its_feet) {
    static const struct {
        const char *pawn;
        float height;
    } bodies[] = {{"bug", 0.6F}, {"panzer", 1.8F}};
    for (size_t index = 0; index < RP_COUNT_OF(bodies); index++) {
        table *self = range_open(1, 60);
        rp_actor *actor = range_spawn(self, bodies[index].pawn, (rp_vec3){0, 10, 0});
        rp_attitude_set(rp_attitude_of(self->game, actor->state),
                        rp_quat_about((rp_vec3){0, 0, 1}, RP_PI));
        rp_history_restart(self->world, actor);
        assert_false(is_touched_at(self, 10.03F));
        assert_true(is_touched_at(self, 9.97F));
        assert_true(is_touched_at(self, 10.03F - bodies[index].height));
        assert_false(is_touched_at(self, 9.97F - bodies[index].height));
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_find_the_same_as_testing_everybody_at_any_moment),
        cmocka_unit_test(a_tanks_hull_is_in_reach_where_its_capsule_is_not),
        cmocka_unit_test(a_body_that_is_upside_down_is_hit_below_its_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
