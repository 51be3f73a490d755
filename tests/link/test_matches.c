// Joining, dying, scoring, ending, and the game's messages.
#include "link/table.h"

static const char *const killing =
    "'tags': ['State.Dead', 'Event.Wave', 'Attack'],"
    "'attributes': {'Health': {'base': 10}, 'Waves': {}},"
    "'effects': {'slay': {'modifiers': [{'attribute': 'Health', 'value': -10}]},"
    "  'dead': {'duration': 'infinite', 'granted_tags': ['State.Dead']},"
    "  'count': {'modifiers': [{'attribute': 'Waves', 'value': 1}]}},"
    "'abilities': {'slay': {'input': 'slay', 'ability_tags': ['Attack'],"
    "    'steps': [{'apply': 'slay', 'to': 'target'}]},"
    "  'wave': {'triggers': [{'event': 'Event.Wave'}], 'steps': [{'apply': 'count'}]}},"
    "'pawns': {'elf': {'health': 'Health', 'abilities': ['slay', 'wave'], 'on_death': ['dead']},"
    "  'giant': {'extends': 'elf', 'height': 4}, 'ghost': {'playable': false}}";

static const char *const team_settings =
    "'match': {'teams': ['red', 'blue'], 'score_limit': 1},"
    "'messages': {'hero': {'does': 'choose_pawn'}, 'side': {'does': 'choose_team'},"
    "  'say': {'visibility': 'all'}, 'whisper': {'visibility': 'team'},"
    "  'wave': {'does': 'send_event', 'event': 'Event.Wave'}}";

static table *open_match(const char *settings, uint32_t count) {
    table *self =
        table_open(&(table_options){.define = killing, .settings = settings, .max_players = 3});
    for (uint32_t index = 0; index < count; index++) {
        table_join(self, steady_link(0.1));
    }
    table_settle(self);
    return self;
}

static void slay(table *self, const guest *killer, const guest *victim) {
    rp_id ability = id_of(killer, RP_KIND_ABILITY, "slay");
    assert_int_equal(rp_client_activate(killer->client, ability, rp_client_body(victim->client)),
                     RP_OK);
    table_wait(self, 0.5);
}

static rp_match_info match_of(const guest *player) {
    rp_match_info match;
    assert_int_equal(rp_client_match(player->client, &match), RP_OK);
    return match;
}

static void send_text(const guest *player, const char *message, const char *text) {
    rp_id id = id_of(player, RP_KIND_MESSAGE, message);
    assert_int_equal(rp_client_send(player->client, id, text, strlen(text)), RP_OK);
}

TEST(a_death_scores_and_is_followed_by_a_new_body) {
    table *self = open_match("'match': {'respawn_seconds': 2}", 2);
    const guest *killer = &self->guests[0];
    guest *victim = &self->guests[1];
    rp_actor_id corpse = rp_client_body(victim->client);
    steer(victim, 1, 0);
    slay(self, killer, victim);
    assert_int_equal(last_event(victim, RP_EVENT_DEATH)->death.killer,
                     rp_client_player(killer->client));
    assert_true(shown_actor(killer, corpse).is_dead);
    assert_true(
        rp_client_has_tag(victim->client, corpse, id_of(victim, RP_KIND_TAG, "State.Dead")));
    slay(self, victim, killer);
    assert_near(shown_actor(victim, corpse).velocity.z, 0, 0);
    assert_int_equal(count_events(killer, RP_EVENT_DEATH), 1);

    table_wait(self, 1.5);
    assert_int_not_equal(rp_client_body(victim->client), corpse);
    assert_near(shown_attribute(victim, rp_client_body(victim->client), "Health"), 10, 0);
    assert_int_equal(last_event(killer, RP_EVENT_ACTOR_LEFT)->actor.id, corpse);
    rp_player_info best;
    assert_int_equal(rp_client_players(victim->client, &best, 1), 2);
    assert_string_equal(best.name, "guest1");
    assert_int_equal(best.score, 1);
    table_close(self);
}

