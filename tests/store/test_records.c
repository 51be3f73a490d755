// What an operator reads, changes, bans and erases.
#include "store/bans.h"
#include "store/parts.h"
#include "store/scratch.h"

#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

#define ADDRESS(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))

static const char *ban(store_scratch *scratch, rp_store *store, rp_ban_terms terms) {
    return scratch_json(scratch, rp_store_add_ban(store, "op", &terms));
}

TEST(bans_hold_until_they_expire_or_are_lifted_and_across_restarts) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    int64_t before = time(NULL);
    ban(scratch, store, (rp_ban_terms){.account = "id-1", .reason = "first"});
    ban(scratch, store, (rp_ban_terms){.account = "id-1", .reason = "aimbot", .seconds = 3600});
    assert_contains(ban(scratch, store, (rp_ban_terms){.address = "203.0.113.77/25"}),
                    "`id`:3,`account`:null,`address`:`203.0.113.0/25`");
    ban(scratch, store, (rp_ban_terms){.address = "203.0.113.9", .seconds = 60});
    int64_t now = time(NULL);
    assert_true(rp_store_bans_account(store, "id-1", now, NULL));
    assert_true(rp_store_close(store));

    store = scratch_open_store(scratch, 0);
    rp_ban found;
    assert_true(rp_store_bans_account(store, "id-1", before + 3599, &found));
    assert_string_equal(found.reason, "aimbot");
    assert_false(rp_store_bans_account(store, "id-1", now + 3600, NULL));
    assert_false(rp_store_bans_account(store, "id-", now, NULL));
    assert_false(rp_store_bans_account(store, "", now, NULL));
    assert_true(rp_store_bans_address(store, ADDRESS(203, 0, 113, 127), now, NULL));
    assert_false(rp_store_bans_address(store, ADDRESS(203, 0, 113, 128), now, NULL));
    assert_false(rp_store_bans_address(store, ADDRESS(203, 0, 112, 255), now, NULL));
    assert_false(rp_store_bans_address(store, 0, now, NULL));
    assert_true(rp_store_bans_address(store, ADDRESS(203, 0, 113, 9), now, &found));
    assert_int_equal(found.id, 4);
    assert_true(rp_store_bans_address(store, ADDRESS(203, 0, 113, 9), now + 60, &found));
    assert_int_equal(found.id, 3);

    scratch_json(scratch, rp_store_lift_ban(store, "boss", 3));
    assert_refusal(rp_store_lift_ban(store, "boss", 3), RP_STORE_NOT_FOUND, "no such ban");
    assert_false(rp_store_bans_address(store, ADDRESS(203, 0, 113, 127), now, NULL));
    assert_int_equal(
        count_occurrences(scratch_json(scratch, rp_store_list_bans(store, (rp_page){0})), "`id`"),
        2);
    assert_contains(scratch_json(scratch, rp_store_list_audit(store, (rp_page){.limit = 1})),
                    "`actor`:`boss`,`action`:`lift_ban`,`subject`:`203.0.113.0/25`");
    ban(scratch, store, (rp_ban_terms){.address = "0.0.0.0/0"});
    assert_true(rp_store_bans_address(store, UINT32_MAX, now, NULL));
    assert_true(rp_store_close(store));
}

TEST(bad_terms_are_refused) {
    static const char *const addresses[] = {"",         "1.2.3",      "1.2.3.256",   "1.2.3.4/33",
                                            "1.2.3.4/", "1.2.3.4/-1", "1.2.3.4/8 x", "::1"};
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    for (size_t index = 0; index < RP_COUNT_OF(addresses); index++) {
        assert_refusal(rp_store_add_ban(store, "op", &(rp_ban_terms){.address = addresses[index]}),
                       RP_STORE_BAD_REQUEST, "an address is like");
    }
    const char *essay = rp_arena_format(&scratch->arena, "%201s", "");
    assert_refusal(rp_store_add_ban(store, "op", &(rp_ban_terms){0}), RP_STORE_BAD_REQUEST,
                   "either");
    assert_refusal(rp_store_add_ban(store, "op", &(rp_ban_terms){.account = essay}),
                   RP_STORE_BAD_REQUEST, "64 bytes");
    assert_refusal(rp_store_add_ban(store, "op", &(rp_ban_terms){.account = "a", .reason = essay}),
                   RP_STORE_BAD_REQUEST, "200 bytes");
    assert_refusal(rp_store_amend_player(store, "op", "a", &(rp_amendment){0}),
                   RP_STORE_BAD_REQUEST, "give points");
    assert_refusal(rp_store_erase_player(store, "op", ""), RP_STORE_BAD_REQUEST, "64 bytes");
    assert_true(rp_store_close(store));
}

