// Whole sessions with a mode: what players may choose, and what outlasts a reload and a recording.
// The rules of modes are in tests/scenarios/modes.
#include "reload/editing.h"
#include "replay/cinema.h"
#include "replay/studio.h"
#include "replay/summary.h"
#include "replay/verify.h"

static const char game[] =
    "'attributes': {'Health': {'base': 3}},"
    "'abilities': {'zap': {'input': 'zap', 'steps': [{'strike': {'hitscan': {'range': 99},"
    "                                                            'damage': 3}}]}},"
    "'pawns': {'ant': {'health': 'Health', 'playable': false}, 'clerk': {},"
    "          'hero': {'health': 'Health', 'abilities': ['zap']}},"
    "'levels': {'attic': {'spawns': [{}], 'shapes': [{'kind': 'floor', 'size': [9, 9]}]},"
    "           'plain': {'spawns': [{}], 'places': {'gate': {'at': [0, 0, 5]}},"
    "                     'shapes': [{'kind': 'floor', 'size': [400, 400]}]}},"
    "'modes': {'siege': {'levels': ['plain'], 'pawns': ['hero'], 'teams': ['town'],"
    "          'enemy_team': 'hive', 'seconds': 100, 'score_limit': 70, 'scoring': {'pawns': "
    "{'ant': 1}},"
    "          'difficulties': {'easy': {}, 'hard': {'count_factor': 2}},"
    "          'waves': [{'groups': [{'pawn': 'ant', 'place': 'gate', 'spread': 2}]},"
    "                    {'groups': [{'pawn': 'ant', 'place': 'gate', 'spread': 2}]}]}}";

static const table_options siege = {
    .define = game,
    .settings = "'match': {'teams': ['hive', 'town']},"
                "'messages': {'be': {'does': 'choose_pawn'}, 'join': {'does': 'choose_team'}}",
    .mode = "siege",
    .difficulty = "hard",
    .tick_rate = 20};

static rp_mode_info mode_of(const guest *player) {
    rp_mode_info mode;
    assert_int_equal(rp_client_mode(player->client, &mode), RP_OK);
    return mode;
}

static table *open_with_one(void) {
    table *self = table_open(&siege);
    table_join(self, steady_link(0.05));
    table_settle(self);
    return self;
}

static void assert_refused(table *self, const char *message, const char *choice, const char *why) {
    guest *player = self->guests;
    rp_client_send(player->client, id_of(player, RP_KIND_MESSAGE, message), choice, strlen(choice));
    table_wait(self, 0.5);
    assert_contains(last_event(player, RP_EVENT_MESSAGE_REFUSED)->message.bytes, why);
}

TEST(a_player_gets_the_modes_level_pawn_and_team_and_can_choose_no_other) {
    table *self = open_with_one();
    guest *player = self->guests;
    rp_actor_info body = shown_actor(player, rp_client_body(player->client));
    assert_string_equal(rp_client_level_name(player->client), "plain");
    assert_string_equal(rp_client_name(player->client, body.pawn), "hero");
    assert_string_equal(rp_client_name(player->client, body.team), "town");
    rp_id team = 0;
    assert_int_equal(rp_client_open_teams(player->client, &team, 1), 1);
    assert_int_equal(team, body.team);
    rp_pawn_info clerk;
    rp_client_pawn(player->client, id_of(player, RP_KIND_PAWN, "clerk"), &clerk);
    assert_false(clerk.is_playable);
    assert_refused(self, "be", "clerk", "no playable pawn");
    assert_refused(self, "join", "hive", "in this mode");
    table_close(self);
}

TEST(a_reload_keeps_the_wave_and_its_bodies_and_may_not_take_the_mode_away) {
    table *self = open_with_one();
    edition *without = edition_draft(self);
    edition_replace(without, RP_SCENARIO_FILE, "'siege'", "'sally'");
    assert_false(edition_order(self, without));
    edition *draft = edition_draft(self);
    edition_replace(draft, RP_SCENARIO_FILE, "'modes': {", "'modes': {'aaa': {}, ");
    edition_replace(draft, RP_SCENARIO_FILE, "'pawns': {", "'pawns': {'aaa': {}, ");
    edition_replace(draft, RP_SCENARIO_FILE, "'score_limit': 70", "'score_limit': 71");
    reload_with(self, draft);
    table_wait(self, 0.5);
    rp_mode_info mode = mode_of(self->guests);
    assert_string_equal(mode.name, "siege");
    assert_string_equal(mode.difficulty, "hard");
    assert_int_equal(mode.wave, 1);
    assert_int_equal(mode.enemies_left, 2);
    rp_match_info match;
    rp_client_match(self->guests->client, &match);
    assert_int_equal(match.score_limit, 71);
    editing_close(self);
}

static void assert_summary_names_mode(const char *path) {
    rp_replay_file file;
    rp_replay_summary summary = {0};
    assert_true(rp_replay_open(&file, path));
    assert_true(rp_replay_summarize(&file, &summary));
    assert_string_equal(summary.stages.items[0].mode, "siege");
    assert_string_equal(summary.stages.items[0].difficulty, "hard");
    rp_replay_summary_release(&summary);
    rp_replay_close(&file);
}

TEST(a_bot_beats_the_waves_and_the_result_and_the_replay_say_so) {
    studio *self = studio_open();
    studio_open_archive(self, (rp_archive_options){0});
    studio_begin(self, "siege", &siege);
    studio_add_bot(self, "ana");
    double seconds = 0;
    while (self->table->results.count == 0) {
        studio_wait(self, 1);
        seconds++;
    }
    const rp_match_result *result = self->table->results.items;
    assert_string_equal(result->winner, "town");
    assert_string_equal(result->mode, "siege");
    assert_string_equal(result->difficulty, "hard");
    assert_int_equal(result->standings[0].score, 4);
    assert_true(result->standings[0].has_won);
    studio_wait(self, 2);
    studio_end(self);
    studio_close_archive(self);

    const char *path = studio_only_file(self);
    assert_int_equal(rp_replay_verify(path, NULL).outcome, RP_REPLAY_SAME);
    assert_summary_names_mode(path);
    cinema *house = cinema_open(path);
    const guest *viewer = cinema_join(house, steady_link(0));
    cinema_go_to(house, viewer, seconds + 1);
    assert_int_equal(mode_of(viewer).outcome, RP_OUTCOME_VICTORY);
    assert_int_equal(mode_of(viewer).wave, 2);
    cinema_close(house);
    studio_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_gets_the_modes_level_pawn_and_team_and_can_choose_no_other),
        cmocka_unit_test(a_reload_keeps_the_wave_and_its_bodies_and_may_not_take_the_mode_away),
        cmocka_unit_test(a_bot_beats_the_waves_and_the_result_and_the_replay_say_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
