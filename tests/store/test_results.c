// What reaches the database, and what happens while it cannot be written.
#include "store/scratch.h"
#include "store/table.h"

#include <stdlib.h>
#include <unistd.h>

static void await_report(const store_scratch *scratch) {
    for (int attempt = 0; scratch->report_count == 0; attempt++) {
        assert_true(attempt < 20000);
        usleep(1000);
    }
}

TEST(results_are_kept_across_restarts) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    scratch_store_sample(scratch);
    assert_string_equal(
        scratch_query(scratch, "SELECT id, game, seconds, is_finished, winner FROM matches"),
        "1|arena|93.25|1|ana\n2|arena|93.25|1|ana\n");
    assert_string_equal(scratch_query(scratch, "SELECT * FROM standings WHERE match_id = 2"),
                        "2|1|ana|NULL|20|3|0|NULL|0|0\n2|2|Zoë|NULL|7|12|1|NULL|0|0\n");
    assert_string_equal(scratch_query(scratch, "SELECT count(*) FROM matches WHERE "
                                               "abs(julianday('now') - julianday(ended_at)) < 0.1"),
                        "2\n");
    assert_string_equal(scratch_query(scratch, "PRAGMA journal_mode; PRAGMA user_version"),
                        "wal\n2\n");
    assert_contains(scratch->reports, "saved the result as match 2");
}

TEST(a_name_is_never_sql_and_the_result_is_copied) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    rp_standing standing = {.name = "'); DROP TABLE matches; --", .team = 2, .score = UINT32_MAX};
    rp_match_result result = {
        .game = "arena", .winner = standing.name, .standings = &standing, .standing_count = 1};
    rp_store_add(store, "one", &result);
    memset(&standing, 0, sizeof standing);
    assert_true(rp_store_close(store));
    assert_string_equal(
        scratch_query(scratch, "SELECT name, name = winner, team, score FROM standings, matches"),
        "'); DROP TABLE matches; --|1|2|4294967295\n");
}

TEST(a_match_with_no_players_winner_or_length_is_kept) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    rp_store_add(store, "one", &(rp_match_result){.game = "", .winner = "", .seconds = NAN});
    assert_true(rp_store_close(store));
    assert_string_equal(scratch_query(scratch, "SELECT is_finished, winner FROM matches"),
                        "0|NULL\n");
}

TEST(a_locked_database_is_reported_and_tried_again) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    scratch->report_count = 0;
    sqlite3 *other = scratch_connect(scratch, "BEGIN IMMEDIATE");
    rp_store *store = scratch_open_store(scratch, 0);
    assert_non_null(store);
    rp_match_result result = scratch_sample();
    for (int i = 0; i < 5; i++) {
        rp_store_add(store, "one", &result);
    }
    await_report(scratch);
    sqlite3_close(other);
    assert_true(rp_store_close(store));
    assert_contains(scratch->reports, scratch->path);
    assert_contains(scratch->reports, "locked");
    assert_contains(scratch->reports, "works again");
    assert_string_equal(scratch_query(scratch, "SELECT count(*) FROM matches"), "6\n");
}

TEST(closing_prints_what_it_cannot_write) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 1);
    sqlite3 *other = scratch_connect(scratch, "BEGIN IMMEDIATE");
    rp_match_result result = scratch_sample();
    for (int i = 0; i < 256; i++) {
        rp_store_add(store, "one", &result);
    }
    assert_false(rp_store_close(store));
    sqlite3_close(other);
    assert_contains(scratch->reports, "not saved (256)");
    assert_contains(scratch->reports, "Zoë");
    assert_int_equal(scratch->report_count, 2 + 256);
}

TEST(a_write_that_fails_halfway_leaves_nothing) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 1);
    scratch_query(scratch, "CREATE TRIGGER fault BEFORE INSERT ON standings WHEN new.place = 2 "
                           "BEGIN SELECT raise(FAIL, 'no room'); END");
    rp_match_result result = scratch_sample();
    rp_store_add(store, "one", &result);
    assert_false(rp_store_close(store));
    assert_contains(scratch->reports, "no room");
    assert_string_equal(scratch_query(scratch, "SELECT * FROM matches; SELECT * FROM standings"),
                        "");
}

TEST(the_table_lines_up) {
    rp_match_result result = scratch_sample();
    char *table = rp_result_table(&result);
    assert_string_equal(table, "match of arena ended after 93 s: ana wins\n"
                               "  place  player  score  deaths\n"
                               "      1  ana        20       3\n"
                               "      2  Zoë         7      12  left");
    free(table);
}

TEST(the_table_shows_teams_and_no_control_characters) {
    rp_standing standing = {.name = "a\n\x1b[2Jbc", .team = 2};
    rp_match_result result = {
        .game = "arena", .winner = "", .standings = &standing, .standing_count = 1};
    char *table = rp_result_table(&result);
    assert_string_equal(table, "match of arena ended after 0 s: unfinished\n"
                               "  place  player    team  score  deaths\n"
                               "      1  a??[2Jbc     2      0       0");
    free(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(results_are_kept_across_restarts),
        SCRATCH_TEST(a_name_is_never_sql_and_the_result_is_copied),
        SCRATCH_TEST(a_match_with_no_players_winner_or_length_is_kept),
        SCRATCH_TEST(a_locked_database_is_reported_and_tried_again),
        SCRATCH_TEST(closing_prints_what_it_cannot_write),
        SCRATCH_TEST(a_write_that_fails_halfway_leaves_nothing),
        cmocka_unit_test(the_table_lines_up),
        cmocka_unit_test(the_table_shows_teams_and_no_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
