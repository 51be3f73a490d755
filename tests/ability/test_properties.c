// What holds for every game, tried on seeded random ones.
#include "ability/random_game.h"
#include "base/hash.h"
#include "game/load.h"
#include "game/step.h"
#include "game/systems.h"
#include "support/check.h"

#include <stdlib.h>

enum { TICKS = 300, ACTORS = 3, ROLLBACK_TICKS = 16 };

#define REQUIRE(condition, seed)                                                  \
    do {                                                                          \
        if (!(condition)) {                                                       \
            fail_msg("in the game of seed %u: %s", (unsigned)(seed), #condition); \
        }                                                                         \
    } while (false)

typedef struct {
    uint32_t starts;
    uint32_t cues_added;
    uint32_t cues_removed;
} tally;

static void count_notice(void *context, const rp_notice *notice, const rp_vec3 *place) {
    (void)place;
    tally *seen = context;
    seen->starts +=
        notice->kind == RP_NOTICE_ACTIVATION && notice->verdict.answer == RP_ANSWER_ACTIVATED;
    seen->cues_added += notice->kind == RP_NOTICE_CUE_ADDED;
    seen->cues_removed += notice->kind == RP_NOTICE_CUE_REMOVED;
}

static rp_world *populate(const rp_game *game, uint32_t seed, uint32_t actor_count, tally *seen) {
    rp_world *world = rp_world_create(&(rp_world_options){
        .game = game,
        .level = RP_NONE,
        .tick_rate = seed % 2 == 0 ? 60 : 20 + seed % 109,
        .slot_count = actor_count,
        .seed = seed,
        .observer = {.context = seen, .notice = count_notice},
    });
    for (uint32_t slot = 0; slot < actor_count; slot++) {
        rp_arrangement arrangement = {.position.x = 3.0F * (float)slot};
        random_game_equip(&world->stage, rp_world_spawn(world, &arrangement));
    }
    return world;
}

// Each actor aims at the next.
static void play_tick(rp_world *world, uint32_t seed) {
    rp_stage *stage = &world->stage;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        rp_actor_id next = stage->actors[(slot + 1) % stage->actor_count].id;
        world->turns[slot] = random_turn(stage->rules, seed + slot, stage->tick + 1, next);
    }
    rp_characters_step(stage);
}

static bool is_bare(const rp_state *state) {
    return rp_section_words(state, RP_SECTION_GRANTS) == 0 &&
           rp_section_words(state, RP_SECTION_EFFECTS) == 0;
}

// Returns whether there was nothing to take. Taking one thing may bring another.
static bool strip(rp_stage *stage, rp_actor *actor) {
    bool was_bare = is_bare(actor->state);
    for (uint32_t ability = 0; ability < stage->rules->ability_count; ability++) {
        for (uint32_t grant = 0; grant < 4 * TICKS; grant++) {
            rp_ability_revoke(stage, actor, (uint16_t)ability);
        }
    }
    for (uint32_t effect = 0; effect < stage->rules->effect_count; effect++) {
        rp_effect_remove(stage, actor, (uint16_t)effect, RP_NEVER);
    }
    return was_bare;
}

static bool strip_all(rp_stage *stage) {
    for (uint32_t round = 0; round < 100; round++) {
        bool were_bare = true;
        for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
            were_bare &= strip(stage, &stage->actors[slot]);
        }
        if (were_bare) {
            return true;
        }
    }
    return false;
}

static void require_nothing_left(const rp_state *left, const rp_rules *rules, uint32_t seed) {
    for (rp_section section = RP_SECTION_GRANTS; section < RP_SECTION_COUNT; section++) {
        REQUIRE(rp_section_words(left, section) == 0, seed);
    }
    for (uint32_t id = 0; id < rules->attribute_count; id++) {
        const rp_attribute_value *value = rp_state_attribute(left, rules, (uint16_t)id);
        REQUIRE(value->current == value->base && isfinite(value->base), seed);
    }
}

