// What each kind of edit does to the state of a running session.
#include "ability/runtime.h"
#include "reload/gym.h"

static table *open_with_one(void) {
    table *self = open_gym();
    table_join(self, steady_link(0.05));
    table_settle(self);
    return self;
}

static rp_actor *body_of(const table *self) {
    return server_body(self, self->guests);
}

static float value_of(const table *self, const char *attribute) {
    return server_attribute(self, body_of(self), attribute);
}

static void use(table *self, const char *button) {
    tap(self->guests, button);
    table_wait(self, 0.25);
}

static void wait_until_tick(table *self, uint32_t tick) {
    assert_true(self->world->stage.tick <= tick);
    while (self->world->stage.tick < tick) {
        table_tick(self);
    }
}

static uint32_t count_bodies(const table *self, const char *pawn) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < self->world->stage.actor_count; slot++) {
        const rp_state *state = self->world->stage.actors[slot].state;
        count += state != NULL &&
                 strcmp(rp_pawn_of(self->world->surroundings.game, state)->name, pawn) == 0;
    }
    return count;
}

TEST(an_unchanged_ability_goes_on_and_ends_on_time) {
    table *self = open_with_one();
    press(self->guests, "lift");
    while (!is_running(self, body_of(self), "lift")) {
        table_tick(self);
    }
    uint32_t ends = self->world->stage.tick + 5 * self->rate;
    reload_with(self, gym_renumbered(self));
    wait_until_tick(self, ends - 1);
    assert_true(server_has_tag(self, body_of(self), "State.Busy"));
    assert_near(value_of(self, "Speed"), 0, 0);
    table_tick(self);
    assert_near(value_of(self, "Count"), 1, 0);
    assert_near(value_of(self, "Speed"), 4, 0);
    assert_false(server_has_tag(self, body_of(self), "State.Busy"));
    editing_close(self);
}

static void assert_lift_is_cancelled_by(table *self, edition *draft) {
    use(self, "lift");
    assert_true(is_running(self, body_of(self), "lift"));
    reload_with(self, draft);
    assert_false(is_running(self, body_of(self), "lift"));
    assert_false(server_has_tag(self, body_of(self), "State.Busy"));
    assert_near(value_of(self, "Speed"), 4, 0);
    assert_near(value_of(self, "Ends"), 1, 0);
    table_wait(self, 6);
    assert_near(value_of(self, "Count"), 0, 0);
}

TEST(a_changed_ability_is_cancelled_and_then_runs_as_it_now_is) {
    table *self = open_with_one();
    assert_lift_is_cancelled_by(self, gym_edit(self, "{'wait': 5}", "{'wait': 0.1}"));
    use(self, "lift");
    assert_near(value_of(self, "Count"), 1, 0);
    editing_close(self);
}

TEST(a_removed_ability_is_cancelled_and_its_id_says_so) {
    table *self = open_with_one();
    rp_client *client = self->guests->client;
    rp_id lift = id_of(self->guests, RP_KIND_ABILITY, "lift");
    edition *draft = gym_edit(self, " 'lift': {", " 'hoist': {");
    gym_edit_more(draft, "'tally', 'lift',", "'tally',");
    assert_lift_is_cancelled_by(self, draft);
    assert_int_equal(rp_client_activate(client, lift, 0), RP_ERROR_UNKNOWN_ID);
    assert_contains(rp_client_error(client), "a reload has removed the ability \"lift\"");
    assert_string_equal(rp_client_name(client, lift), "lift");

    reload_with(self, edition_draft(self));
    assert_int_equal(rp_client_activate(client, lift, 0), RP_OK);
    table_wait(self, 0.25);
    assert_true(is_running(self, body_of(self), "lift"));
    editing_close(self);
}

TEST(an_ability_that_the_pawn_loses_is_cancelled) {
    table *self = open_with_one();
    assert_lift_is_cancelled_by(self, gym_edit(self, "'tally', 'lift',", "'tally',"));
    editing_close(self);
}

