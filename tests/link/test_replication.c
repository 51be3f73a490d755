// What clients are shown of others.
#include "link/table.h"

static const char *const secrets =
    "'tags': {'Open': '', 'Friendly': {'visibility': 'team'}, 'Secret': {'visibility': 'owner'},"
    "  'Cue.Glow': '', 'Cue.Ping': ''},"
    "'attributes': {'Seen': {'visibility': 'all'}, 'Shared': {'visibility': 'team'}, 'Own': {}},"
    "'effects': {"
    "  'all': {'duration': 9, 'visibility': 'all', 'stacking': {}, 'granted_tags': ['Open'],"
    "    'modifiers': [{'attribute': 'Seen', 'value': 1}]},"
    "  'team': {'duration': 9, 'visibility': 'team', 'granted_tags': ['Friendly'],"
    "    'cues': ['Friendly'], 'modifiers': [{'attribute': 'Shared', 'value': 2}]},"
    "  'own': {'duration': 9, 'granted_tags': ['Secret'], 'cues': ['Secret'],"
    "    'modifiers': [{'attribute': 'Own', 'value': 3}]},"
    "  'blink': {'duration': 0.01, 'cues': ['Cue.Glow']},"
    "  'glow': {'duration': 'infinite', 'cues': ['Cue.Glow']},"
    "  'ping': {'cues': ['Cue.Ping']}}";

static table *open_with(table_options options, uint32_t count, rp_impairment link) {
    table *self = table_open(&options);
    for (uint32_t index = 0; index < count; index++) {
        link.seed++;
        table_join(self, link);
    }
    table_settle(self);
    return self;
}

static float degrees_between(float first, float second) {
    return fabsf(remainderf(first - second, 2 * RP_PI)) / RP_RADIANS_PER_DEGREE;
}

static void assert_shows_actor(const table *self, const guest *player, const rp_actor *actor) {
    const rp_rules *rules = &self->game->rules;
    const rp_body *body = rp_body_of(actor->state);
    rp_actor_info shown = shown_actor(player, actor->id);
    rp_vec3 position = {shown.position.x, shown.position.y, shown.position.z};
    assert_near(rp_vec3_distance(position, body->motion.position), 0, shown.is_own ? 0.001 : 0.02);
    assert_near(degrees_between(shown.yaw, rp_angle_radians(body->steering.yaw)), 0, 1);
    assert_near(degrees_between(shown.pitch, rp_angle_radians(body->steering.pitch)), 0, 1);
    assert_near(shown.health, server_attribute(self, actor, "Health"), 0);
    assert_int_equal(shown.is_dead, body->is_dead);
    for (uint16_t tag = 0; tag < rules->tag_count; tag++) {
        if (shown.is_own || rules->tags[tag].visibility == RP_SEEN_BY_ALL) {
            rp_id id = id_of(player, RP_KIND_TAG, rules->tags[tag].name);
            assert_int_equal(rp_client_has_tag(player->client, actor->id, id),
                             rp_state_has_tag(actor->state, rules, tag));
        }
    }
}

static void assert_shows_world(const table *self, const guest *player) {
    assert_int_equal(rp_client_actors(player->client, NULL, 0), self->guest_count);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        assert_shows_actor(self, player, server_body(self, &self->guests[index]));
    }
    rp_player_info mine[MAX_GUESTS];
    rp_player_info first[MAX_GUESTS];
    assert_int_equal(rp_client_players(player->client, mine, MAX_GUESTS), self->guest_count);
    rp_client_players(self->guests->client, first, MAX_GUESTS);
    assert_memory_equal(mine, first, self->guest_count * sizeof *mine);
    assert_cues_are_paired(player, true);
}

// Herds everyone together now and then, so that random play becomes a fight. It also sets them
// alight, since random blows alone would kill few.
static void brawl(table *self, uint32_t seconds) {
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            rp_actor *body = &self->world->stage.actors[index];
            if (tick % 120 == 0) {
                rp_vec3 spawn = self->world->surroundings.level->spawns[0].position;
                server_place(self, body, rp_vec3_add(spawn, (rp_vec3){(float)index / 20, 0, 0}));
            }
            if (tick % 240 == 0) {
                server_apply(self, body, "burning");
            }
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
    }
    for (uint32_t index = 0; index < self->guest_count; index++) {
        stop_playing(&self->guests[index]);
    }
    table_wait(self, 20);
}