static void assert_last_is_dead(const guest *player, rp_activation_phase phase, uint32_t count) {
    const rp_activation_event *event = &last_event(player, RP_EVENT_ACTIVATION)->activation;
    assert_int_equal(event->phase, phase);
    assert_int_equal(event->ability, id_of(player, RP_KIND_ABILITY, "slay"));
    assert_string_equal(rp_reason_text(event->obstacle.reason), "dead");
    assert_int_equal(count_activations(player, phase), count);
}

TEST(the_dead_are_told_why_nothing_starts) {
    table *self = open_match("'match': {'respawn_seconds': 9}", 1);
    const guest *victim = self->guests;
    rp_id ability = id_of(victim, RP_KIND_ABILITY, "slay");
    server_apply(self, server_body(self, victim), "slay");
    tap(victim, "slay");
    table_wait(self, 0.5);
    assert_last_is_dead(victim, RP_ACTIVATION_REJECTED, 1);
    tap(victim, "slay");
    table_wait(self, 0.5);
    assert_last_is_dead(victim, RP_ACTIVATION_REFUSED, 1);
    rp_client_activate(victim->client, ability, 0);
    table_wait(self, 0.5);
    assert_last_is_dead(victim, RP_ACTIVATION_REFUSED, 2);
    rp_client_activate(victim->client, id_of(victim, RP_KIND_TAG, "Attack"), 0);
    table_wait(self, 0.5);
    assert_last_is_dead(victim, RP_ACTIVATION_REFUSED, 3);
    assert_int_equal(rp_client_obstacle(victim->client, ability).reason, RP_REASON_DEAD);
    table_close(self);
}

static void assert_respawn_is_foretold(const char *settings, double seconds) {
    table *self = open_match(settings, 2);
    const guest *victim = &self->guests[1];
    rp_actor_id corpse = rp_client_body(victim->client);
    assert_near(match_of(victim).respawn_seconds_left, 0, 0);
    slay(self, self->guests, victim);
    float foretold = match_of(victim).respawn_seconds_left;
    // The blow and the news of it took a round trip and a margin of the half second since.
    assert_near(foretold, seconds - 0.35, 0.1);
    table_wait(self, foretold - 0.1);
    assert_int_equal(rp_client_body(victim->client), corpse);
    table_wait(self, 0.2);
    assert_int_not_equal(rp_client_body(victim->client), corpse);
    assert_near(match_of(victim).respawn_seconds_left, 0, 0);
    table_close(self);
}

TEST(the_dead_are_told_how_long_they_have_to_wait) {
    assert_respawn_is_foretold("'match': {'respawn_seconds': 4}", 4);
    assert_respawn_is_foretold(
        "'match': {'respawn_seconds': 9, 'score_limit': 1, 'intermission_seconds': 2}", 2);
}

TEST(a_match_ends_at_the_score_limit_and_the_next_starts_afresh) {
    table *self = open_match(
        "'match': {'score_limit': 2, 'respawn_seconds': 0.1, 'intermission_seconds': 3}", 3);
    slay(self, &self->guests[2], &self->guests[0]);
    rp_client_disconnect(self->guests[2].client);
    slay(self, &self->guests[1], &self->guests[0]);
    assert_int_equal(self->results.count, 0);
    slay(self, &self->guests[1], &self->guests[0]);
    assert_int_equal(self->results.count, 1);
    const rp_match_result *result = self->results.items;
    assert_true(result->is_finished);
    assert_string_equal(result->winner, "guest2");
    assert_int_equal(result->standing_count, 3);
    assert_true(result->standings[1].has_left && result->standings[1].score == 1);
    assert_int_equal(result->standings[2].deaths, 3);
    assert_int_equal(match_of(self->guests).phase, RP_MATCH_ENDED);
    assert_int_equal(match_of(self->guests).winner, rp_client_player(self->guests[1].client));

    table_wait(self, 3);
    rp_player_info best;
    rp_client_players(self->guests->client, &best, 1);
    assert_int_equal(best.score, 0);
    assert_int_equal(match_of(self->guests).number, 2);
    assert_near(match_of(self->guests).seconds_left, 299.6, 0.3);
    table_close(self);
}

