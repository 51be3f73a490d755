// The player's own body, at 200 ms with 30 ms of jitter and 10% loss unless a test says otherwise.
#include "link/table.h"

static const table_options long_match = {
    .settings = "'match': {'level': 'arena', 'pawn': 'mage', 'seconds': 9000}"};

static const table_options duel = {
    .define =
        "'tags': ['State.Stun', 'Cue.Dash', 'Cue.Trail', 'Cue.Burn', 'Cooldown.Dash'],"
        "'attributes': {'Stamina': {'base': 100}, 'Health': {'base': 100}},"
        "'effects': {"
        "  'stun': {'duration': 2, 'granted_tags': ['State.Stun']},"
        "  'trail': {'duration': 0.5, 'cues': ['Cue.Trail']},"
        "  'burn': {'modifiers': [{'attribute': 'Health', 'value': -10}], 'cues': ['Cue.Burn']}},"
        "'abilities': {"
        "  'dash': {'input': 'dash', 'cost': {'Stamina': 30},"
        "    'cooldown': {'seconds': 5, 'tags': ['Cooldown.Dash']},"
        "    'activation_blocked_tags': ['State.Stun'],"
        "    'steps': [{'cue': 'Cue.Dash'}, {'apply': 'trail'}, {'wait': 0.5}]},"
        "  'tap': {'input': 'tap', 'steps': []},"
        "  'hold': {'input': 'hold', 'steps': [{'wait_input': 'release'}]},"
        "  'pray': {'input': 'pray', 'net': 'server', 'cooldown': 9, 'steps': [{'apply': "
        "'burn'}]}}"};

static table *open_alone(const table_options *options, rp_impairment link) {
    table *self = table_open(options);
    table_join(self, link);
    table_settle(self);
    return self;
}

static size_t running_count(const guest *player) {
    return rp_client_running(player->client, rp_client_body(player->client), NULL, 0);
}

TEST(an_ability_starts_in_the_tick_of_its_press) {
    for (uint32_t seed = 0; seed < 10; seed++) {
        table *self = open_alone(&duel, bad_link(seed));
        guest *hero = self->guests;
        uint32_t tick = stats_of(hero).tick;
        press(hero, "dash");
        while (stats_of(hero).tick == tick) {
            assert_int_equal(count_activations(hero, RP_ACTIVATION_PREDICTED), 0);
            table_tick(self);
        }
        assert_int_equal(count_activations(hero, RP_ACTIVATION_PREDICTED), 1);
        assert_int_equal(running_count(hero), 1);
        assert_near(shown_attribute(hero, rp_client_body(hero->client), "Stamina"), 70, 0);
        assert_int_equal(server_starts(self, "dash"), 0);
        table_wait(self, 2);
        assert_int_equal(count_activations(hero, RP_ACTIVATION_CONFIRMED), 1);
        assert_int_equal(count_cues(hero, "Cue.Dash", RP_CUE_EXECUTED), 1);
        assert_int_equal(count_cues(hero, "Cue.Trail", RP_CUE_ADDED), 1);
        assert_cues_are_paired(hero, false);
        table_close(self);
    }
}

static table *play_alone(table_options options, rp_impairment link, uint32_t seconds) {
    table *self = table_open(&options);
    guest *hero = table_join(self, link);
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        play_at_random(hero);
        table_tick(self);
    }
    stop_playing(hero);
    table_wait(self, 2);
    return self;
}

TEST(a_lone_player_is_never_corrected_when_only_snapshots_are_lost) {
    rp_impairment link = bad_link(1);
    link.loss_up = 0;
    table *self = play_alone(long_match, link, 600);
    guest *hero = self->guests;
    assert_int_equal(stats_of(hero).corrections, 0);
    assert_true(stats_of(hero).snapshots_lost > 600 * 30 / 11);
    assert_true(count_activations(hero, RP_ACTIVATION_PREDICTED) > 300);
    assert_int_equal(count_activations(hero, RP_ACTIVATION_CONFIRMED),
                     count_activations(hero, RP_ACTIVATION_PREDICTED));
    assert_int_equal(count_cues(hero, "Cue.Jump", RP_CUE_EXECUTED), server_starts(self, "jump"));
    assert_int_equal(count_cues(hero, NULL, RP_CUE_REVOKED), 0);
    assert_cues_are_paired(hero, true);
    table_close(self);
}

