// Every movement model at random in rubble, and steered by a direction alone.
#include "base/hash.h"
#include "character/climb.h"
#include "character/movement.h"
#include "game/step.h"
#include "game/systems.h"
#include "pawns/yard.h"

static const char *const models[] = {"float", "jet", "climb", "tank", "mech"};

static rp_steering random_steering(uint32_t *seed) {
    return (rp_steering){.yaw = rp_angle_of(rp_random_fraction(seed) * 7),
                         .pitch =
                             (int16_t)((rp_random_fraction(seed) - 0.5F) * 2 * RP_QUARTER_TURN),
                         .forward = rp_random_fraction(seed) < 0.8F ? RP_FULL_TILT : INT8_MIN,
                         .right = (int8_t)(rp_random_fraction(seed) * 100 - 50)};
}

// The middle of the lowest ball of what collides.
static rp_vec3 core_of(const table *self, const rp_actor *actor) {
    const rp_pawn *pawn = rp_pawn_of(self->game, actor->state);
    rp_vec3 up = rp_pawn_movement(pawn) == RP_MOVES_CLIMBING ? rp_body_up(self->game, actor->state)
                                                             : (rp_vec3){0, 1, 0};
    return rp_vec3_along(rp_body_of(actor->state)->motion.position, up, pawn->walker.radius);
}

static bool touches(const table *self, const rp_actor *actor, float slack) {
    rp_vec3 core = core_of(self, actor);
    float radius = rp_pawn_of(self->game, actor->state)->walker.radius + slack;
    return rp_surroundings_trace(&self->world->surroundings, core, core, radius) == 0;
}

static void start(table *self, rp_actor *actor, const char *name) {
    for (uint32_t id = 0; id < self->game->rules.ability_count; id++) {
        if (strcmp(self->game->rules.abilities[id].name, name) == 0) {
            rp_ability_activate(&self->world->stage, actor, (uint16_t)id, 0, 1);
        }
    }
}

static void act_at_random(table *self, rp_actor *actor, uint32_t *seed) {
    float seconds = rp_random_fraction(seed) * (float)self->rate;
    if (seconds < 1) {
        yard_steer(self, actor, random_steering(seed));
    } else if (seconds < 1.2F) {
        start(self, actor, "jump");
    } else if (seconds < 1.4F) {
        start(self, actor, "dash");
    } else if (seconds < 6) {
        rp_character_shove(&self->world->stage, actor,
                           rp_vec3_scale(rp_vec3_facing(seconds * 100, 0), 0.2F));
    }
    self->world->turns[rp_actor_slot(actor->id)].controls.held = UINT64_MAX;
    start(self, actor, "fly");
}

static void roam(const char *model, uint32_t rate, uint32_t seed) {
    table *self = yard_open(model, seed, (table_options){.tick_rate = rate});
    rp_actor *actor = yard_spawn(self, (rp_vec3){0, 6, 0});
    bool climbs = strcmp(model, "climb") == 0;
    for (uint32_t tick = 0; tick < (climbs ? 300 : 40) * rate; tick++) {
        act_at_random(self, actor, &seed);
        rp_characters_step(&self->world->stage);
        rp_vec3 core = core_of(self, actor);
        assert_true(rp_character_is_sound(actor->state, self->game));
        assert_true(fabsf(core.x) < YARD_REACH && fabsf(core.z) < YARD_REACH);
        assert_true(core.y > 0 && core.y < YARD_HEIGHT);
        assert_false(touches(self, actor, -0.01F));
        if (climbs && rp_body_of(actor->state)->motion.is_grounded) {
            assert_true(touches(self, actor, 0.01F));
        }
    }
    table_close(self);
}

TEST(no_model_enters_the_level_or_leaves_the_yard) {
    for (uint32_t model = 0; model < RP_COUNT_OF(models); model++) {
        roam(models[model], 20, 1 + model);
        roam(models[model], 60, 11 + model);
        roam(models[model], 128, 21 + model);
    }
}

