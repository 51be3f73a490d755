// Seeded games that use most of the ability format, and seeded players for them.
#ifndef RP_TESTS_ABILITY_RANDOM_GAME_H
#define RP_TESTS_ABILITY_RANDOM_GAME_H

#include "sim/world.h"

typedef enum {
    GAME_PREDICTED, // a client can predict all that a lone actor does
    GAME_WITH_SERVER_ABILITIES
} game_kind;

// Adds the game as an RP_SCENARIO_FILE.
void random_game_write(rp_files *files, uint32_t seed, game_kind kind);

// Fails the test, with the errors, if they are no game.
rp_game *game_of_files(const rp_files *files);
rp_game *random_game(uint32_t seed, game_kind kind);

// An actor that has two of every three abilities.
void random_game_equip(rp_stage *stage, rp_actor *actor);

// The player's turn in a tick depends on nothing but these. It may aim at `target`, or that is 0.
rp_turn random_turn(const rp_rules *rules, uint32_t seed, uint32_t tick, rp_actor_id target);

// How many games a test tries: `usual`, or more if the environment has RIPOSTE_TEST_GAMES.
uint32_t random_game_count(uint32_t usual);

#endif
