// When shots are fired and where they go, recorded as a world's weapons hand them to strikes.
#include "base/hash.h"
#include "combat/weapon.h"
#include "link/table.h"

#include <stdio.h>
#include <stdlib.h>

static const uint32_t rates[] = {20, 60, 128};

typedef struct {
    double seconds;
    uint32_t cause;
    rp_aim aim;
} shot;

typedef struct {
    table *loaded;
    rp_world *world;
    rp_actor *body;
    uint32_t commands;
    RP_LIST(shot) shots;
} range;

static void record(rp_step *step, rp_system_id system, const void *deed) {
    assert_int_equal(system, RP_SYSTEM_STRIKES);
    range *self = ((rp_world *)step->stage->context)->observer.context;
    rp_aim aim = ((const rp_strike_deed *)deed)->aim;
    assert_true(aim.age >= 0 && aim.age < 1);
    double seconds = (step->stage->tick - 1 - (double)aim.age) / step->stage->tick_rate;
    *RP_LIST_PUSH(self->shots) = (shot){seconds, step->cause, aim};
}

// The body carries two weapons with these keys. Time 0 is the first tick.
static range *open_range(const char *keys, uint32_t rate, uint32_t seed) {
    char define[2048];
    snprintf(define, sizeof define,
             "'tags': ['Empty', 'Fire'],"
             "'weapons': {'gun': {'strike': {'hitscan': {'range': 9}}, %s},"
             "            'spare': {'extends': 'gun'}},"
             "'abilities': {"
             "  'fire': {'input': 'fire', 'ability_tags': ['Fire'], 'steps': [{'fire': 'right'}]},"
             "  'reload': {'input': 'reload', 'triggers': [{'event': 'Empty'}],"
             "             'steps': [{'reload': 'right'}]},"
             "  'stop': {'input': 'stop', 'cancel_abilities_with_tag': ['Fire']},"
             "  'swap': {'input': 'swap', 'steps': [{'switch_weapon': 'next'}]}},"
             "'pawns': {'soldier': {'weapons': {'right': ['gun', 'spare']},"
             "                      'abilities': ['fire', 'reload', 'stop', 'swap']}}",
             keys);
    range *self = rp_allocate(1, sizeof *self);
    self->loaded = table_load(&(table_options){.define = define});
    const rp_game *game = self->loaded->game;
    self->world = rp_world_create(&(rp_world_options){.game = game,
                                                      .level = RP_NONE,
                                                      .tick_rate = rate,
                                                      .slot_count = 1,
                                                      .seed = seed,
                                                      .observer.context = self});
    self->world->surroundings.delegate = record;
    self->body = rp_world_spawn(self->world, &(rp_arrangement){0});
    rp_pawn_equip(&self->world->stage, self->body, game->pawns);
    return self;
}

static void close_range(range *self) {
    rp_world_destroy(self->world);
    table_close(self->loaded);
    free(self->shots.items);
    free(self);
}

static void command(range *self, rp_command_kind kind, const char *button) {
    rp_turn *turn = self->world->turns;
    uint32_t number = rp_names_find(&self->loaded->game->rules.button_names, button);
    turn->commands[turn->command_count++] =
        (rp_command){.sequence = ++self->commands, .kind = kind, .subject = (uint16_t)number};
}

static void tick(range *self) {
    rp_world_tick(self->world);
    self->world->turns->command_count = 0;
}

// Goes on past the end, and then forgets the shots that came at or after it.
static range *hold_fire(const char *keys, uint32_t rate, uint32_t seconds) {
    range *self = open_range(keys, rate, 1);
    command(self, RP_COMMAND_PRESS, "fire");
    for (uint32_t count = 0; count <= (seconds + 1) * rate; count++) {
        tick(self);
    }
    while (self->shots.items[self->shots.count - 1].seconds > seconds - 1e-4) {
        self->shots.count--;
    }
    return self;
}

