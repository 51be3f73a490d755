// A small game and a world that runs it, for one test. A backtick in any text stands for a double
// quote.
#ifndef RP_TESTS_COMBAT_FIELD_H
#define RP_TESTS_COMBAT_FIELD_H

#include "sim/world.h"
#include "support/check.h"

// The pawn `walker` has these measures, and the attributes Health, Speed and Power. The effect
// `hurt` takes as much Health as its source has Power, which is 1 at first.
#define WALKER_RADIUS 0.4F
#define WALKER_HEIGHT 1.8F
#define AIM_HEIGHT 1.2F
#define GRAVITY 20.0F
#define WALKING_SPEED 5.0F

typedef struct {
    rp_files files;
    rp_arena arena;
    rp_report report;
    rp_game *game;
    rp_world *world;
    uint32_t command_count;
    rp_vec3 hit_place; // of the latest cue of a hit
    uint32_t hit_cue_count;
} test_field;

#define FIELD_TEST(name) cmocka_unit_test_setup_teardown(name, field_set_up, field_tear_down)
#define TEST_ON_FIELD(name)                   \
    static void name##_on(test_field *field); \
    static void name(void **state) {          \
        name##_on(*state);                    \
    }                                         \
    static void name##_on(test_field *field)

int field_set_up(void **state);
int field_tear_down(void **state);

// Forgets the files and the world.
void field_clear(test_field *field);

// Takes the place of the usual file of that path, if there is one.
void field_add(test_field *field, const char *path, const char *text);

// Adds the ability `act`, with this list of steps less its brackets.
void field_add_act(test_field *field, const char *steps);

// A level: a floor, and a wall 2 cm thick and 5 m high across the z axis.
void field_add_wall(test_field *field, float z);

void field_start(test_field *field, uint32_t tick_rate);
void field_assert_error(test_field *field, const char *part);

// A walker that faces +z and has every ability.
rp_actor *field_spawn(test_field *field, float x, float z);

// They stand until they are changed.
rp_controls *field_controls(test_field *field, const rp_actor *actor);

// Takes one tick, in which the actor starts `act`.
void field_act(test_field *field, const rp_actor *actor);
void field_run(test_field *field, uint32_t ticks);

void field_apply(test_field *field, rp_actor *actor, const char *effect);
float field_damage(const test_field *field, const rp_actor *actor);

static inline rp_vec3 position_of(const rp_actor *actor) {
    return rp_body_of(actor->state)->motion.position;
}

#endif
