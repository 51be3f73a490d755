// A dodge or a parry that races a hit, and what a client gains by lying about either: nothing.
#include "damage/ring.h"
#include "sim/damage/landing.h"

// At 60 ticks a second, each window is open for 6.
static const ring_options duel = {
    .rules = "'dodge': 'Window.Dodge', 'parry': {'tag': 'Window.Parry', 'angle': 360}",
    .abilities = "'shot': {'input': 'shot',"
                 "  'steps': [{'strike': {'hitscan': {'range': 4}, 'damage': 1}}]},"
                 "'dodge': {'input': 'dodge', 'activation_owned_tags': ['Window.Dodge'],"
                 "  'steps': [{'wait': 0.1}]},"
                 "'parry': {'input': 'parry', 'activation_owned_tags': ['Window.Parry'],"
                 "  'steps': [{'wait': 0.1}]},"};

enum { WINDOW_TICKS = 6, CAP_TICKS = 24 };

static rp_landing land(table *self, const rp_actor *attacker, const rp_actor *victim,
                       uint32_t rewound_ticks) {
    rp_blow blow = {.strike = self->game->strikes->list.items[0], .striker = attacker->id};
    return rp_blow_land(self->world, &blow,
                        &(rp_impact){.victim = victim->id,
                                     .direction = {0, 0, 1},
                                     .zone = RP_NONE,
                                     .share = 1,
                                     .view_lag = (uint16_t)(rewound_ticks * RP_LAG_STEPS_IN_TICK)});
}

static void run_world(table *self, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        rp_world_tick(self->world);
    }
}

TEST(a_dodge_counts_if_it_was_open_at_any_time_since_the_moment_that_the_attacker_saw) {
    table *self = ring_open(&duel, 0, 0);
    rp_actor *attacker = ring_minion(self, (rp_vec3){0, 0, 0});
    rp_actor *victim = ring_minion(self, (rp_vec3){0, 0, 3});
    ring_act(self, victim, "dodge", NULL);
    assert_int_equal(land(self, attacker, victim, 12), RP_LANDING_EVADED);
    run_world(self, WINDOW_TICKS + 10);
    assert_int_equal(land(self, attacker, victim, 0), RP_LANDING_HIT);
    assert_int_equal(land(self, attacker, victim, 10), RP_LANDING_HIT);
    for (uint32_t claimed = 11; claimed < 1000; claimed++) {
        assert_int_equal(land(self, attacker, victim, claimed), RP_LANDING_EVADED);
    }
    run_world(self, CAP_TICKS - 10);
    assert_int_equal(land(self, attacker, victim, 1000), RP_LANDING_HIT);
    table_close(self);
}

TEST(a_parry_counts_only_if_it_is_open_now) {
    table *self = ring_open(&duel, 0, 0);
    rp_actor *attacker = ring_minion(self, (rp_vec3){0, 0, 0});
    rp_actor *victim = ring_minion(self, (rp_vec3){0, 0, 3});
    ring_act(self, victim, "parry", NULL);
    assert_int_equal(land(self, attacker, victim, 12), RP_LANDING_BLOCKED);
    run_world(self, WINDOW_TICKS + 1);
    assert_int_equal(land(self, attacker, victim, 12), RP_LANDING_HIT);
    table_close(self);
}

static void order(table *self, const rp_actor *actor, const char *ability, bool is_now) {
    rp_turn *turn = &self->world->turns[rp_actor_slot(actor->id)];
    turn->command_count = is_now;
    turn->commands[0] =
        (rp_command){.sequence = self->world->stage.tick,
                     .kind = RP_COMMAND_ACTIVATE,
                     .subject = (uint16_t)rp_names_find(&self->game->rules.ability_names, ability)};
}

static bool is_saved_by(const char *ability, uint32_t lead_ticks, bool victim_acts_first) {
    table *self = ring_open(&duel, 0, 0);
    rp_actor *first = ring_minion(self, (rp_vec3){0, 0, victim_acts_first ? 3 : 0});
    rp_actor *second = ring_minion(self, (rp_vec3){0, 0, victim_acts_first ? 0 : 3});
    rp_actor *victim = victim_acts_first ? first : second;
    run_world(self, 2);
    for (uint32_t tick = 0; tick <= lead_ticks; tick++) {
        order(self, victim, ability, tick == 0);
        order(self, victim_acts_first ? second : first, "shot", tick == lead_ticks);
        run_world(self, 1);
    }
    bool is_saved = server_attribute(self, victim, "Health") == 100;
    table_close(self);
    return is_saved;
}

TEST(a_window_covers_the_ticks_after_its_press_whoever_acts_first) {
    static const uint32_t leads[] = {0, 1, WINDOW_TICKS, WINDOW_TICKS + 1};
    for (size_t index = 0; index < 2 * RP_COUNT_OF(leads); index++) {
        uint32_t lead = leads[index / 2];
        assert_int_equal(is_saved_by("dodge", lead, index % 2), lead >= 1 && lead <= WINDOW_TICKS);
        assert_int_equal(is_saved_by("parry", lead, index % 2), lead >= 1 && lead <= WINDOW_TICKS);
    }
}

// At 200 ms the attacker sees the victim about 0.3 s late, so neither window has shown by the shot.
TEST(over_a_link_the_defender_wins_and_is_not_corrected) {
    static const struct {
        const char *button;
        double lead_seconds;
        rp_hit_outcome outcome;
    } races[] = {{"dodge", 0.05, RP_HIT_DODGED},
                 {"dodge", 0.2, RP_HIT_DODGED},
                 {"parry", 0.05, RP_HIT_PARRIED},
                 {"parry", 0.2, RP_HIT_HURT},
                 {"dodge", 0.6, RP_HIT_HURT}};
    table *self = ring_open(&duel, 2, 0.2);
    guest *victim = &self->guests[1];
    for (size_t index = 0; index < RP_COUNT_OF(races); index++) {
        uint64_t corrections = stats_of(victim).corrections;
        tap(victim, races[index].button);
        table_wait(self, races[index].lead_seconds);
        tap(&self->guests[0], "shot");
        table_wait(self, 1);
        assert_int_equal(count_events(&self->guests[0], RP_EVENT_HIT), index + 1);
        assert_int_equal(last_event(victim, RP_EVENT_HIT)->hit.outcome, races[index].outcome);
        assert_int_equal(stats_of(victim).corrections - corrections,
                         races[index].outcome == RP_HIT_HURT);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_dodge_counts_if_it_was_open_at_any_time_since_the_moment_that_the_attacker_saw),
        cmocka_unit_test(a_parry_counts_only_if_it_is_open_now),
        cmocka_unit_test(a_window_covers_the_ticks_after_its_press_whoever_acts_first),
        cmocka_unit_test(over_a_link_the_defender_wins_and_is_not_corrected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