TEST(a_minute_has_the_same_shots_at_every_tick_rate) {
    static const struct {
        const char *keys;
        uint32_t shots;
    } cases[] = {
        {"'trigger': 'automatic', 'interval': '60 / 700'", 700},
        {"'trigger': 'automatic', 'interval': 0.005", 12000},
        // A burst every 0.26 + 2 * 0.07 seconds.
        {"'trigger': 'burst', 'interval': 0.26,"
         "'burst': {'shots': 3, 'interval': 0.07, 'repeats': true}",
         450},
        // A magazine every 29 * 0.07 + 0.97 seconds.
        {"'trigger': 'automatic', 'interval': 0.07, 'magazine': 30, 'reload': {'seconds': 0.97},"
         "'events': {'empty': 'Empty'}",
         600},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        for (size_t rate = 0; rate < RP_COUNT_OF(rates); rate++) {
            range *self = hold_fire(cases[index].keys, rates[rate], 60);
            // An interval is a whole number of microseconds, so 700 of them fall 0.2 ms short.
            uint32_t at_the_end = self->shots.items[self->shots.count - 1].seconds > 59.999;
            assert_int_equal(self->shots.count - at_the_end, cases[index].shots);
            close_range(self);
        }
    }
}

TEST(a_shot_between_ticks_has_its_exact_age) {
    for (size_t rate = 0; rate < RP_COUNT_OF(rates); rate++) {
        range *self = hold_fire("'trigger': 'automatic', 'interval': 0.013", rates[rate], 2);
        assert_int_equal(self->shots.count, 154);
        for (uint32_t index = 0; index < self->shots.count; index++) {
            assert_near(self->shots.items[index].seconds, index * 0.013, 1e-5);
        }
        close_range(self);
    }
}

static const char shotgun[] = "'trigger': 'automatic', 'interval': 0.03, 'pellets': 8,"
                              "'spread': {'angle': 2, 'bloom': 0.5, 'delay': 0, 'recovery': 5},"
                              "'recoil': {'up': 0.3, 'side': 0.2, 'delay': 0, 'recovery': 3}";

TEST(pellets_have_distinct_causes_and_the_same_aims_at_every_tick_rate) {
    range *slow = hold_fire(shotgun, 20, 3);
    range *fast = hold_fire(shotgun, 128, 3);
    assert_int_equal(slow->shots.count, 800);
    assert_int_equal(fast->shots.count, 800);
    for (uint32_t index = 0; index < slow->shots.count; index++) {
        const shot *one = &slow->shots.items[index];
        assert_int_equal(one->cause, fast->shots.items[index].cause);
        assert_int_equal(one->aim.yaw, fast->shots.items[index].aim.yaw);
        assert_int_equal(one->aim.pitch, fast->shots.items[index].aim.pitch);
        for (uint32_t earlier = 0; earlier < index; earlier++) {
            assert_int_not_equal(one->cause, slow->shots.items[earlier].cause);
        }
    }
    close_range(slow);
    close_range(fast);
}

static rp_vec3 direction_of(rp_aim aim) {
    return rp_vec3_facing(rp_angle_radians(aim.yaw), rp_angle_radians(aim.pitch));
}

// A quarter of a disc lies within half its radius. The aim is steep, where yaw and pitch distort.
TEST(spread_fills_its_cone_evenly) {
    range *self =
        open_range("'trigger': 'automatic', 'interval': 0.01, 'pellets': 32, 'spread': 8", 60, 1);
    rp_steering steep = {.yaw = 9000, .pitch = 15000};
    rp_body_of(self->body->state)->steering = steep;
    command(self, RP_COMMAND_PRESS, "fire");
    while (self->shots.count < 10000) {
        tick(self);
    }
    rp_vec3 middle = direction_of((rp_aim){.yaw = steep.yaw, .pitch = steep.pitch});
    rp_vec3 sum = {0};
    uint32_t inner = 0;
    for (uint32_t index = 0; index < self->shots.count; index++) {
        rp_vec3 way = direction_of(self->shots.items[index].aim);
        float degrees = asinf(rp_vec3_length(rp_vec3_cross(way, middle))) / RP_RADIANS_PER_DEGREE;
        assert_true(degrees <= 8.01F);
        inner += degrees < 4;
        sum = rp_vec3_add(sum, way);
    }
    assert_near((double)inner / self->shots.count, 0.25, 0.02);
    assert_near(rp_vec3_distance(rp_vec3_normalize(sum), middle), 0, 0.003);
    close_range(self);
}