// Aiming at the goal, and thinking four times a second. Returns whether it came within reach.
static bool chase(table *self, rp_actor *actor, rp_vec3 goal, float reach, uint32_t seconds) {
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        rp_vec3 middle = rp_body_middle(self->game, actor->state);
        rp_vec3 line = rp_vec3_subtract(goal, middle);
        if (rp_vec3_length(line) < reach) {
            return true;
        }
        if (tick % (self->rate / 4) == 0) {
            rp_steering steering = {.yaw = rp_angle_of(rp_yaw_along(line)),
                                    .pitch = (int16_t)rp_angle_of(rp_pitch_along(line))};
            bool sees = rp_surroundings_trace(&self->world->surroundings, middle, goal, 0) == 1;
            line.y = sees ? line.y : 0;
            rp_steering_go(self->game, actor->state, rp_vec3_normalize(line), &steering);
            yard_steer(self, actor, steering);
        }
        rp_characters_step(&self->world->stage);
    }
    return false;
}

TEST(every_model_can_be_steered_by_a_direction) {
    for (uint32_t model = 0; model < RP_COUNT_OF(models); model++) {
        table *self = yard_open(models[model], 1, (table_options){0});
        rp_actor *actor = yard_spawn(self, (rp_vec3){0, YARD_HEIGHT + 0.1F, 0});
        assert_true(chase(self, actor, (rp_vec3){-8, YARD_HEIGHT + 1, -8}, 1.5F, 10));
        assert_true(chase(self, actor, (rp_vec3){8, YARD_HEIGHT + 1, -2}, 1.5F, 10));
        table_close(self);
    }
}

TEST(climbers_cross_rubble_without_a_path) {
    uint32_t arrivals = 0;
    for (uint32_t seed = 0; seed < 10; seed++) {
        table *self = yard_open("climb", seed, (table_options){0});
        for (int lane = -10; lane < 10; lane++) {
            rp_actor *actor = yard_spawn(self, (rp_vec3){(float)lane, 4, -14});
            arrivals += chase(self, actor, (rp_vec3){(float)-lane, 1, 14.5F}, 2, 20);
            rp_world_remove(self->world, actor);
        }
        table_close(self);
    }
    // It has no path, so a pocket that is narrower than it is can hold it.
    assert_in_range(arrivals, 190, 200);
}

TEST(a_climber_reaches_a_goal_on_its_own_wall) {
    table *self = yard_open("climb", 1, (table_options){0});
    rp_actor *actor = yard_spawn(self, (rp_vec3){0, 4, 14.5F});
    assert_true(chase(self, actor, (rp_vec3){0, 6, 14.9F}, 0.8F, 5));
    assert_true(chase(self, actor, (rp_vec3){10, 4, 14.6F}, 0.8F, 3));
    assert_near(rp_body_up(self->game, actor->state).z, -1, 1e-3);
    table_close(self);
}

TEST(the_dead_fall_from_ceilings_and_out_of_the_air) {
    const char *const pawns[] = {"climb", "float"};
    for (size_t index = 0; index < RP_COUNT_OF(pawns); index++) {
        table *self = yard_open(pawns[index], 1, (table_options){0});
        rp_actor *actor = yard_spawn(self, (rp_vec3){14, 6, 14});
        rp_body_of(actor->state)->motion.velocity.y = 20;
        table_wait(self, 2);
        assert_true(rp_body_of(actor->state)->motion.position.y > 6);
        rp_body_of(actor->state)->is_dead = true;
        for (uint32_t tick = 0; tick < 2 * self->rate; tick++) {
            rp_characters_step(&self->world->stage);
        }
        assert_near(rp_body_of(actor->state)->motion.position.y, 0, 0.01);
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_model_enters_the_level_or_leaves_the_yard),
        cmocka_unit_test(every_model_can_be_steered_by_a_direction),
        cmocka_unit_test(climbers_cross_rubble_without_a_path),
        cmocka_unit_test(a_climber_reaches_a_goal_on_its_own_wall),
        cmocka_unit_test(the_dead_fall_from_ceilings_and_out_of_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
