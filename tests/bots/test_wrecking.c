// A bot that cannot walk, with a rifle, among structures.
#include "bots/playing.h"
#include "destruction/ruin.h"

#include <stdlib.h>

enum { SEEDS = 4, PLAYED_SECONDS = 30 };

// One shot breaks a brick of the wall.
static const char game_format[] =
    "'attributes': {'Health': {'base': 10000}},"
    "'materials': {'clay': {'strength': 10, 'debris_size': 10}},"
    "'structures': {'wall': {'material': 'clay',"
    "  'parts': [{'size': [2, 2, 0.3], 'split': [[4, 1, 1]]}]}},"
    "'weapons': {'rifle': {'strike': {'hitscan': {'range': 99}, 'damage': 20},"
    "            'trigger': 'automatic', 'interval': 0.2}},"
    "'abilities': {'a': {'input': 'a', 'steps': [{'fire': 'right'}]}},"
    "'pawns': {'player': {'speed': 0.001, 'health': 'Health', 'weapons': {'right': ['rifle']},"
    "                     'abilities': ['a']}},"
    "'levels': {'plain': {'spawns': [{}], 'shapes': [{'kind': 'floor', 'size': [400, 400]}],"
    "           'structures': [{'structure': 'wall', 'at': [0, 0, %d]}]}}";

static table *open_range(int wall_z) {
    rp_arena arena = {0};
    table *self =
        table_open(&(table_options){.define = rp_arena_format(&arena, game_format, wall_z)});
    rp_arena_release(&arena);
    table_join(self, steady_link(0.1));
    table_settle(self);
    return self;
}

static uint32_t broken_bricks(const table *self) {
    const rp_wreck *wreck = rp_ruin_touch(self->world->ruin, 0);
    uint32_t count = 0;
    RP_EACH_CHILD (brick, wreck->structure, 0) {
        count += rp_part_is_broken(wreck, brick);
    }
    return count;
}

static uint32_t bricks_broken_at(int wall_z, uint64_t seed) {
    table *self = open_range(wall_z);
    rp_mind mind = {.dice = {seed}, .hands.lore = rp_allocate(1, sizeof(rp_lore))};
    for (uint32_t tick = 0; tick < PLAYED_SECONDS * self->rate; tick++) {
        play_tick(self, &mind);
    }
    uint32_t count = broken_bricks(self);
    free(mind.hands.lore);
    table_close(self);
    return count;
}

TEST(a_bot_without_enemies_turns_round_and_shoots_down_a_wall_that_is_near) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        assert_int_equal(bricks_broken_at(-20, seed), 4);
        assert_int_equal(bricks_broken_at(-60, seed), 0);
    }
}

static float health_of(const table *self, const guest *player) {
    return server_attribute(self, server_body(self, player), "Health");
}

TEST(a_bot_shoots_through_the_cover_that_its_foe_gets_behind) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        table *self = open_range(10);
        const guest *foe = table_join(self, steady_link(0.1));
        table_settle(self);
        server_place(self, server_body(self, self->guests), (rp_vec3){0.25F, 0, 0});
        server_place(self, server_body(self, foe), (rp_vec3){0.25F, 0, -8});
        rp_mind mind = {.dice = {seed}, .hands.lore = rp_allocate(1, sizeof(rp_lore))};
        while (health_of(self, foe) == 10000) {
            assert_in_range(self->world->stage.tick, 0, PLAYED_SECONDS * self->rate);
            play_tick(self, &mind);
        }
        server_place(self, server_body(self, foe), (rp_vec3){0.25F, 0, 12});
        mind.change_at += PLAYED_SECONDS;
        for (uint32_t tick = 0; tick < 3 * self->rate; tick++) {
            play_tick(self, &mind);
            assert_int_equal(mind.foe, rp_client_body(foe->client));
        }
        assert_true(rp_client_trace(foe->client, (rp_vector){0.25F, 1.5F, 0},
                                    (rp_vector){0.25F, 1.5F, 12}, 0) == 1);
        free(mind.hands.lore);
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_without_enemies_turns_round_and_shoots_down_a_wall_that_is_near),
        cmocka_unit_test(a_bot_shoots_through_the_cover_that_its_foe_gets_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