static rp_aim first_aim(const char *keys, uint32_t seed) {
    range *self = open_range(keys, 60, seed);
    command(self, RP_COMMAND_PRESS, "fire");
    tick(self);
    rp_aim aim = self->shots.items[0].aim;
    close_range(self);
    return aim;
}

TEST(the_seed_decides_the_spread) {
    assert_int_equal(first_aim(shotgun, 7).yaw, first_aim(shotgun, 7).yaw);
    assert_int_not_equal(first_aim(shotgun, 7).yaw, first_aim(shotgun, 8).yaw);
}

TEST(only_a_muzzle_that_starts_shots_moves_them) {
    rp_aim shown = first_aim("'interval': 1, 'muzzle': {'offset': [-3, 0, 1]}", 1);
    assert_near(rp_vec3_distance(shown.origin, (rp_vec3){0, 1.35F, 0}), 0, 1e-4);
    assert_int_equal(shown.yaw, 0);
    rp_aim real = first_aim(
        "'interval': 1, 'muzzle': {'offset': [-3, 0, 1], 'starts_shots': true, 'converge': 4}", 1);
    assert_near(rp_vec3_distance(real.origin, (rp_vec3){-3, 1.35F, 1}), 0, 1e-4);
    assert_in_range(real.yaw, RP_FULL_TURN / 8 - 1, RP_FULL_TURN / 8 + 1);
}

static range *mash(const char *keys, uint32_t rate, uint32_t button_count) {
    static const char *const buttons[] = {"fire", "fire", "stop", "swap", "reload"};
    range *self = open_range(keys, rate, 1);
    uint32_t generator = rate;
    for (uint32_t count = 0; count < 20 * rate; count++) {
        for (int tap_count = 0; tap_count < RP_MAX_COMMANDS_IN_TICK / 2; tap_count++) {
            const char *button = buttons[rp_random_below(&generator, button_count)];
            command(self, RP_COMMAND_PRESS, button);
            command(self, RP_COMMAND_RELEASE, button);
        }
        tick(self);
    }
    return self;
}

// Each weapon may fire `shots` in `seconds`, and no more in any such span.
TEST(mashing_switching_and_cancelling_gain_no_rate) {
    static const struct {
        const char *keys;
        uint32_t shots;
        double seconds;
    } cases[] = {
        {"'interval': 0.33", 1, 0.33},
        {"'trigger': 'automatic', 'interval': 0.07", 1, 0.07},
        {"'trigger': 'charge', 'interval': 0.21, 'charge': {'seconds': 1}", 1, 0.21},
        {"'trigger': 'burst', 'interval': 0.5, 'burst': {'shots': 3, 'interval': 0.03}", 3, 0.56},
        {"'interval': 0.11, 'magazine': 2, 'reload': {'seconds': 0.01, 'rounds': 1}", 1, 0.11},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        for (size_t rate = 0; rate < RP_COUNT_OF(rates); rate++) {
            range *self = mash(cases[index].keys, rates[rate], 5);
            const shot *shots = self->shots.items;
            assert_true(self->shots.count > 10);
            for (uint32_t later = cases[index].shots; later < self->shots.count; later++) {
                double span = shots[later].seconds - shots[later - cases[index].shots].seconds;
                assert_true(span >= cases[index].seconds - 1e-4);
            }
            close_range(self);
        }
    }
}

TEST(mashing_gets_the_weapons_own_rate_at_every_tick_rate) {
    for (size_t rate = 0; rate < RP_COUNT_OF(rates); rate++) {
        range *self = mash("'interval': 0.33", rates[rate], 1);
        assert_int_equal(self->shots.count, 61);
        close_range(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_minute_has_the_same_shots_at_every_tick_rate),
        cmocka_unit_test(a_shot_between_ticks_has_its_exact_age),
        cmocka_unit_test(pellets_have_distinct_causes_and_the_same_aims_at_every_tick_rate),
        cmocka_unit_test(spread_fills_its_cone_evenly),
        cmocka_unit_test(the_seed_decides_the_spread),
        cmocka_unit_test(only_a_muzzle_that_starts_shots_moves_them),
        cmocka_unit_test(mashing_switching_and_cancelling_gain_no_rate),
        cmocka_unit_test(mashing_gets_the_weapons_own_rate_at_every_tick_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