TEST(an_ability_that_restarts_itself_cannot_hold_up_a_switch) {
    table *self = open_with_one();
    const char *ending = "'on_end': [{'apply': 'ended'}]";
    const char *again = "'triggers': [{'tag_removed': 'State.Busy'}]";
    reload_with(self, gym_edit(self, ending, again));
    use(self, "lift");
    reload_with(self, edition_draft(self));
    assert_false(is_running(self, body_of(self), "lift"));
    assert_false(server_has_tag(self, body_of(self), "State.Busy"));
    assert_near(value_of(self, "Speed"), 4, 0);
    editing_close(self);
}

TEST(a_changed_passive_starts_again) {
    table *self = open_with_one();
    reload_with(self, gym_edit(self, "[{'wait': 1000}]", "[{'apply': 'count'}, {'wait': 1000}]"));
    assert_true(is_running(self, body_of(self), "aura"));
    assert_near(value_of(self, "Count"), 1, 0);
    editing_close(self);
}

TEST(a_changed_effect_has_its_new_values_and_tags_for_its_old_time) {
    table *self = open_with_one();
    server_apply(self, body_of(self), "haste");
    uint32_t ends = self->world->stage.tick + 10 * self->rate;
    edition *draft = gym_edit(self, "'multiply', 'value': 2", "'multiply', 'value': 3");
    gym_edit_more(draft, "'duration': 10, 'granted_tags': ['State.Swift']",
                  "'duration': 99, 'granted_tags': ['State.Busy']");
    reload_with(self, draft);
    wait_until_tick(self, ends - 1);
    assert_near(value_of(self, "Speed"), 12, 0);
    assert_false(server_has_tag(self, body_of(self), "State.Swift"));
    assert_true(server_has_tag(self, body_of(self), "State.Busy"));
    table_tick(self);
    assert_near(value_of(self, "Speed"), 4, 0);
    assert_false(server_has_tag(self, body_of(self), "State.Busy"));
    editing_close(self);
}

TEST(a_removed_effect_leaves_nothing_behind) {
    table *self = open_with_one();
    server_apply(self, body_of(self), "haste");
    reload_with(self, gym_edit(self, "'haste': {", "'hurry': {"));
    assert_near(value_of(self, "Speed"), 4, 0);
    assert_false(server_has_tag(self, body_of(self), "State.Swift"));
    editing_close(self);
}

TEST(a_cooldown_keeps_its_time_and_follows_its_charges) {
    table *self = open_with_one();
    use(self, "leap");
    uint32_t returns =
        ((rp_cooldown *)rp_section_start(body_of(self)->state, RP_SECTION_COOLDOWNS))->next_return;
    reload_with(self, gym_edit(self, "'seconds': 20", "'seconds': 1"));
    assert_true(server_has_tag(self, body_of(self), "State.Tired"));
    reload_with(self, gym_edit(self, "'seconds': 20", "'seconds': 20, 'charges': 2"));
    assert_false(server_has_tag(self, body_of(self), "State.Tired"));
    const rp_cooldown *cooldown = rp_section_start(body_of(self)->state, RP_SECTION_COOLDOWNS);
    assert_int_equal(cooldown->spent, 1);
    assert_int_equal(cooldown->next_return, returns);
    editing_close(self);
}

TEST(only_an_untouched_attribute_takes_its_new_starting_value) {
    table *self = open_with_one();
    server_apply(self, body_of(self), "hurt");
    edition *draft = gym_edit(self, "'Health': {'base': 100}", "'Health': {'base': 500}");
    gym_edit_more(draft, "'Speed': {'base': 4}", "'Speed': {'base': 6}");
    reload_with(self, draft);
    assert_near(value_of(self, "Health"), 70, 0);
    assert_near(value_of(self, "Speed"), 6, 0);
    reload_with(self,
                gym_edit(self, "'Health': {'base': 100}", "'Health': {'base': 9, 'max': 50}"));
    assert_near(value_of(self, "Health"), 50, 0);
    editing_close(self);
}

TEST(a_living_body_gets_what_its_pawn_now_has) {
    table *self = open_with_one();
    reload_with(self, gym_edit(self, "'tags': ['Kind.Athlete']",
                               "'tags': ['State.Tired'], 'effects': ['rooted']"));
    assert_false(server_has_tag(self, body_of(self), "Kind.Athlete"));
    assert_true(server_has_tag(self, body_of(self), "State.Tired"));
    assert_near(value_of(self, "Speed"), 0, 0);
    reload_with(self, edition_draft(self));
    assert_near(value_of(self, "Speed"), 4, 0);
    editing_close(self);
}