TEST(under_one_input_in_a_thousand_is_corrected_when_both_ways_lose) {
    for (uint32_t seed = 1; seed <= 3; seed++) {
        table *self = play_alone(long_match, bad_link(seed), 600);
        rp_link_stats stats = stats_of(self->guests);
        print_message("%u corrections in %u inputs, margin %.0f ms\n", (unsigned)stats.corrections,
                      (unsigned)stats.ticks, stats.input_margin_seconds * 1000.0);
        assert_true(stats.ticks > 35000);
        assert_true(stats.corrections * 1000 < stats.ticks);
        assert_int_equal(count_cues(self->guests, "Cue.Jump", RP_CUE_EXECUTED) -
                             count_cues(self->guests, "Cue.Jump", RP_CUE_REVOKED),
                         server_starts(self, "jump"));
        table_close(self);
    }
}

TEST(prediction_holds_at_every_tick_rate_with_duplicates_and_reordering) {
    static const uint32_t rates[] = {20, 30, 45, 64, 128};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        table_options options = long_match;
        options.tick_rate = rates[index];
        rp_impairment link = bad_link(rates[index]);
        link.loss_up = 0;
        link.duplication = 0.2;
        link.reordering = 0.05;
        table *self = play_alone(options, link, 60);
        assert_int_equal(stats_of(self->guests).corrections, 0);
        assert_int_equal(count_cues(self->guests, "Cue.Jump", RP_CUE_EXECUTED),
                         server_starts(self, "jump"));
        table_close(self);
    }
}

static void cut_way_up(const guest *player, bool is_cut) {
    rp_impairment link = bad_link(0);
    link.loss_up = is_cut ? 1 : link.loss_up;
    rp_client_impair(player->client, &link);
}

TEST(withholding_input_pauses_neither_a_stun_nor_a_fall) {
    table *self = open_alone(&duel, bad_link(3));
    rp_actor *body = server_body(self, self->guests);
    cut_way_up(self->guests, true);
    table_wait(self, 0.5);
    server_apply(self, body, "stun");
    server_place(self, body, (rp_vec3){0, 100, 0});
    table_wait(self, 119 / 60.0);
    assert_true(server_has_tag(self, body, "State.Stun"));
    table_tick(self);
    assert_false(server_has_tag(self, body, "State.Stun"));
    // Two seconds at 20 m/s² are 40 m.
    assert_near(rp_body_of(body->state)->motion.position.y, 60, 0.01);
    table_close(self);
}

TEST(held_input_is_let_go_after_a_quarter_second_of_silence) {
    table *self = open_alone(&duel, steady_link(0));
    guest *hero = self->guests;
    steer(hero, 1, 0);
    press(hero, "hold");
    table_wait(self, 1);
    const rp_actor *body = server_body(self, hero);
    rp_rehearsal_stall(self->rehearsal, hero->client, true);
    table_wait(self, 0.25);
    assert_int_not_equal(rp_state_buttons(body->state), 0);
    assert_near(rp_body_of(body->state)->motion.velocity.z, 5, 0.001);
    table_wait(self, 0.2);
    assert_int_equal(rp_state_buttons(body->state), 0);
    assert_near(rp_body_of(body->state)->motion.velocity.z, 0, 0);
    table_close(self);
}

TEST(an_unknown_stun_rejects_refunds_and_revokes_once) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        table *self = open_alone(&duel, bad_link(seed));
        guest *hero = self->guests;
        rp_actor_id body = rp_client_body(hero->client);
        server_apply(self, server_body(self, hero), "stun");
        press(hero, "dash");
        table_wait(self, 0.035);
        assert_near(shown_attribute(hero, body, "Stamina"), 70, 0);
        table_wait(self, 3);
        const rp_activation_event *verdict = &last_event(hero, RP_EVENT_ACTIVATION)->activation;
        assert_int_equal(verdict->phase, RP_ACTIVATION_REJECTED);
        assert_int_equal(verdict->obstacle.reason, RP_REASON_BLOCKED);
        assert_int_equal(verdict->obstacle.culprit, id_of(hero, RP_KIND_TAG, "State.Stun"));
        assert_int_equal(count_events(hero, RP_EVENT_ACTIVATION), 2);
        assert_near(shown_attribute(hero, body, "Stamina"), 100, 0);
        assert_int_equal(rp_client_obstacle(hero->client, verdict->ability).reason, RP_REASON_NONE);
        assert_int_equal(count_cues(hero, "Cue.Dash", RP_CUE_EXECUTED), 1);
        assert_int_equal(count_cues(hero, "Cue.Dash", RP_CUE_REVOKED), 1);
        assert_int_equal(count_cues(hero, "Cue.Trail", RP_CUE_REVOKED), 1);
        assert_cues_are_paired(hero, false);
        table_close(self);
    }
}

