// Points, levels and loadouts, from the game's files through a session to the SDK.
#include "game/load.h"
#include "sessions/hall.h"
#include "sim/careers.h"

#include <stdio.h>

static table *open_game(const char *match) {
    char settings[1024];
    snprintf(settings, sizeof settings,
             "'match': {%s}, 'messages': {'wear': {'does': 'choose_loadout'}},"
             "'progression': {'per_score': 10, 'per_minute': 6, 'per_match': 200, 'per_win': 3000,"
             "  'levels': [100, 1000]},"
             "'loadouts': {'sturdy': {'attributes': {'Health': 25}},"
             "  'grip': {'level': 2, 'tags': ['Holding'], 'effects': ['count']},"
             "  'elder': {'level': 3, 'pawns': ['ent'], 'attributes': {'Health': 99}}}",
             match);
    return table_open(&(table_options){
        .settings = settings,
        .define =
            "'tags': ['Holding'], 'attributes': {'Health': {'base': 10}, 'Taps': {}},"
            "'effects': {'slay': {'modifiers': [{'attribute': 'Health', 'value': -99}]},"
            "  'count': {'modifiers': [{'attribute': 'Taps', 'value': 1}]}},"
            "'abilities': {'slay': {'input': 'a', 'steps': [{'apply': 'slay', 'to': 'target'}]}},"
            "'pawns': {'elf': {'health': 'Health', 'abilities': ['slay']}, 'ent': {}}"});
}

static rp_profile_info profile_of(const guest *player) {
    rp_profile_info profile;
    assert_int_equal(rp_client_profile(player->client, &profile), RP_OK);
    return profile;
}

static bool hand_over(table *self, rp_profile profile, bool is_imposed) {
    uint8_t bytes[RP_PROFILE_ORDER_BYTES];
    rp_order order = rp_profile_order(&profile, is_imposed, bytes);
    bool was_obeyed = rp_session_obey(self->session, &order);
    table_wait(self, 0.3);
    return was_obeyed;
}

static void choose(table *self, const guest *player, const char *loadout) {
    assert_int_equal(rp_client_choose_loadout(player->client, loadout), RP_OK);
    table_wait(self, 0.4);
}

static float health_of(const guest *player) {
    return shown_attribute(player, rp_client_body(player->client), "Health");
}

static uint32_t points_in(const rp_match_result *result, const char *account) {
    for (uint32_t index = 0; index < result->standing_count; index++) {
        if (strcmp(result->standings[index].account, account) == 0) {
            return result->standings[index].points;
        }
    }
    fail_msg("the result lacks %s", account);
    return 0;
}

// Ana plays all 25 seconds and Bo and Cy a little less, which is 2 points at 6 a minute.
TEST(a_match_earns_what_the_rules_say) {
    table *self = open_game("'seconds': 25, 'respawn_seconds': 0.1");
    guest *ana = hall_join(self, (rp_credentials){.account = "ana"});
    guest *bo = hall_join(self, (rp_credentials){.account = "bo"});
    guest *cy = hall_join(self, (rp_credentials){.account = "cy"});
    assert_true(hand_over(self, (rp_profile){.account = "bo", .points = 50}, false));
    slay(self, ana, bo);
    slay(self, ana, cy);
    slay(self, cy, bo);
    table_wait(self, 8);
    rp_client_disconnect(cy->client);
    table_wait(self, 14);

    assert_int_equal(self->results.count, 1);
    const rp_match_result *result = self->results.items;
    assert_int_equal(points_in(result, "ana"), 2 * 10 + 2 + 200 + 3000);
    assert_int_equal(points_in(result, "bo"), 2 + 200);
    assert_int_equal(points_in(result, "cy"), 10 + 1);
    assert_true(result->standings[0].has_won && !result->standings[1].has_won);

    rp_profile_info profile = profile_of(bo);
    assert_int_equal(profile.points, 252);
    assert_int_equal(profile.last_earned, 202);
    assert_int_equal(profile.level, 2);
    assert_int_equal(profile.level_points, 100);
    assert_int_equal(profile.next_level_points, 1000);
    assert_true(profile.is_kept && !profile_of(ana).is_kept);
    assert_int_equal(profile_of(ana).level, 3);
    assert_int_equal(profile_of(ana).next_level_points, 0);
    table_close(self);
}