TEST(everyone_agrees_once_play_stops_and_so_does_a_late_joiner) {
    table_options options = {.max_players = 13,
                             .settings =
                                 "'match': {'level': 'arena', 'pawn': 'knight', 'seconds': 9000}"};
    table *self = open_with(options, 12, bad_link(0));
    brawl(self, 90);
    assert_true(count_events(self->guests, RP_EVENT_DEATH) > 5);
    table_join(self, bad_link(99));
    table_settle(self);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        assert_shows_world(self, &self->guests[index]);
    }
    // Each jump reaches each watcher once, and stands for its own player once.
    for (uint32_t index = 0; index < 12; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(count_cues(player, "Cue.Jump", RP_CUE_EXECUTED) -
                             count_cues(player, "Cue.Jump", RP_CUE_REVOKED),
                         server_starts(self, "jump"));
        assert_int_equal(count_activations(player, RP_ACTIVATION_PREDICTED),
                         count_activations(player, RP_ACTIVATION_CONFIRMED) +
                             count_activations(player, RP_ACTIVATION_REJECTED));
    }
    table_close(self);
}

TEST(a_runner_is_shown_at_an_even_pace_over_a_bad_link) {
    table *self = open_with((table_options){.define = secrets}, 2, bad_link(0));
    guest *runner = &self->guests[0];
    const guest *watcher = &self->guests[1];
    rp_actor_id body = rp_client_body(runner->client);
    server_place(self, server_body(self, runner), (rp_vec3){50, 0, 0});
    steer(runner, 1, 0);
    table_wait(self, 2);
    uint32_t uneven = 0;
    for (int tick = 0; tick < 1200; tick++) {
        float before = shown_actor(watcher, body).position.z;
        table_tick(self);
        // 5 m/s, give or take the steps of 2 cm and the steering of the clock.
        uneven += fabsf(shown_actor(watcher, body).position.z - before - 5 / 60.0F) > 0.015F;
    }
    assert_true(uneven < 1200 / 50);
    table_close(self);
}

// So it is too when the server skips ticks.
TEST(a_runner_soon_moves_evenly_again_after_snapshots_fall_behind) {
    table *self = open_with((table_options){.define = secrets}, 2, steady_link(0.02));
    guest *runner = &self->guests[0];
    const guest *watcher = &self->guests[1];
    rp_actor_id body = rp_client_body(runner->client);
    server_place(self, server_body(self, runner), (rp_vec3){50, 0, 0});
    steer(runner, 1, 0);
    rp_impairment link = steady_link(0.82);
    rp_client_impair(watcher->client, &link);
    table_wait(self, 2);
    for (int tick = 0; tick < 120; tick++) {
        float before = shown_actor(watcher, body).position.z;
        table_tick(self);
        assert_near(shown_actor(watcher, body).position.z - before, 5 / 60.0F, 0.02);
    }
    table_close(self);
}

// A step of 2 cm in 0.1 s is 0.2 m/s.
TEST(a_runner_is_shown_with_a_steady_velocity_that_ends_when_it_stops) {
    table *self = open_with((table_options){.define = secrets}, 1, steady_link(0.1));
    const guest *watcher = table_join(self, bad_link(0));
    table_settle(self);
    guest *runner = &self->guests[0];
    rp_actor_id body = rp_client_body(runner->client);
    server_place(self, server_body(self, runner), (rp_vec3){50, 0, 0});
    steer(runner, 1, 0);
    table_wait(self, 2);
    for (int tick = 0; tick < 600; tick++) {
        table_tick(self);
        assert_near(shown_actor(watcher, body).velocity.z, 5, 0.21);
    }
    steer(runner, 0, 0);
    table_wait(self, 1);
    assert_near(shown_actor(watcher, body).velocity.z, 0, 0);
    table_close(self);
}

static bool sees_tag(const guest *player, rp_actor_id actor, const char *tag) {
    return rp_client_has_tag(player->client, actor, id_of(player, RP_KIND_TAG, tag));
}

TEST(each_audience_is_shown_what_the_game_allows) {
    table_options options = {.define = secrets, .settings = "'match': {'teams': ['red', 'blue']}"};
    table *self = open_with(options, 3, steady_link(0.05));
    const guest *owner = &self->guests[0];
    const guest *enemy = &self->guests[1];
    const guest *ally = &self->guests[2];
    rp_actor *body = server_body(self, owner);
    static const char *const effects[] = {"all", "all", "team", "own"};
    for (size_t index = 0; index < RP_COUNT_OF(effects); index++) {
        server_apply(self, body, effects[index]);
    }
    table_wait(self, 1);
    rp_effect_info seen[3];
    assert_int_equal(rp_client_effects(owner->client, body->id, seen, 3), 3);
    assert_int_equal(rp_client_effects(ally->client, body->id, seen, 3), 2);
    assert_int_equal(rp_client_effects(enemy->client, body->id, seen, 3), 1);
    assert_int_equal(seen[0].stacks, 2);
    assert_near(seen[0].seconds, 9, 0);
    assert_near(seen[0].seconds_left, 8.1, 0.1);
    assert_true(sees_tag(enemy, body->id, "Open") && sees_tag(ally, body->id, "Friendly"));
    assert_false(sees_tag(enemy, body->id, "Friendly") || sees_tag(ally, body->id, "Secret"));
    assert_near(shown_attribute(enemy, body->id, "Seen"), 2, 0);
    assert_near(shown_attribute(ally, body->id, "Shared"), 2, 0);
    assert_near(shown_attribute(owner, body->id, "Own"), 3, 0);
    rp_attribute_info hidden;
    assert_int_equal(rp_client_attribute(enemy->client, body->id,
                                         id_of(enemy, RP_KIND_ATTRIBUTE, "Shared"), &hidden),
                     RP_ERROR_HIDDEN);
    assert_int_equal(count_cues(owner, NULL, RP_CUE_ADDED), 2);
    assert_int_equal(count_cues(ally, NULL, RP_CUE_ADDED), 1);
    assert_int_equal(count_events(enemy, RP_EVENT_CUE), 0);
    assert_near(last_event(enemy, RP_EVENT_ATTRIBUTE)->attribute.after, 2, 0);
    assert_int_equal(count_events(enemy, RP_EVENT_TAG), 1);
    table_close(self);
}