TEST(removing_everything_restores_values_tags_and_cues) {
    uint32_t starts = 0;
    uint32_t games = random_game_count(60);
    for (uint32_t seed = 0; seed < games; seed++) {
        tally seen = {0};
        rp_game *game = random_game(seed, GAME_WITH_SERVER_ABILITIES);
        rp_world *world = populate(game, seed, ACTORS, &seen);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            play_tick(world, seed);
            for (uint32_t slot = 0; slot < ACTORS; slot++) {
                REQUIRE(rp_character_is_sound(world->stage.actors[slot].state, game), seed);
            }
        }
        REQUIRE(strip_all(&world->stage), seed);
        for (uint32_t tick = 0; tick < 10 * world->stage.tick_rate; tick++) {
            play_tick(world, seed);
        }
        for (uint32_t slot = 0; slot < ACTORS; slot++) {
            require_nothing_left(world->stage.actors[slot].state, &game->rules, seed);
        }
        REQUIRE(seen.cues_added == seen.cues_removed, seed);
        starts += seen.starts;
        rp_world_destroy(world);
        rp_game_destroy(game);
    }
    assert_true(starts > 50 * games);
}

// The client is woken by each restore, while the server's actor may sleep through those ticks.
static void require_rollbacks_agree(rp_world *server, rp_world *client, uint32_t seed) {
    rp_state *history[TICKS + 1] = {0};
    rp_state_copy(&server->pool, &history[0], server->stage.actors->state);
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        play_tick(server, seed);
        rp_state_copy(&server->pool, &history[tick], server->stage.actors->state);
    }
    client->stage.is_authority = false;
    client->stage.generator = ~seed;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        client->stage.tick = tick;
        rp_actor_restore(&client->stage, client->stage.actors, history[tick]);
        uint32_t last = rp_min_u32(tick + (tick % 8 == 0 ? ROLLBACK_TICKS : 1), TICKS);
        while (client->stage.tick < last) {
            play_tick(client, seed);
            REQUIRE(rp_state_equal(client->stage.actors->state, history[client->stage.tick]), seed);
        }
    }
}

TEST(restoring_and_running_again_equals_running_once) {
    for (uint32_t seed = 0; seed < random_game_count(100); seed++) {
        tally seen = {0};
        rp_game *game = random_game(seed, GAME_PREDICTED);
        rp_world *server = populate(game, seed, 1, &seen);
        rp_world *client = populate(game, seed, 1, &seen);
        require_rollbacks_agree(server, client, seed);
        rp_world_destroy(client);
        rp_world_destroy(server);
        rp_game_destroy(game);
    }
}

TEST(sleeping_changes_nothing_among_several_actors) {
    for (uint32_t seed = 0; seed < random_game_count(40); seed++) {
        tally seen = {0};
        rp_game *game = random_game(seed, GAME_WITH_SERVER_ABILITIES);
        rp_world *sleepy = populate(game, seed, ACTORS, &seen);
        rp_world *wakeful = populate(game, seed, ACTORS, &seen);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            for (uint32_t slot = 0; slot < ACTORS; slot++) {
                wakeful->stage.actors[slot].wake_tick = 0;
            }
            play_tick(sleepy, seed);
            play_tick(wakeful, seed);
            REQUIRE(rp_world_hash(sleepy) == rp_world_hash(wakeful), seed);
        }
        rp_world_destroy(wakeful);
        rp_world_destroy(sleepy);
        rp_game_destroy(game);
    }
}

typedef RP_LIST(uint64_t) cause_list;

static void keep_cause(void *context, const rp_notice *notice, const rp_vec3 *place) {
    (void)place;
    if (notice->kind <= RP_NOTICE_ACTIVATION) {
        uint32_t what = rp_hash_pair(notice->actor, (uint32_t)notice->kind << 16 | notice->subject);
        *RP_LIST_PUSH(*(cause_list *)context) = (uint64_t)what << 32 | notice->cause;
    }
}

static int compare_causes(const void *first, const void *second) {
    return memcmp(first, second, sizeof(uint64_t));
}