TEST(a_player_whose_pawn_has_gone_spawns_again) {
    table *self = open_with_one();
    edition *draft = gym_edit(self, "'athlete': {", "'runner': {");
    edition_replace(draft, RP_GAME_FILE, "'athlete'", "'runner'");
    reload_with(self, draft);
    table_wait(self, 1.5);
    assert_int_equal(count_bodies(self, "runner"), 1);
    assert_true(last_event(self->guests, RP_EVENT_ACTOR_ENTERED)->actor.is_new_life);
    assert_near(value_of(self, "Health"), 100, 0);
    editing_close(self);
}

TEST(the_population_follows_its_level) {
    table *self = open_with_one();
    rp_actor_id dummy = self->world->stage.actors[0].id;
    const char *post = "{'pawn': 'dummy', 'at': [0, 0, -30]}";
    reload_with(self, gym_edit(self, post,
                               "{'pawn': 'dummy', 'at': [9, 0, -30], 'count': 40, 'spread': 9},"
                               " {'pawn': 'dummy', 'at': [0, 0, -30]}"));
    table_wait(self, 0.5);
    assert_int_equal(count_bodies(self, "dummy"), 41);
    assert_int_equal(rp_client_actors(self->guests->client, NULL, 0), 42);
    assert_non_null(rp_stage_find(&self->world->stage, dummy));
    reload_with(self, gym_edit(self, post, ""));
    assert_int_equal(count_bodies(self, "dummy"), 0);
    editing_close(self);
}

static edition *with_summons(edition *draft, const char *keys) {
    gym_edit_more(
        draft, "'steps': [{'apply': 'count'}]},",
        rp_arena_format(&draft->files.arena, "'steps': [{'spawn': 'dummy', %s}]},", keys));
    return draft;
}

TEST(summoned_bodies_stay_while_their_step_does_and_count_towards_its_limit) {
    table *self = open_with_one();
    reload_with(self, with_summons(edition_draft(self), "'count': 2, 'max_alive': 2"));
    use(self, "tally");
    reload_with(self, with_summons(gym_renumbered(self), "'count': 2, 'max_alive': 3"));
    assert_int_equal(count_bodies(self, "dummy"), 1 + 2);
    use(self, "tally");
    assert_int_equal(count_bodies(self, "dummy"), 1 + 3);
    reload_with(self, edition_draft(self));
    assert_int_equal(count_bodies(self, "dummy"), 1);
    editing_close(self);
}

static edition *with_progression(edition *draft) {
    edition_replace(draft, RP_GAME_FILE, "'match':", "'progression': {'per_match': 25}, 'match':");
    return draft;
}

TEST(a_player_keeps_its_points) {
    table *self = open_with_one();
    reload_with(self, with_progression(edition_draft(self)));
    rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_END_MATCH});
    reload_with(self, with_progression(gym_renumbered(self)));
    rp_profile_info profile;
    assert_int_equal(rp_client_profile(self->guests->client, &profile), RP_OK);
    assert_int_equal(profile.points, 25);
    editing_close(self);
}

TEST(a_body_that_a_new_wall_buries_is_moved_to_a_spawn) {
    table *self = open_with_one();
    server_place(self, body_of(self), (rp_vec3){50, 0, 50});
    reload_with(self,
                gym_edit(self, "'shapes': [",
                         "'shapes': [{'kind': 'box', 'at': [50, 0, 50], 'size': [6, 4, 6]}, "));
    assert_near(rp_body_of(body_of(self)->state)->motion.position.z, 0, 0.01);
    editing_close(self);
}

