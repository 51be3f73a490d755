// A bot's mind against a dummy, in virtual time, in a game that it knows nothing of.
#include "bots/playing.h"

#include <stdlib.h>

enum { MAGAZINE = 5, FULL_HEALTH = 10000, DUMMY_METRES = 30, PLAYED_SECONDS = 30, SEEDS = 4 };

// The dummy stands behind the player. The rifle never reloads by itself, and takes 1 health a shot.
static const char game_format[] =
    "'attributes': {'Health': {'base': %d}},"
    "'weapons': {'rifle': {'strike': {'hitscan': {'range': 99}, 'damage': 1}, 'magazine': %d,"
    "            'trigger': 'automatic', 'interval': 0.1, 'reload': {'seconds': 0.5}}},"
    "'abilities': {'a': {'input': 'a', 'steps': [{'fire': 'right'}]},"
    "              'b': {'input': 'b', 'steps': [{'reload': 'right'}]},"
    "              'c': {'input': 'c', 'steps': [{'lock_on': {'range': 99, 'angle': 90}}]}},"
    "'pawns': {'dummy': {'health': 'Health', 'playable': false},"
    "          'player': {%s 'weapons': {'right': ['rifle']}, 'abilities': ['a', 'b', 'c']}},"
    "'levels': {'plain': {'spawns': [{}], 'shapes': [{'kind': 'floor', 'size': [400, 400]}],"
    "           'population': [{'pawn': 'dummy', 'at': [0, 0, -%d]}]}}";

typedef struct {
    float hits;
    float nearest_metres;
    bool has_locked_on;
    uint32_t lock_presses;
} outcome;

static const rp_actor *dummy_in(const table *self) {
    const rp_actor *actor = self->world->stage.actors;
    while (actor->state == NULL || rp_pawn_of(self->game, actor->state)->is_playable) {
        actor++;
    }
    return actor;
}

static void observe(const table *self, const guest *player, outcome *seen) {
    const rp_actor *dummy = dummy_in(self);
    float metres = rp_vec3_distance(rp_body_of(dummy->state)->motion.position,
                                    rp_body_of(server_body(self, player)->state)->motion.position);
    seen->hits = FULL_HEALTH - server_attribute(self, dummy, "Health");
    seen->nearest_metres = rp_min(seen->nearest_metres, metres);
    seen->has_locked_on |= rp_gear_of(player->client).lock == dummy->id;
}

static outcome play(const char *pawn_keys, uint64_t seed) {
    rp_arena arena = {0};
    table *self =
        table_open(&(table_options){.define = rp_arena_format(&arena, game_format, FULL_HEALTH,
                                                              MAGAZINE, pawn_keys, DUMMY_METRES),
                                    .settings = "'match': {'level': 'plain', 'pawn': 'player'}"});
    guest *player = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_mind mind = {.dice = {seed}, .hands.lore = rp_allocate(1, sizeof(rp_lore))};
    outcome seen = {.nearest_metres = DUMMY_METRES};
    for (uint32_t tick = 0; tick < PLAYED_SECONDS * self->rate; tick++) {
        play_tick(self, &mind);
        observe(self, player, &seen);
    }
    seen.lock_presses = server_starts(self, "c");
    free(mind.hands.lore);
    table_close(self);
    rp_arena_release(&arena);
    return seen;
}

TEST(a_bot_finds_out_how_to_reload) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        assert_true(play("", seed).hits > 6 * MAGAZINE);
    }
}

// Pressing at random would come to a third of its tries, which are about one a second.
TEST(a_bot_locks_on_and_then_leaves_the_button_alone) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome seen = play("", seed);
        assert_true(seen.has_locked_on);
        assert_in_range(seen.lock_presses, 1, PLAYED_SECONDS / 5);
    }
}

TEST(a_bot_turns_a_tank_round_and_drives_it_into_range) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome seen = play("'movement': {'kind': 'tank'},", seed);
        assert_true(seen.nearest_metres < DUMMY_METRES * 0.4F);
        assert_true(seen.hits > MAGAZINE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_finds_out_how_to_reload),
        cmocka_unit_test(a_bot_locks_on_and_then_leaves_the_button_alone),
        cmocka_unit_test(a_bot_turns_a_tank_round_and_drives_it_into_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