// A client matches the server's news to its predictions by cause. Causes are hashes, so this leaves
// out the games whose chains run away, where some would meet by chance.
TEST(no_two_cues_or_activations_have_the_same_cause) {
    for (uint32_t seed = 0; seed < random_game_count(60); seed++) {
        cause_list causes = {0};
        rp_game *game = random_game(seed, GAME_WITH_SERVER_ABILITIES);
        rp_world *world = populate(game, seed, ACTORS, &(tally){0});
        world->observer = (rp_observer){.context = &causes, .notice = keep_cause};
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            play_tick(world, seed);
        }
        qsort(causes.items, causes.count, sizeof *causes.items, compare_causes);
        for (uint32_t index = 1; index < causes.count && world->stage.fault_count == 0; index++) {
            REQUIRE(causes.items[index] != causes.items[index - 1], seed);
        }
        free(causes.items);
        rp_world_destroy(world);
        rp_game_destroy(game);
    }
}

// The length of the block is the one thing that the receiver has measured itself.
static void damage(rp_state *victim, uint32_t *generator) {
    static const uint32_t extremes[] = {0, 1, UINT32_MAX, INT32_MAX, 0x7fc00000, 0xff800000};
    uint32_t length = victim->starts[RP_SECTION_COUNT];
    uint32_t place = rp_random_below(generator, length + RP_SHARED_SECTIONS);
    uint32_t *word = place < length ? &victim->words[place] : &victim->starts[place - length];
    const uint32_t choices[] = {
        *word ^ 1U << rp_random_below(generator, 4),
        *word ^ 1U << (16 + rp_hash_pair(place, *word) % 16),
        extremes[rp_hash_pair(*word, place) % RP_COUNT_OF(extremes)],
        victim->words[rp_hash_pair(*word, length) % length],
    };
    *word = choices[rp_random_below(generator, RP_COUNT_OF(choices))];
}

// Returns whether the damaged state was accepted.
static bool try_damaged(const rp_world *server, rp_world *client, uint32_t seed) {
    uint32_t generator = rp_hash_pair(seed, server->stage.tick);
    rp_state *victim = NULL;
    rp_state_copy(&client->pool, &victim, server->stage.actors->state);
    for (uint32_t count = 1 + rp_random_below(&generator, 4); count > 0; count--) {
        damage(victim, &generator);
    }
    bool is_accepted = rp_character_is_sound(victim, client->surroundings.game);
    if (is_accepted) {
        client->stage.tick = server->stage.tick;
        rp_actor_restore(&client->stage, client->stage.actors, victim);
        for (uint32_t tick = 0; tick < ROLLBACK_TICKS; tick++) {
            play_tick(client, seed);
        }
        REQUIRE(client->stage.depth == 0 && client->stage.actors->limit_holds == 0, seed);
    }
    rp_pool_give_back(&client->pool, victim);
    return is_accepted;
}

// The sanitizers are the judge of what the steps touch.
TEST(a_damaged_state_is_refused_or_safe_to_step) {
    uint32_t accepted = 0;
    uint32_t games = random_game_count(20);
    for (uint32_t seed = 0; seed < games; seed++) {
        tally seen = {0};
        rp_game *game = random_game(seed, GAME_WITH_SERVER_ABILITIES);
        rp_world *server = populate(game, seed, 2, &seen);
        rp_world *client = populate(game, seed, 1, &seen);
        client->stage.is_authority = false;
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            play_tick(server, seed);
            accepted += try_damaged(server, client, seed);
        }
        rp_world_destroy(client);
        rp_world_destroy(server);
        rp_game_destroy(game);
    }
    assert_in_range(accepted, games * TICKS / 10, games * TICKS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_everything_restores_values_tags_and_cues),
        cmocka_unit_test(restoring_and_running_again_equals_running_once),
        cmocka_unit_test(sleeping_changes_nothing_among_several_actors),
        cmocka_unit_test(no_two_cues_or_activations_have_the_same_cause),
        cmocka_unit_test(a_damaged_state_is_refused_or_safe_to_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