TEST(a_match_without_kills_is_drawn_when_time_is_up) {
    table *self = open_match("'match': {'seconds': 7}", 2);
    table_wait(self, 3);
    assert_int_equal(self->results.count, 1);
    assert_near(self->results.items->seconds, 7, 0);
    assert_string_equal(self->results.items->winner, "");
    table_close(self);
}

TEST(only_a_kill_of_an_enemy_counts_for_a_team) {
    table *self = open_match(team_settings, 3);
    slay(self, &self->guests[0], &self->guests[2]);
    assert_int_equal(count_events(self->guests, RP_EVENT_DEATH), 1);
    assert_int_equal(self->results.count, 0);
    slay(self, &self->guests[1], &self->guests[0]);
    assert_string_equal(self->results.items->winner, "blue");
    assert_int_equal(match_of(self->guests).winning_team,
                     id_of(self->guests, RP_KIND_TEAM, "blue"));
    table_close(self);
}

TEST(falling_out_of_the_level_is_nobodys_kill) {
    table *self = table_open(&(table_options){0});
    const guest *hero = table_join(self, steady_link(0));
    table_settle(self);
    server_place(self, server_body(self, hero), (rp_vec3){500, 0, 0});
    table_wait(self, 3);
    assert_int_equal(last_event(hero, RP_EVENT_DEATH)->death.killer, 0);
    table_close(self);
}

TEST(a_first_choice_is_at_once_and_a_later_one_at_the_next_spawn) {
    table *self = open_match(team_settings, 2);
    const guest *hero = &self->guests[0];
    send_text(hero, "hero", "GIANT");
    send_text(hero, "side", "blue");
    table_wait(self, 0.5);
    rp_actor_info seen = shown_actor(&self->guests[1], rp_client_body(hero->client));
    assert_near(seen.height, 4, 0);
    assert_int_equal(seen.team, id_of(hero, RP_KIND_TEAM, "blue"));
    send_text(hero, "hero", "elf");
    table_wait(self, 0.5);
    assert_int_equal(rp_client_body(hero->client), seen.id);
    slay(self, hero, hero);
    table_wait(self, 3);
    assert_near(shown_actor(hero, rp_client_body(hero->client)).height, 1.8, 1e-6);
    send_text(hero, "hero", "ghost");
    table_wait(self, 0.5);
    assert_contains(last_event(hero, RP_EVENT_MESSAGE_REFUSED)->message.bytes, "no playable pawn");
    table_close(self);
}

TEST(messages_reach_their_audience_and_are_limited) {
    table *self = open_match(team_settings, 3);
    const guest *hero = &self->guests[0];
    send_text(hero, "say", "%s <b>");
    table_wait(self, 0.5);
    assert_string_equal(last_event(&self->guests[1], RP_EVENT_MESSAGE)->message.bytes, "%s <b>");
    send_text(hero, "whisper", "left");
    table_wait(self, 3);
    assert_int_equal(count_events(&self->guests[1], RP_EVENT_MESSAGE), 1);
    assert_int_equal(count_events(&self->guests[2], RP_EVENT_MESSAGE), 2);
    for (int count = 0; count < 30; count++) {
        send_text(hero, "wave", "");
    }
    table_wait(self, 0.5);
    assert_near(shown_attribute(hero, rp_client_body(hero->client), "Waves"), 20, 0);
    assert_int_equal(count_events(hero, RP_EVENT_MESSAGE_REFUSED), 10);
    table_close(self);
}