TEST(a_team_wins_together_and_an_unfinished_match_earns_only_its_score) {
    table *self = open_game("'teams': ['red', 'blue'], 'score_limit': 2, 'respawn_seconds': 0.1,"
                            "'intermission_seconds': 0.1");
    guest *ana = hall_join(self, (rp_credentials){.account = "ana", .team = 1});
    guest *bo = hall_join(self, (rp_credentials){.account = "bo", .team = 2});
    hall_join(self, (rp_credentials){.account = "cy", .team = 1});
    for (int count = 0; count < 3; count++) {
        slay(self, ana, bo);
        table_wait(self, 0.3);
    }
    assert_true(obey(self, RP_ORDER_STOP, 0, RP_CLOSE_SERVER_STOPPED));
    assert_int_equal(self->results.count, 2);
    assert_int_equal(points_in(&self->results.items[0], "cy"), 3200);
    assert_int_equal(points_in(&self->results.items[0], "bo"), 200);
    assert_int_equal(points_in(&self->results.items[1], "ana"), 10);
    table_close(self);
}

TEST(a_first_choice_is_worn_at_once_and_another_at_the_next_spawn) {
    table *self = open_game("'respawn_seconds': 0.1");
    guest *ana = hall_join_player(self);
    guest *bo = hall_join_player(self);
    choose(self, ana, "sturdy");
    assert_near(health_of(ana), 25, 0);
    assert_near(health_of(bo), 10, 0);
    assert_string_equal(profile_of(ana).loadout, "sturdy");
    slay(self, bo, ana);
    assert_near(health_of(ana), 25, 0);

    choose(self, ana, "");
    assert_near(health_of(ana), 25, 0);
    slay(self, bo, ana);
    assert_near(health_of(ana), 10, 0);
    table_close(self);
}

TEST(a_loadout_needs_its_level_and_its_pawn) {
    table *self = open_game("'respawn_seconds': 0.1");
    guest *ana = hall_join(self, (rp_credentials){.account = "ana"});
    hand_over(self, (rp_profile){.account = "ana", .points = 99, .loadout = "grip"}, false);
    assert_string_equal(profile_of(ana).loadout, "");
    choose(self, ana, "grip");
    choose(self, ana, "gripe");
    assert_int_equal(count_events(ana, RP_EVENT_MESSAGE_REFUSED), 2);
    assert_false(server_has_tag(self, server_body(self, ana), "Holding"));

    hand_over(self, (rp_profile){.account = "ana", .points = 100}, false);
    rp_loadout_info loadouts[3];
    assert_int_equal(rp_client_loadouts(ana->client, 0, loadouts, 3), 3);
    assert_string_equal(loadouts[1].name, "grip");
    assert_true(loadouts[1].is_unlocked && !loadouts[2].is_unlocked && loadouts[2].level == 3);
    assert_int_equal(rp_client_loadouts(ana->client, id_of(ana, RP_KIND_PAWN, "elf"), NULL, 0), 2);
    choose(self, ana, "grip");
    assert_true(server_has_tag(self, server_body(self, ana), "Holding"));
    assert_near(server_attribute(self, server_body(self, ana), "Taps"), 1, 0);

    hand_over(self, (rp_profile){.account = "ana", .points = 1000, .loadout = "elder"}, true);
    server_apply(self, server_body(self, ana), "slay");
    table_wait(self, 0.5);
    assert_near(health_of(ana), 10, 0);
    table_close(self);
}

TEST(a_profile_that_comes_first_is_worn_by_the_first_body) {
    table *self = open_game("");
    guest *ana = table_join_as(self, steady_link(0.2), (rp_credentials){.account = "ana"});
    while (!rp_session_has_account(self->session, "ana")) {
        table_tick(self);
    }
    assert_int_equal(rp_session_summarize(self->session).player_count, 0);
    hand_over(self, (rp_profile){.account = "ana", .loadout = "sturdy"}, false);
    table_wait(self, 2);
    assert_near(health_of(ana), 25, 0);
    assert_int_equal(count_events(ana, RP_EVENT_ACTOR_ENTERED), 1);
    assert_int_equal(count_events(ana, RP_EVENT_PROFILE), 1);
    table_close(self);
}