static uint64_t bytes_to_enemy(bool has_secrets) {
    table_options options = {.define = secrets, .settings = "'match': {'teams': ['red', 'blue']}"};
    table *self = open_with(options, 2, steady_link(0.05));
    for (int count = 0; count < 10; count++) {
        if (has_secrets) {
            server_apply(self, server_body(self, self->guests), count % 2 == 0 ? "team" : "own");
        }
        table_wait(self, 1);
    }
    uint64_t bytes = stats_of(&self->guests[1]).bytes_received;
    table_close(self);
    return bytes;
}

TEST(what_is_hidden_costs_an_enemy_not_one_byte) {
    assert_int_equal(bytes_to_enemy(true), bytes_to_enemy(false));
}

TEST(a_cue_of_one_tick_is_added_and_then_removed) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        rp_impairment link = bad_link(seed * 2);
        link.jitter_seconds = 0.1;
        link.loss_up = link.loss_down = 0.2;
        table *self = open_with((table_options){.define = secrets}, 2, link);
        for (int count = 0; count < 5; count++) {
            server_apply(self, server_body(self, self->guests), "blink");
            table_wait(self, 0.05);
        }
        table_wait(self, 3);
        for (uint32_t index = 0; index < 2; index++) {
            assert_int_equal(count_cues(&self->guests[index], "Cue.Glow", RP_CUE_ADDED), 5);
            assert_cues_are_paired(&self->guests[index], false);
        }
        table_close(self);
    }
}

TEST(an_actor_comes_and_goes_with_distance_and_takes_its_cues_along) {
    table_options options = {.define = secrets, .settings = "'view_distance': 50"};
    table *self = open_with(options, 2, bad_link(0));
    const guest *watcher = &self->guests[1];
    rp_actor *body = server_body(self, self->guests);
    server_place(self, server_body(self, watcher), (rp_vec3){0, 0, 0});
    server_apply(self, body, "glow");
    // The third is where the grid repeats; an actor that is in view stays so for 5% more.
    static const struct {
        float x;
        bool is_seen;
    } places[] = {{49, true}, {52, true}, {3360, false}, {52, false}, {-49, true}, {-53, false}};
    for (size_t index = 0; index < RP_COUNT_OF(places); index++) {
        server_place(self, body, (rp_vec3){places[index].x, 0, 0});
        table_wait(self, 1);
        server_apply(self, body, "ping");
        table_wait(self, 1);
        assert_int_equal(rp_client_actors(watcher->client, NULL, 0), 1 + places[index].is_seen);
    }
    assert_int_equal(count_cues(watcher, "Cue.Ping", RP_CUE_EXECUTED), 3);
    assert_int_equal(count_cues(watcher, "Cue.Glow", RP_CUE_ADDED), 1);
    assert_int_equal(count_cues(watcher, "Cue.Glow", RP_CUE_PRESENT), 1);
    assert_cues_are_paired(watcher, false);
    table_close(self);
}

static rp_actor *spawn_runner(table *self, rp_vec3 position) {
    rp_actor *actor = rp_world_spawn(self->world, &(rp_arrangement){.position = position});
    self->world->turns[rp_actor_slot(actor->id)] =
        (rp_turn){.kind = RP_TURN_GIVEN, .controls.steering.forward = RP_FULL_TILT};
    return actor;
}

static table *open_horde(uint32_t count, rp_impairment link) {
    table *self =
        open_with((table_options){.define = secrets, .scripted_actors = count + 1}, 1, link);
    rp_actor *body = rp_world_spawn(self->world, &(rp_arrangement){.position = {-2, 0, 0}});
    assert_true(
        rp_session_possess(self->session, rp_client_player(self->guests->client), body->id));
    for (uint32_t index = 0; index < count; index++) {
        spawn_runner(self, (rp_vec3){(float)index, 0, 0});
    }
    return self;
}