TEST(a_press_whose_packets_are_lost_happens_late_and_once) {
    table *self = open_alone(&duel, bad_link(5));
    guest *hero = self->guests;
    cut_way_up(hero, true);
    press(hero, "dash");
    table_wait(self, 1);
    cut_way_up(hero, false);
    table_wait(self, 3);
    assert_int_equal(server_starts(self, "dash"), 1);
    assert_int_equal(count_events(hero, RP_EVENT_ACTIVATION), 2);
    assert_int_equal(count_activations(hero, RP_ACTIVATION_CONFIRMED), 1);
    assert_int_equal(count_cues(hero, "Cue.Dash", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_cues(hero, "Cue.Trail", RP_CUE_ADDED), 1);
    assert_int_equal(count_cues(hero, NULL, RP_CUE_REVOKED), 0);
    assert_cues_are_paired(hero, false);
    table_close(self);
}

TEST(no_tap_is_lost_however_short_or_many) {
    rp_impairment link = bad_link(6);
    link.loss_up = 0.2;
    table *self = open_alone(&duel, link);
    guest *hero = self->guests;
    for (int count = 0; count < 50; count++) {
        tap(hero, "tap");
        table_wait(self, 0.2);
    }
    table_wait(self, 1);
    for (int count = 0; count < RP_MAX_PENDING_COMMANDS / 2; count++) {
        tap(hero, "tap");
    }
    assert_int_equal(rp_client_press(hero->client, id_of(hero, RP_KIND_BUTTON, "tap")),
                     RP_ERROR_BUSY);
    table_wait(self, 2);
    assert_int_equal(server_starts(self, "tap"), 50 + RP_MAX_PENDING_COMMANDS / 2);
    assert_int_equal(count_activations(hero, RP_ACTIVATION_CONFIRMED), server_starts(self, "tap"));
    table_close(self);
}

TEST(a_server_ability_waits_for_the_server) {
    table *self = open_alone(&duel, bad_link(7));
    guest *hero = self->guests;
    tap(hero, "pray");
    tap(hero, "pray");
    table_wait(self, 0.1);
    assert_int_equal(count_events(hero, RP_EVENT_ACTIVATION), 0);
    table_wait(self, 1);
    assert_int_equal(count_activations(hero, RP_ACTIVATION_STARTED), 1);
    assert_int_equal(last_event(hero, RP_EVENT_ACTIVATION)->activation.obstacle.reason,
                     RP_REASON_ON_COOLDOWN);
    assert_int_equal(count_cues(hero, "Cue.Burn", RP_CUE_EXECUTED), 1);
    table_close(self);
}

static void assert_recovers(table *self, guest *hero) {
    table_wait(self, 2);
    assert_int_equal(rp_client_connection(hero->client), RP_PLAYING);
    assert_near(shown_attribute(hero, rp_client_body(hero->client), "Health"), 90, 0);
    assert_int_equal(count_cues(hero, "Cue.Burn", RP_CUE_EXECUTED), 1);
    uint64_t corrections = stats_of(hero).corrections;
    press(hero, "dash");
    table_wait(self, 1);
    assert_int_equal(count_activations(hero, RP_ACTIVATION_CONFIRMED), 1);
    assert_int_equal(stats_of(hero).corrections, corrections);
}

TEST(a_client_recovers_from_a_stalled_frontend) {
    static const double stalls[] = {0.1, 0.3, 1, 3, 8};
    for (size_t index = 0; index < RP_COUNT_OF(stalls); index++) {
        table *self = open_alone(&duel, steady_link(0.2));
        rp_rehearsal_stall(self->rehearsal, self->guests->client, true);
        server_apply(self, server_body(self, self->guests), "burn");
        table_wait(self, stalls[index]);
        rp_rehearsal_stall(self->rehearsal, self->guests->client, false);
        assert_recovers(self, self->guests);
        table_close(self);
    }
}

TEST(a_client_recovers_from_an_outage_longer_than_its_history) {
    table *self = open_alone(&duel, steady_link(0.2));
    rp_impairment link = steady_link(0.2);
    link.loss_up = link.loss_down = 1;
    rp_client_impair(self->guests->client, &link);
    server_apply(self, server_body(self, self->guests), "burn");
    table_wait(self, 6);
    link = steady_link(0.2);
    rp_client_impair(self->guests->client, &link);
    assert_recovers(self, self->guests);
    table_close(self);
}

static double lead_seconds(const table *self) {
    return ((double)stats_of(self->guests).tick - self->world->stage.tick) / self->rate;
}

static double greatest_lead_within(table *self, double seconds) {
    double greatest = 0;
    for (uint32_t ticks = rp_ticks_of(seconds, self->rate); ticks > 0; ticks--) {
        table_tick(self);
        greatest = fmax(greatest, lead_seconds(self));
    }
    return greatest;
}

static void stall_for(table *self, double seconds) {
    rp_rehearsal_stall(self->rehearsal, self->guests->client, true);
    table_wait(self, seconds);
    rp_rehearsal_stall(self->rehearsal, self->guests->client, false);
}

// As one does that loads its level on hearing that it has connected.
static void join_with_a_stall(double round_trip_seconds, uint32_t after_ticks, double seconds) {
    table *self = table_open(&duel);
    guest *hero = table_join(self, steady_link(round_trip_seconds));
    for (uint32_t tick = 0; tick < after_ticks; tick++) {
        table_tick(self);
    }
    stall_for(self, seconds);
    // A stall that the simulated link adds to a packet's delay is not the SDK's to see through.
    if (round_trip_seconds == 0) {
        assert_true(greatest_lead_within(self, 1) < 0.3);
    }
    table_wait(self, 3);
    server_apply(self, server_body(self, hero), "burn");
    assert_recovers(self, hero);
    table_close(self);
}

TEST(a_frontend_may_stall_at_any_moment_of_joining) {
    for (uint32_t ticks = 1; ticks < 30; ticks++) {
        join_with_a_stall(0, ticks, 0.4);
        join_with_a_stall(0, ticks, 3);
        join_with_a_stall(0.1, ticks, 3);
    }
}

TEST(a_slow_greeting_is_not_taken_for_the_round_trip) {
    table *self = table_open(&duel);
    const guest *hero = table_join(self, steady_link(1.5));
    while (rp_client_connection(hero->client) == RP_CONNECTING) {
        table_tick(self);
    }
    rp_impairment link = steady_link(0.1);
    rp_client_impair(hero->client, &link);
    assert_in_range(greatest_lead_within(self, 4) * 1000, 50, 300);
    table_close(self);
}

// Half the round trip, and the greatest margin, with a few ticks to spare.
TEST(an_outage_is_not_taken_for_a_longer_round_trip) {
    table *self = open_alone(&duel, steady_link(0.2));
    rp_impairment link = steady_link(0.2);
    link.loss_up = link.loss_down = 1;
    rp_client_impair(self->guests->client, &link);
    table_wait(self, 1.5);
    link.loss_down = 0;
    rp_client_impair(self->guests->client, &link);
    table_wait(self, 0.1);
    link.loss_up = 0;
    rp_client_impair(self->guests->client, &link);
    assert_true(greatest_lead_within(self, 3) < 0.1 + 0.2 + 0.05);
    table_close(self);
}

// Input needs half the round trip, and gets less than three ticks more.
TEST(the_clock_follows_the_round_trip_both_ways) {
    static const double round_trips[] = {0.02, 0.4, 0.1, 0};
    table *self = open_alone(&duel, steady_link(0.02));
    for (size_t index = 0; index < RP_COUNT_OF(round_trips); index++) {
        rp_impairment link = steady_link(round_trips[index]);
        rp_client_impair(self->guests->client, &link);
        table_wait(self, 16);
        assert_near(lead_seconds(self), round_trips[index] / 2 + 1.5 / 60, 1.6 / 60);
        assert_near(stats_of(self->guests).round_trip_seconds, round_trips[index] + 1 / 60.0,
                    1 / 60.0);
    }
    table_close(self);
}

TEST(a_correction_is_smoothed_and_a_teleport_is_not) {
    table *self = open_alone(&duel, steady_link(0.2));
    guest *hero = self->guests;
    rp_actor *body = server_body(self, hero);
    server_place(self, body, (rp_vec3){100, 0, 0});
    while (stats_of(hero).corrections == 0) {
        table_tick(self);
    }
    assert_near(shown_actor(hero, body->id).position.x, 100, 0);
    server_place(self, body, (rp_vec3){101, 0, 0});
    float shown = 100;
    for (int tick = 0; tick < 90; tick++) {
        table_tick(self);
        float step = shown_actor(hero, body->id).position.x - shown;
        assert_near(step, 0.1, 0.1001);
        shown += step;
    }
    assert_near(shown, 101, 0.001);
    table_close(self);
}

TEST(the_server_s_place_trails_the_own_body_and_leads_the_others) {
    table *self = open_alone(&duel, steady_link(0.2));
    guest *runner = &self->guests[0];
    guest *watcher = table_join(self, steady_link(0.2));
    table_settle(self);
    steer(runner, 1, 0.5F);
    table_wait(self, 1);
    rp_vec3 truth[32];
    for (size_t count = 0; count < RP_COUNT_OF(truth); count++) {
        table_tick(self);
        truth[self->world->stage.tick % RP_COUNT_OF(truth)] =
            rp_body_of(server_body(self, runner)->state)->motion.position;
    }
    rp_vec3 velocity = rp_body_of(server_body(self, runner)->state)->motion.velocity;
    rp_actor_id body = rp_client_body(runner->client);
    for (const guest *player = runner; player <= watcher; player++) {
        rp_server_place place;
        assert_int_equal(rp_client_server_place(player->client, body, &place), RP_OK);
        rp_vec3 told = truth[place.tick % RP_COUNT_OF(truth)];
        assert_near(place.position.z, told.z, player == runner ? 0 : 0.01);
        assert_near(place.yaw, 0.5, 0.015);
        assert_true(player == runner ? place.shown_ahead_seconds > 0.2F
                                     : place.shown_ahead_seconds < 0);
        assert_near(shown_actor(player, body).position.z,
                    told.z + velocity.z * place.shown_ahead_seconds, 0.02);
        assert_int_equal(rp_client_server_place(player->client, 0, &place), RP_ERROR_NO_SUCH_ACTOR);
        assert_int_equal(rp_client_server_place(player->client, body, NULL), RP_ERROR_ARGUMENT);
    }
    table_close(self);
}

TEST(the_link_s_figures_give_the_size_of_corrections_and_the_gaps) {
    table *self = open_alone(&duel, steady_link(0.1));
    guest *player = &self->guests[0];
    rp_actor *body = server_body(self, player);
    table_wait(self, 1);
    rp_link_stats before = stats_of(player);
    server_place(self, body,
                 rp_vec3_add(rp_body_of(body->state)->motion.position, (rp_vec3){0.7F, 0, 0}));
    table_wait(self, 1);
    assert_near(stats_of(player).correction_metres - before.correction_metres, 0.7, 0.01);
    assert_near(stats_of(player).snapshot_gap_seconds, 1.0 / 30, 0.01);

    rp_impairment link = steady_link(0.1);
    link.loss_down = 1;
    rp_client_impair(player->client, &link);
    table_wait(self, 0.5);
    link.loss_down = 0;
    rp_client_impair(player->client, &link);
    table_wait(self, 0.02);
    assert_near(stats_of(player).snapshot_gap_seconds, 0.5, 0.05);
    table_wait(self, 1);
    assert_near(stats_of(player).snapshot_gap_seconds, 1.0 / 30, 0.01);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ability_starts_in_the_tick_of_its_press),
        cmocka_unit_test(a_lone_player_is_never_corrected_when_only_snapshots_are_lost),
        cmocka_unit_test(under_one_input_in_a_thousand_is_corrected_when_both_ways_lose),
        cmocka_unit_test(prediction_holds_at_every_tick_rate_with_duplicates_and_reordering),
        cmocka_unit_test(withholding_input_pauses_neither_a_stun_nor_a_fall),
        cmocka_unit_test(held_input_is_let_go_after_a_quarter_second_of_silence),
        cmocka_unit_test(an_unknown_stun_rejects_refunds_and_revokes_once),
        cmocka_unit_test(a_press_whose_packets_are_lost_happens_late_and_once),
        cmocka_unit_test(no_tap_is_lost_however_short_or_many),
        cmocka_unit_test(a_server_ability_waits_for_the_server),
        cmocka_unit_test(a_client_recovers_from_a_stalled_frontend),
        cmocka_unit_test(a_client_recovers_from_an_outage_longer_than_its_history),
        cmocka_unit_test(a_frontend_may_stall_at_any_moment_of_joining),
        cmocka_unit_test(a_slow_greeting_is_not_taken_for_the_round_trip),
        cmocka_unit_test(an_outage_is_not_taken_for_a_longer_round_trip),
        cmocka_unit_test(the_clock_follows_the_round_trip_both_ways),
        cmocka_unit_test(a_correction_is_smoothed_and_a_teleport_is_not),
        cmocka_unit_test(the_server_s_place_trails_the_own_body_and_leads_the_others),
        cmocka_unit_test(the_link_s_figures_give_the_size_of_corrections_and_the_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
