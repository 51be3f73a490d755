// What must hold of animation state under any abilities, cancels, hits and time scales.
#include "base/hash.h"
#include "game/systems.h"
#include "link/puppet.h"
#include "src/client.h"

#include <stdlib.h>

static const uint32_t rates[] = {20, 30, 60, 128};

// RIPOSTE_SEEDS asks for a longer search.
static uint32_t seed_count(void) {
    const char *given = getenv("RIPOSTE_SEEDS");
    return given != NULL ? (uint32_t)strtoul(given, NULL, 10) : 8;
}

static void meddle(table *self, rp_actor *hero, rp_actor *rival, uint32_t *generator) {
    static const float scales[] = {0, 0.01F, 0.3F, 1.5F, 16};
    rp_stage *stage = &self->world->stage;
    uint16_t ability = (uint16_t)rp_random_below(generator, stage->rules->ability_count);
    uint32_t choice = rp_random_below(generator, 2 * self->rate);
    if (choice < 4) {
        rp_ability_activate(stage, hero, ability, choice < 2 ? rival->id : 0,
                            rp_stage_new_cause(stage));
    } else if (choice < 7) {
        rp_ability_cancel(stage, hero, ability);
    } else if (choice == 7) {
        start(self, rival, ability % 2 == 0 ? "blast" : "shove", hero->id);
    } else if (choice == 8) {
        rp_actor_scale_time(stage, hero, scales[ability % RP_COUNT_OF(scales)],
                            rp_random_below(generator, self->rate));
    } else if (choice == 9) {
        server_apply(self, hero, ability % 4 == 0 ? "guard" : "limp");
    }
}

static bool has_open_window(const table *self, const rp_actor *actor, const char *name) {
    const rp_animator *animator = rp_animator_of(actor->state);
    uint16_t tag = rp_rules_find_tag(&self->game->rules, name);
    bool is_open = false;
    for (uint32_t layer = 0; layer < self->game->rigs->layer_count; layer++) {
        for (uint32_t open = animator->tracks[layer].open_windows; open != 0; open &= open - 1) {
            const rp_clip *clip = rp_segment_clip(self->game->rigs, rp_playing(animator, layer));
            is_open |= clip->windows[__builtin_ctz(open)].tag == tag;
        }
    }
    return is_open;
}

static void assert_is_in_order(const table *self, const rp_actor *actor) {
    assert_true(rp_character_is_sound(actor->state, self->game));
    assert_int_equal(server_has_tag(self, actor, "Safe"), has_open_window(self, actor, "Safe"));
    assert_int_equal(server_has_tag(self, actor, "Free"), has_open_window(self, actor, "Free"));
}

static void assert_comes_to_rest(table *self, const rp_actor *actor) {
    table_wait(self, 5);
    assert_int_equal(rp_section_words(actor->state, RP_SECTION_RUNNING), 0);
    assert_string_equal(state_of(self, actor, 0), "idle");
    assert_string_equal(state_of(self, actor, 1), "rest");
    assert_false(server_has_tag(self, actor, "Safe") || server_has_tag(self, actor, "Free"));
}

typedef struct {
    table *table;
    rp_actor *hero;
    rp_actor *rival;
    uint32_t generator;
} duel;

static duel open_duel(uint32_t seed) {
    table *self = open_stunts(rates[seed % RP_COUNT_OF(rates)]);
    self->forgets_events = true;
    rp_actor *hero = spawn_puppet(self, FENCE_X, 1);
    return (duel){self, hero, spawn_puppet(self, FENCE_X, -3), rp_hash_pair(seed, 1)};
}

static void play_tick(duel *self) {
    if (rp_random_below(&self->generator, self->table->rate) == 0) {
        float forward = (float)rp_random_below(&self->generator, 4) / 2 - 0.5F;
        drive(self->table, self->hero, forward, 0, 360 * rp_random_fraction(&self->generator));
    }
    meddle(self->table, self->hero, self->rival, &self->generator);
    table_tick(self->table);
}

// Leaves the tick in which the actor is next looked at as a rollback does.
static void restore(duel *self) {
    rp_stage *stage = &self->table->world->stage;
    rp_state *saved = NULL;
    rp_state_copy(stage->pool, &saved, self->hero->state);
    rp_actor_restore(stage, self->hero, saved);
    rp_pool_give_back(stage->pool, saved);
}