TEST(a_late_profile_is_worn_at_once_but_yields_to_a_choice_unless_it_is_imposed) {
    table *self = open_game("");
    guest *ana = hall_join(self, (rp_credentials){.account = "ana"});
    guest *bo = hall_join(self, (rp_credentials){.account = "bo"});
    assert_near(health_of(ana), 10, 0);
    hand_over(self, (rp_profile){.account = "ana", .loadout = "sturdy"}, false);
    assert_near(health_of(ana), 25, 0);

    choose(self, bo, "sturdy");
    hand_over(self, (rp_profile){.account = "bo", .points = 100, .loadout = "grip"}, false);
    assert_string_equal(profile_of(bo).loadout, "sturdy");
    hand_over(self, (rp_profile){.account = "bo", .points = 100, .loadout = "grip"}, true);
    assert_string_equal(profile_of(bo).loadout, "grip");
    table_close(self);
}

TEST(an_order_that_is_cut_short_or_names_nobody_is_refused) {
    table *self = open_game("");
    hall_join(self, (rp_credentials){.account = "ana"});
    hall_join_player(self);
    assert_false(hand_over(self, (rp_profile){.account = "bo"}, false));
    assert_false(hand_over(self, (rp_profile){.points = 5}, false));
    uint8_t bytes[RP_PROFILE_ORDER_BYTES];
    rp_order order = rp_profile_order(&(rp_profile){"ana", "grip", 0x01020304}, false, bytes);
    assert_int_equal(order.size, 13);
    assert_memory_equal(bytes, "\4\3\2\1ana\0grip", 13);
    while (order.size-- > 0) {
        assert_false(rp_session_obey(self->session, &order));
    }
    table_close(self);
}

TEST(the_sample_gives_a_veteran_trooper_a_lance) {
    table *self = table_open(&(table_options){0});
    guest *ana = hall_join(self, (rp_credentials){.account = "ana"});
    hand_over(self, (rp_profile){.account = "ana", .points = 300, .loadout = "lancer"}, false);
    send_text(ana, "choose_hero", "trooper");
    table_wait(self, 1);
    assert_int_equal(rp_client_held_weapon(ana->client, rp_client_body(ana->client), RP_HAND_RIGHT),
                     id_of(ana, RP_KIND_WEAPON, "lance"));
    table_close(self);
}

static void assert_mistake(const char *settings, const char *message) {
    char text[256];
    snprintf(text, sizeof text, "{'format': 1, %s}", settings);
    rp_files files = {0};
    rp_report report = {0};
    rp_files_add(&files, "game.json", NULL, with_double_quotes(text), strlen(text));
    assert_null(rp_game_load(&files, &report));
    assert_int_equal(report.error_count, 1);
    assert_contains(report.findings.items[0].message, message);
    rp_report_release(&report);
    rp_files_release(&files);
}

TEST(mistakes_in_the_rules_are_named) {
    assert_mistake("'progression': {'levels': [5, 5]}", "more points than the one before");
    assert_mistake("'progression': {'per_wins': 1}", "did you mean \"per_win\"");
    assert_mistake("'progression': {'levels': [5]}, 'loadouts': {'a': {'level': 3}}", "1 to 2");
    assert_mistake("'loadouts': {'a': {'pawns': ['elf']}}", "unknown pawn");
    assert_mistake("'loadouts': {'a': {'weapon': 'bow'}}", "unknown weapon");
    assert_mistake("'loadouts': {'': {}}", "1 to 64 bytes");
    assert_mistake("'messages': {'a': {'does': 'choose_loadout'}}", "needs \"loadouts\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_earns_what_the_rules_say),
        cmocka_unit_test(a_team_wins_together_and_an_unfinished_match_earns_only_its_score),
        cmocka_unit_test(a_first_choice_is_worn_at_once_and_another_at_the_next_spawn),
        cmocka_unit_test(a_loadout_needs_its_level_and_its_pawn),
        cmocka_unit_test(a_profile_that_comes_first_is_worn_by_the_first_body),
        cmocka_unit_test(
            a_late_profile_is_worn_at_once_but_yields_to_a_choice_unless_it_is_imposed),
        cmocka_unit_test(an_order_that_is_cut_short_or_names_nobody_is_refused),
        cmocka_unit_test(the_sample_gives_a_veteran_trooper_a_lance),
        cmocka_unit_test(mistakes_in_the_rules_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