TEST(a_level_may_have_a_match_of_its_own) {
    table *self = table_open(&(table_options){
        .define = "'pawns': {'elf': {}, 'giant': {}},"
                  "'levels': {'cave': {'spawns': [{'at': [0, 0, 0]}], 'shapes': [{'kind': 'floor', "
                  "'size': [9, 9]}]}}",
        .settings = "'match': {'pawn': 'elf', 'seconds': 900, 'score_limit': 5,"
                    "  'by_level': {'cave': {'pawn': 'giant', 'score_limit': 7}}}"});
    guest *player = table_join(self, steady_link(0.1));
    table_settle(self);
    assert_int_equal(shown_actor(player, rp_client_body(player->client)).pawn,
                     id_of(player, RP_KIND_PAWN, "giant"));
    assert_int_equal(match_of(player).score_limit, 7);
    assert_near(match_of(player).seconds_left, 900, 30);
    table_close(self);
}

TEST(one_too_many_is_told_that_the_server_is_full) {
    table *self = open_match(NULL, 3);
    const guest *extra = table_join(self, steady_link(0.1));
    table_wait(self, 1);
    assert_int_equal(last_event(extra, RP_EVENT_DISCONNECTED)->disconnect.reason,
                     RP_DISCONNECT_SERVER_FULL);
    rp_client_disconnect(self->guests[1].client);
    const guest *next = table_join(self, steady_link(0.1));
    table_wait(self, 1);
    assert_int_equal(rp_client_actors(next->client, NULL, 0), 3);
    assert_int_equal(count_events(next, RP_EVENT_PLAYER_JOINED), 3);
    table_close(self);
}

TEST(silence_drops_a_player_after_ten_seconds) {
    table *self = open_match(NULL, 2);
    rp_rehearsal_stall(self->rehearsal, self->guests[1].client, true);
    table_wait(self, 9.9);
    assert_int_equal(count_events(self->guests, RP_EVENT_PLAYER_LEFT), 0);
    table_wait(self, 0.5);
    assert_int_equal(last_event(self->guests, RP_EVENT_PLAYER_LEFT)->player.reason,
                     RP_DISCONNECT_TIMED_OUT);
    assert_int_equal(rp_client_actors(self->guests->client, NULL, 0), 1);
    table_close(self);
}

TEST(a_match_that_is_left_or_stopped_is_reported_once) {
    table *self = open_match(NULL, 1);
    rp_client_disconnect(self->guests->client);
    table_wait(self, 1);
    assert_int_equal(self->results.count, 1);
    const guest *next = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_session_obey(self->session,
                    &(rp_order){.kind = RP_ORDER_STOP, .reason = RP_CLOSE_SERVER_STOPPED});
    table_wait(self, 0.2);
    assert_int_equal(self->results.count, 2);
    assert_false(self->results.items[1].is_finished);
    assert_int_equal(self->results.items[1].standing_count, 1);
    assert_string_equal(last_event(next, RP_EVENT_DISCONNECTED)->disconnect.text,
                        "the server stopped");
    assert_int_equal(count_events(next, RP_EVENT_ACTOR_LEFT), 1);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_scores_and_is_followed_by_a_new_body),
        cmocka_unit_test(the_dead_are_told_why_nothing_starts),
        cmocka_unit_test(the_dead_are_told_how_long_they_have_to_wait),
        cmocka_unit_test(a_match_ends_at_the_score_limit_and_the_next_starts_afresh),
        cmocka_unit_test(a_match_without_kills_is_drawn_when_time_is_up),
        cmocka_unit_test(only_a_kill_of_an_enemy_counts_for_a_team),
        cmocka_unit_test(falling_out_of_the_level_is_nobodys_kill),
        cmocka_unit_test(a_first_choice_is_at_once_and_a_later_one_at_the_next_spawn),
        cmocka_unit_test(messages_reach_their_audience_and_are_limited),
        cmocka_unit_test(a_level_may_have_a_match_of_its_own),
        cmocka_unit_test(one_too_many_is_told_that_the_server_is_full),
        cmocka_unit_test(silence_drops_a_player_after_ten_seconds),
        cmocka_unit_test(a_match_that_is_left_or_stopped_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