TEST(teams_scores_and_the_clock_carry_over_by_name) {
    table *self = open_with_one();
    guest *red = table_join(self, steady_link(0.05));
    table_settle(self);
    rp_actor_id blue_body = body_of(self)->id;
    uint16_t hurt = (uint16_t)rp_names_find(&self->game->rules.effect_names, "hurt");
    const uint16_t blows[] = {hurt, hurt, hurt, hurt};
    rp_pawn_apply(&self->world->stage, server_body(self, red), (rp_ids){blows, 4}, blue_body);
    table_wait(self, 2);
    rp_match_info before;
    rp_client_match(red->client, &before);
    uint32_t began = self->world->stage.tick;

    edition *draft = edition_draft(self);
    edition_replace(draft, RP_GAME_FILE, "['Blue', 'Red'], 'seconds': 600",
                    "['Green', 'Red', 'Blue'], 'seconds': 5");
    reload_with(self, draft);
    table_wait(self, 0.5);
    rp_player_info players[2];
    assert_int_equal(rp_client_players(red->client, players, 2), 2);
    const rp_player_info *blue = &players[players[0].id == rp_client_player(red->client)];
    assert_string_equal(rp_client_name(red->client, blue->team), "Blue");
    assert_int_equal(blue->score, 1);
    assert_int_equal(shown_actor(red, blue_body).team, blue->team);
    rp_match_info after;
    rp_client_match(red->client, &after);
    assert_near(before.seconds_left - after.seconds_left,
                (double)(self->world->stage.tick - began) / self->rate, 0.1);
    rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_END_MATCH});
    assert_string_equal(self->results.items[0].winner, "Blue");
    editing_close(self);
}

static void assert_refused(table *self, edition *draft, const char *expected) {
    char cause[RP_RELOAD_CAUSE_BYTES];
    assert_false(edition_order(self, draft));
    assert_false(rp_session_can_take(self->session, draft->game, cause, sizeof cause));
    assert_string_equal(cause, expected);
    assert_false(rp_session_needs_game(self->session, draft->game));
}

TEST(a_game_without_the_level_or_a_team_is_refused) {
    table *self = open_with_one();
    edition *draft = gym_edit(self, "'gym': {", "'hall': {");
    edition_replace(draft, RP_GAME_FILE, "'gym'", "'hall'");
    assert_refused(self, draft, "the new game lacks the level \"gym\"");
    draft = edition_draft(self);
    edition_replace(draft, RP_GAME_FILE, "'Red'", "'Pink'");
    assert_refused(self, draft, "the new game lacks the team \"Red\"");
    table_wait(self, 7);
    assert_int_equal(count_events(self->guests, RP_EVENT_RELOAD), 0);
    editing_close(self);
}

TEST(a_session_keeps_its_tick_rate) {
    table *self = open_with_one();
    edition *draft = edition_draft(self);
    edition_replace(draft, RP_GAME_FILE, "'match':", "'tick_rate': 30, 'match':");
    reload_with(self, draft);
    assert_int_equal(rp_session_tick_rate(self->session), 60);
    assert_int_equal(stats_of(self->guests).tick_rate, 60);
    editing_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_ability_goes_on_and_ends_on_time),
        cmocka_unit_test(a_changed_ability_is_cancelled_and_then_runs_as_it_now_is),
        cmocka_unit_test(a_removed_ability_is_cancelled_and_its_id_says_so),
        cmocka_unit_test(an_ability_that_the_pawn_loses_is_cancelled),
        cmocka_unit_test(an_ability_that_restarts_itself_cannot_hold_up_a_switch),
        cmocka_unit_test(a_changed_passive_starts_again),
        cmocka_unit_test(a_changed_effect_has_its_new_values_and_tags_for_its_old_time),
        cmocka_unit_test(a_removed_effect_leaves_nothing_behind),
        cmocka_unit_test(a_cooldown_keeps_its_time_and_follows_its_charges),
        cmocka_unit_test(only_an_untouched_attribute_takes_its_new_starting_value),
        cmocka_unit_test(a_living_body_gets_what_its_pawn_now_has),
        cmocka_unit_test(a_player_whose_pawn_has_gone_spawns_again),
        cmocka_unit_test(the_population_follows_its_level),
        cmocka_unit_test(summoned_bodies_stay_while_their_step_does_and_count_towards_its_limit),
        cmocka_unit_test(a_player_keeps_its_points),
        cmocka_unit_test(a_body_that_a_new_wall_buries_is_moved_to_a_spawn),
        cmocka_unit_test(teams_scores_and_the_clock_carry_over_by_name),
        cmocka_unit_test(a_game_without_the_level_or_a_team_is_refused),
        cmocka_unit_test(a_session_keeps_its_tick_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