TEST(sixty_three_runners_are_in_every_snapshot) {
    table *self = open_horde(63, steady_link(0.2));
    table_wait(self, 1);
    rp_link_stats before = stats_of(self->guests);
    table_wait(self, 5);
    rp_link_stats after = stats_of(self->guests);
    assert_int_equal(after.snapshots - before.snapshots, 5 * 30);
    assert_int_equal(after.actor_updates - before.actor_updates, 5 * 30 * 63);
    table_close(self);
}

static float mean_lag_metres(const table *self, uint32_t first, uint32_t count) {
    float sum = 0;
    for (uint32_t slot = first; slot < first + count; slot++) {
        const rp_actor *actor = &self->world->stage.actors[slot];
        sum += rp_body_of(actor->state)->motion.position.z -
               shown_actor(self->guests, actor->id).position.z;
    }
    return sum / (float)count;
}

TEST(a_horde_shares_one_packet_and_the_near_come_first) {
    table *self = open_horde(1000, steady_link(0.05));
    table_wait(self, 3);
    rp_link_stats before = stats_of(self->guests);
    table_wait(self, 2);
    rp_link_stats after = stats_of(self->guests);
    uint64_t bytes = (after.bytes_received - before.bytes_received) / (2 * 30);
    assert_in_range(bytes, RP_MAX_PACKET_BYTES * 2 / 3, RP_MAX_PACKET_BYTES);
    assert_int_equal(rp_client_actors(self->guests->client, NULL, 0), 1001);
    assert_true(mean_lag_metres(self, 1, 50) < mean_lag_metres(self, 950, 50) / 2);
    for (uint32_t slot = 1; slot <= 1000; slot++) {
        self->world->turns[slot].kind = RP_TURN_SILENT;
    }
    table_wait(self, 5);
    assert_near(mean_lag_metres(self, 1, 1000), 0, 0.011);
    table_close(self);
}

static const char *large_game(rp_arena *arena) {
    const char *attributes = "'A0': {'visibility': 'all'}";
    const char *modifiers = "{'attribute': 'A0', 'value': 'random()'}";
    for (int index = 1; index < RP_MAX_ATTRIBUTES; index++) {
        attributes = rp_arena_format(arena, "%s, 'A%d': {'visibility': 'all'}", attributes, index);
        modifiers = rp_arena_format(arena, "%s, {'attribute': 'A%d', 'value': 'random()'}",
                                    modifiers, index);
    }
    return rp_arena_format(arena,
                           "'tags': ['Cue.Glow'], 'attributes': {%s}, 'effects': {'wide': {"
                           "'duration': 99, 'visibility': 'all', 'cues': ['Cue.Glow'],"
                           "'modifiers': [%s]}}",
                           attributes, modifiers);
}

TEST(states_larger_than_a_packet_arrive_in_pieces) {
    rp_arena arena = {0};
    table *self = open_with((table_options){.define = large_game(&arena)}, 2, bad_link(0));
    rp_actor *body = server_body(self, self->guests);
    for (int count = 0; count < 24; count++) {
        server_apply(self, body, "wide");
    }
    assert_true(body->state->starts[RP_SHARED_SECTIONS] * 4 > 10 * RP_MAX_PACKET_BYTES);
    table_wait(self, 6);
    for (uint32_t index = 0; index < 2; index++) {
        const guest *player = &self->guests[index];
        assert_near(shown_attribute(player, body->id, "A127"), server_attribute(self, body, "A127"),
                    0);
        assert_int_equal(rp_client_effects(player->client, body->id, NULL, 0), 24);
    }
    table_close(self);
    rp_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_agrees_once_play_stops_and_so_does_a_late_joiner),
        cmocka_unit_test(a_runner_is_shown_at_an_even_pace_over_a_bad_link),
        cmocka_unit_test(a_runner_is_shown_with_a_steady_velocity_that_ends_when_it_stops),
        cmocka_unit_test(a_runner_soon_moves_evenly_again_after_snapshots_fall_behind),
        cmocka_unit_test(each_audience_is_shown_what_the_game_allows),
        cmocka_unit_test(what_is_hidden_costs_an_enemy_not_one_byte),
        cmocka_unit_test(a_cue_of_one_tick_is_added_and_then_removed),
        cmocka_unit_test(an_actor_comes_and_goes_with_distance_and_takes_its_cues_along),
        cmocka_unit_test(sixty_three_runners_are_in_every_snapshot),
        cmocka_unit_test(a_horde_shares_one_packet_and_the_near_come_first),
        cmocka_unit_test(states_larger_than_a_packet_arrive_in_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