typedef struct {
    rp_store *store;
    atomic_bool is_over;
    atomic_uint miss_count;
} doorway;

static void *watch_door(void *context) {
    doorway *door = context;
    while (!door->is_over) {
        door->miss_count += !rp_store_bans_account(door->store, "stays", 0, NULL);
    }
    return NULL;
}

TEST(a_ban_is_never_missed_while_others_change) {
    store_scratch *scratch = *state;
    doorway door = {.store = scratch_open_store(scratch, 0)};
    ban(scratch, door.store, (rp_ban_terms){.account = "stays"});
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, watch_door, &door), 0);
    for (int index = 0; index < 30; index++) {
        ban(scratch, door.store,
            (rp_ban_terms){.account = rp_arena_format(&scratch->arena, "%d", index)});
    }
    door.is_over = true;
    pthread_join(reader, NULL);
    assert_int_equal(door.miss_count, 0);
    assert_true(rp_store_close(door.store));
}

TEST(players_and_matches_are_read_filtered_and_paged) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    rp_match_result result = scratch_sample();
    rp_store_add(store, "one", &result);
    rp_store_add(store, "two", &result);
    rp_store_add(store, "one", &(rp_match_result){.game = "arena", .winner = ""});
    assert_contains(scratch_json(scratch, rp_store_read_player(store, "id-1")),
                    "{`account`:`id-1`,`name`:`ana`,`points`:550,`loadout`:null,`matches`:2,`wins`:"
                    "2,`score`:40,`deaths`:6,`first_seen_at`:`2");
    assert_refusal(rp_store_read_player(store, "id-2"), RP_STORE_NOT_FOUND, "no such player");
    rp_amendment gift = {.loadout = "heavy", .sets_points = true, .points = RP_MAX_POINTS - 1};
    assert_contains(scratch_json(scratch, rp_store_amend_player(store, "op", "id-1", &gift)),
                    "`points`:1999999999,`loadout`:`heavy`");
    assert_string_equal(scratch_query(scratch, "SELECT actor, action, subject, detail FROM audit"),
                        "op|set_points|id-1|1999999999\nop|set_loadout|id-1|heavy\n");

    const char *page =
        scratch_json(scratch, rp_store_list_matches(store, NULL, NULL, (rp_page){3, 1}));
    assert_int_equal(count_occurrences(page, "`uuid`"), 1);
    assert_contains(
        page, "`session`:`two`,`game`:`arena`,`level`:`pit`,`mode`:`siege`,`difficulty`:`hard`");
    page = scratch_json(scratch, rp_store_list_matches(store, "one", "id-1", (rp_page){0}));
    assert_int_equal(count_occurrences(page, "`uuid`"), 1);
    assert_contains(page, "[{`id`:1,");
    const char *uuid = rp_arena_format(&scratch->arena, "%.36s", strstr(page, "`uuid`:`") + 8);
    assert_contains(scratch_json(scratch, rp_store_read_match(store, uuid)), "`name`:`Zoë`");
    assert_refusal(rp_store_read_match(store, "1 OR 1"), RP_STORE_NOT_FOUND, "no such match");
    rp_store_add(store, "one", &result);
    assert_contains(scratch_json(scratch, rp_store_read_player(store, "id-1")), "2000000000");
    assert_true(rp_store_close(store));
}

static bool is_in_file(store_scratch *scratch, const char *suffix, const char *word) {
    FILE *file = fopen(rp_arena_format(&scratch->arena, "%s%s", scratch->path, suffix), "rb");
    assert_non_null(file);
    size_t matched = 0;
    for (int byte = fgetc(file); byte != EOF && word[matched] != '\0'; byte = fgetc(file)) {
        matched = byte == word[matched] ? matched + 1 : byte == word[0];
    }
    fclose(file);
    return word[matched] == '\0';
}

static bool is_on_disk(store_scratch *scratch, const char *word) {
    return is_in_file(scratch, "", word) || is_in_file(scratch, "-wal", word);
}