TEST(an_actor_restored_in_every_tick_does_what_a_sleeping_one_does_and_both_come_to_rest) {
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        duel sleeping = open_duel(seed);
        duel restored = open_duel(seed);
        for (uint32_t tick = 0; tick < 200 * sleeping.table->rate; tick++) {
            restore(&restored);
            play_tick(&sleeping);
            play_tick(&restored);
            assert_true(rp_state_equal(sleeping.hero->state, restored.hero->state));
            assert_is_in_order(sleeping.table, sleeping.hero);
        }
        drive(sleeping.table, sleeping.hero, 0, 0, 0);
        assert_comes_to_rest(sleeping.table, sleeping.hero);
        table_close(sleeping.table);
        table_close(restored.table);
    }
}

static void assert_has_timeline(const guest *player, const rp_actor *body) {
    rp_playback playback;
    double time;
    assert_true(
        rp_shown_playback(rp_inner_client_of(player->client)->play, body->id, &playback, &time));
    assert_memory_equal(playback.timeline, &rp_animator_of(body->state)->timeline,
                        sizeof(rp_timeline));
}

TEST(the_owner_and_a_watcher_end_each_bout_with_the_servers_timeline) {
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        table *self = open_stunts(rates[seed % RP_COUNT_OF(rates)]);
        guest *hero = table_join(self, bad_link(seed));
        guest *watcher = table_join(self, bad_link(seed + 1));
        self->forgets_events = true;
        table_settle(self);
        rp_actor *body = server_body(self, hero);
        uint32_t generator = rp_hash_pair(seed, 2);
        for (int bout = 0; bout < 5; bout++) {
            server_place(self, body, (rp_vec3){FENCE_X, 0, 0});
            for (uint32_t tick = 0; tick < 5 * self->rate; tick++) {
                play_at_random(hero);
                meddle(self, body, server_body(self, watcher), &generator);
                table_tick(self);
                assert_is_in_order(self, body);
            }
            stop_playing(hero);
            table_wait(self, 6);
            assert_comes_to_rest(self, body);
            assert_has_timeline(hero, body);
            assert_has_timeline(watcher, body);
        }
        table_close(self);
    }
}

static void assert_time_goes_on(const guest *player, const rp_actor *body, double *latest) {
    rp_playback playback;
    double time;
    assert_true(
        rp_shown_playback(rp_inner_client_of(player->client)->play, body->id, &playback, &time));
    assert_true(time >= *latest);
    *latest = time;
}

static void assert_told_as_often(const table *self, const char *tag, const char *attribute) {
    const rp_actor *body = server_body(self, self->guests);
    uint32_t count = (uint32_t)server_attribute(self, body, attribute);
    assert_true(count > 0);
    assert_int_equal(count_notifies(&self->guests[0], body->id, tag), count);
    assert_int_equal(count_notifies(&self->guests[1], body->id, tag), count);
}

// The watcher stands on the cliff, where nothing bumps into it.
TEST(undisturbed_play_needs_no_correction_and_tells_everyone_each_notify_once) {
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        table *self = open_stunts(rates[seed % RP_COUNT_OF(rates)]);
        guest *hero = table_join(self, steady_link(0.2));
        guest *watcher = table_join(self, steady_link(0.1));
        hero->generator = rp_hash_pair(seed, 3);
        table_settle(self);
        const rp_actor *body = server_body(self, hero);
        server_place(self, server_body(self, watcher), (rp_vec3){CLIFF_X, 6, 4});
        server_place(self, server_body(self, hero), (rp_vec3){CLIFF_X, 0, -5});
        table_wait(self, 1);
        uint64_t corrections = stats_of(hero).corrections;
        double times[2] = {0};
        for (uint32_t tick = 0; tick < 60 * self->rate; tick++) {
            play_at_random(hero);
            table_tick(self);
            assert_time_goes_on(hero, body, &times[0]);
            assert_time_goes_on(watcher, body, &times[1]);
        }
        stop_playing(hero);
        table_wait(self, 6);
        assert_comes_to_rest(self, body);
        assert_int_equal(stats_of(hero).corrections, corrections);
        assert_told_as_often(self, "Turn", "Turns");
        assert_told_as_often(self, "Step", "Steps");
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            an_actor_restored_in_every_tick_does_what_a_sleeping_one_does_and_both_come_to_rest),
        cmocka_unit_test(the_owner_and_a_watcher_end_each_bout_with_the_servers_timeline),
        cmocka_unit_test(undisturbed_play_needs_no_correction_and_tells_everyone_each_notify_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
