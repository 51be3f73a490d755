// What reaches the database, and what happens while it cannot be written.
#include "store/scratch.h"
#include "store/table.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

TEST(results_are_kept_across_restarts) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    scratch_store_sample(scratch);
    assert_string_equal(
        scratch_query(scratch, "SELECT id, game, seconds, is_finished, winner FROM matches"),
        "1|arena|93.25|1|ana\n2|arena|93.25|1|ana\n");
    assert_string_equal(scratch_query(scratch, "SELECT * FROM standings WHERE match_id = 2"),
                        "2|1|ana|NULL|20|3|0|id-1|275|1\n2|2|Zoë|NULL|7|12|1|NULL|0|0\n");
    assert_string_equal(scratch_query(scratch, "SELECT count(*) FROM matches WHERE "
                                               "abs(julianday('now') - julianday(ended_at)) < 0.1"),
                        "2\n");
    assert_string_equal(scratch_query(scratch, "PRAGMA journal_mode; PRAGMA user_version"),
                        "wal\n3\n");
    assert_contains(scratch_reports(scratch), "news [one] saved the result as match 2");
    assert_string_equal(
        scratch_query(scratch, "SELECT count(DISTINCT uuid), session, level FROM matches WHERE "
                               "uuid LIKE '________-____-4___-____-____________'"),
        "2|one|pit\n");
    assert_string_equal(
        scratch_query(scratch,
                      "SELECT account, name, points, matches, wins, score, deaths FROM players"),
        "id-1|ana|550|2|2|40|6\n");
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
    sqlite3 *other = scratch_connect(scratch, "BEGIN IMMEDIATE");
    rp_store *store = scratch_open_store(scratch, 0);
    assert_non_null(store);
    rp_match_result result = scratch_sample();
    for (int i = 0; i < 5; i++) {
        rp_store_add(store, "one", &result);
    }
    scratch_await_report(scratch, "locked");
    assert_true(rp_store_measure(store).is_failing);
    assert_int_equal(rp_store_measure(store).queued_writes, 5);
    sqlite3_close(other);
    assert_true(rp_store_close(store));
    assert_contains(scratch_reports(scratch), scratch->path);
    assert_contains(scratch_reports(scratch), "locked");
    assert_contains(scratch_reports(scratch), "works again");
    assert_string_equal(scratch_query(scratch, "SELECT count(*) FROM matches"), "6\n");
}

static atomic_bool is_disk_full;

static ssize_t write_unless_full(int descriptor, const void *bytes, size_t size, off_t offset) {
    if (is_disk_full) {
        errno = ENOSPC;
        return -1;
    }
    return pwrite(descriptor, bytes, size, offset);
}

static void keep_profile(void *context, const rp_profile *profile) {
    rp_profile *kept = context;
    *kept = profile != NULL ? *profile : (rp_profile){0};
}

TEST(a_full_disk_is_reported_and_tried_again_and_profiles_are_read_meanwhile) {
    store_scratch *scratch = *state;
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    assert_int_equal(
        system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_unless_full),
        SQLITE_OK);
    scratch_store_sample(scratch);
    rp_store *store = scratch_open_store(scratch, 0);
    is_disk_full = true;
    rp_match_result result = scratch_sample();
    rp_profile profile = {0};
    rp_store_add(store, "one", &result);
    rp_store_keep_loadout(store, "id-1", "light");
    rp_store_keep_loadout(store, "id-1", "heavy");
    rp_store_fetch(store, "id-1", keep_profile, &profile);
    scratch_await_report(scratch, "disk is full; trying again");
    assert_refusal(rp_store_erase_player(store, "op", "id-1"), RP_STORE_UNAVAILABLE,
                   "waiting for the disk: database or disk is full");
    assert_int_equal(profile.points, 2 * 275);
    assert_string_equal(profile.loadout, "heavy");
    assert_null(strstr(scratch_reports(scratch), "match 2"));
    assert_true(rp_store_measure(store).failed_writes > 0);
    is_disk_full = false;
    assert_true(rp_store_close(store));
    assert_string_equal(scratch_query(scratch, "SELECT points, loadout FROM players"),
                        "550|heavy\n");
}

TEST(what_overflows_the_queue_or_is_left_at_the_end_is_printed_in_full) {
    store_scratch *scratch = *state;
    scratch->options.queue_bytes = 20000;
    rp_store *store = scratch_open_store(scratch, 1);
    sqlite3 *other = scratch_connect(scratch, "BEGIN IMMEDIATE");
    rp_match_result result = scratch_sample();
    for (int i = 0; i < 300; i++) {
        rp_store_add(store, "one", &result);
    }
    scratch_await_report(scratch, "loss [one] not saved");
    rp_store_keep_loadout(store, "id-1", "heavy");
    rp_store_audit(store, "op", "kick", "id-1", "rude");
    assert_false(rp_store_close(store));
    sqlite3_close(other);
    const char *reports = scratch_reports(scratch);
    assert_int_equal(count_occurrences(reports, "ana        20       3     275  id-1\n"), 300);
    assert_contains(reports, "id-1 chose the loadout \"heavy\"");
    assert_contains(reports, "op did \"kick\" to \"id-1\"");
}

TEST(a_thousand_results_at_once_are_all_saved) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 1);
    rp_match_result result = scratch_sample();
    for (int i = 0; i < 1000; i++) {
        rp_store_add(store, "one", &result);
    }
    rp_store_finish(store);
    assert_int_equal(rp_store_measure(store).saved_results, 1000);
    rp_store_audit(store, "op", "drain", NULL, NULL);
    assert_true(rp_store_close(store));
    assert_string_equal(
        scratch_query(scratch, "SELECT count(*) FROM matches; SELECT action FROM audit"),
        "1000\ndrain\n");
}

TEST(a_write_that_fails_halfway_leaves_nothing) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 1);
    scratch_query(scratch, "CREATE TRIGGER fault BEFORE INSERT ON standings WHEN new.place = 2 "
                           "BEGIN SELECT raise(FAIL, 'no room'); END");
    rp_match_result result = scratch_sample();
    rp_store_add(store, "one", &result);
    assert_false(rp_store_close(store));
    assert_contains(scratch_reports(scratch), "no room");
    assert_string_equal(scratch_query(scratch, "SELECT * FROM matches; SELECT * FROM standings"),
                        "");
}

TEST(the_table_lines_up) {
    rp_match_result result = scratch_sample();
    char *table = rp_result_table(&result);
    assert_string_equal(table, "match of arena ended after 93 s: won by ana\n"
                               "  place  player  score  deaths  points  account\n"
                               "      1  ana        20       3     275  id-1\n"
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
        SCRATCH_TEST(a_full_disk_is_reported_and_tried_again_and_profiles_are_read_meanwhile),
        SCRATCH_TEST(what_overflows_the_queue_or_is_left_at_the_end_is_printed_in_full),
        SCRATCH_TEST(a_thousand_results_at_once_are_all_saved),
        SCRATCH_TEST(a_write_that_fails_halfway_leaves_nothing),
        cmocka_unit_test(the_table_lines_up),
        cmocka_unit_test(the_table_shows_teams_and_no_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