TEST(an_erased_player_is_gone_from_the_file_and_from_matches_under_way) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    rp_standing standings[] = {
        {.name = "Quixote", .account = "acct-77", .has_won = true, .score = 5},
        {.name = "Sancho", .account = "acct-778"}};
    rp_match_result result = {.game = "arena",
                              .winner = standings[0].name,
                              .seconds = 60,
                              .is_finished = true,
                              .standings = standings,
                              .standing_count = 2};
    for (int index = 0; index < 300; index++) {
        strcpy(standings[0].name, index < 200 ? "Quixote" : "Alonso");
        rp_store_add(store, "one", &result);
    }
    rp_store_keep_loadout(store, "acct-77", "windmill");
    rp_store_audit(store, "op", "kick", "acct-77", "tilting");
    rp_store_audit(store, "op", "announce", "one", "Quixote (acct-77) beat acct-778, not Alonsos");
    ban(scratch, store, (rp_ban_terms){.account = "acct-77", .reason = "lances"});
    ban(scratch, store, (rp_ban_terms){.address = "203.0.113.9", .reason = "home of Quixote"});
    assert_true(is_on_disk(scratch, "Quixote"));

    assert_string_equal(scratch_json(scratch, rp_store_erase_player(store, "op", "acct-77")),
                        "{`audit`:5,`standings`:300,`players`:1,`bans`:1}");
    rp_store_add(store, "one", &result);
    assert_contains(scratch_json(scratch, rp_store_read_match(store, "301")),
                    "`winner`:`(erased)`,`standings`:[{`place`:1,`account`:null,`name`:`(erased)`,`"
                    "team`:null,`score`:5");
    assert_contains(scratch_json(scratch, rp_store_list_audit(store, (rp_page){0})),
                    "(erased) ((erased)) beat acct-778, not Alonsos");
    assert_contains(scratch_json(scratch, rp_store_read_player(store, "acct-778")),
                    "`matches`:301");
    assert_refusal(rp_store_read_player(store, "acct-77"), RP_STORE_NOT_FOUND, "player");
    rp_ban kept;
    assert_true(rp_store_bans_account(store, "acct-77", 0, &kept));
    assert_string_equal(kept.reason, "(erased)");
    assert_string_equal(scratch_query(scratch, "SELECT DISTINCT winner FROM matches"),
                        "(erased)\n");
    assert_false(is_on_disk(scratch, "Quixote") || is_on_disk(scratch, "windmill") ||
                 is_on_disk(scratch, "tilting") || is_on_disk(scratch, "lances"));
    assert_true(is_on_disk(scratch, "Sancho"));
    scratch_query(scratch,
                  "UPDATE bans SET expires_at = '2020-01-01T00:00:00Z' WHERE account NOT NULL");
    scratch_json(scratch, rp_store_erase_player(store, "op", "acct-77"));
    scratch_json(scratch, rp_store_erase_player(store, "op", "acct-778"));
    assert_false(is_on_disk(scratch, "acct-") || is_on_disk(scratch, "Sancho"));

    result.seconds = 0;
    rp_store_add(store, "one", &result);
    assert_contains(scratch_json(scratch, rp_store_read_player(store, "acct-77")), "`matches`:1,");
    assert_true(rp_store_close(store));
}

// Writes 5 MB, which is more than the 1,000 pages at which SQLite would make a checkpoint.
static off_t size_after_ballast(rp_store *store, const char *path) {
    rp_sql_script(rp_desk_write(store), "CREATE TABLE IF NOT EXISTS ballast (bytes); INSERT INTO "
                                        "ballast VALUES (zeroblob(5000000))");
    assert_int_equal(rp_desk_close(store, NULL, "row").outcome, RP_STORE_NOT_FOUND);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

TEST(the_desk_makes_no_checkpoint_that_could_race_the_writer_but_bounds_the_log) {
    store_scratch *scratch = *state;
    rp_store *store = scratch_open_store(scratch, 0);
    assert_true(size_after_ballast(store, scratch->path) < 1000000);
    assert_int_equal(
        size_after_ballast(store, rp_arena_format(&scratch->arena, "%s-wal", scratch->path)), 0);
    assert_string_equal(scratch_query(scratch, "SELECT sum(length(bytes)) FROM ballast"),
                        "10000000\n");
    assert_true(rp_store_close(store));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bans_hold_until_they_expire_or_are_lifted_and_across_restarts),
        SCRATCH_TEST(the_desk_makes_no_checkpoint_that_could_race_the_writer_but_bounds_the_log),
        SCRATCH_TEST(bad_terms_are_refused),
        SCRATCH_TEST(a_ban_is_never_missed_while_others_change),
        SCRATCH_TEST(players_and_matches_are_read_filtered_and_paged),
        SCRATCH_TEST(an_erased_player_is_gone_from_the_file_and_from_matches_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
