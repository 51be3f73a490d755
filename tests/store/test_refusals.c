// Folders and files that the store must bring up to date, or refuse by name and leave as they are.
#include "base/hash.h"
#include "store/scratch.h"
#include "store/upkeep.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_BYTES = 1 << 17, PAGE_BYTES = 4096, NOBODY = 65534 };

typedef struct {
    size_t size;
    char bytes[FILE_BYTES];
} contents;

static void read_file(const char *path, contents *read) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    read->size = fread(read->bytes, 1, sizeof read->bytes, file);
    fclose(file);
}

static void write_file(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static void assert_refused(store_scratch *scratch, const char *cause) {
    contents before;
    contents after;
    read_file(scratch->path, &before);
    assert_null(scratch_open_store(scratch, 0));
    assert_contains(scratch->error, scratch->path);
    assert_contains(scratch->error, cause);
    rp_upkeep_report check = rp_upkeep_check(scratch->folder);
    assert_false(check.is_done);
    assert_contains(check.text, cause);
    const char *copy = rp_arena_format(&scratch->arena, "%s/copy.db", scratch->root);
    assert_false(rp_upkeep_back_up(scratch->folder, copy).is_done);
    assert_int_equal(access(copy, F_OK), -1);
    read_file(scratch->path, &after);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
}

// Permissions mean nothing to root, who therefore opens the store as somebody else.
static void open_without_privileges(store_scratch *scratch) {
    uid_t user = geteuid();
    assert_int_equal(chmod(scratch->root, 0755), 0);
    if (user == 0 && seteuid(NOBODY) != 0) {
        skip();
    }
    rp_store *store = scratch_open_store(scratch, 0);
    assert_int_equal(seteuid(user), 0);
    assert_null(store);
}

TEST(a_file_that_is_no_database) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    char text[500];
    memset(text, 'x', sizeof text);
    write_file(scratch->path, text, sizeof text);
    assert_refused(scratch, "damaged");
    write_file(scratch->path, text, 1);
    assert_refused(scratch, "damaged");
}

TEST(a_database_that_is_cut_short_or_overwritten) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    contents sound;
    read_file(scratch->path, &sound);
    write_file(scratch->path, sound.bytes, sound.size - PAGE_BYTES);
    assert_refused(scratch, "damaged");
    memset(sound.bytes + PAGE_BYTES, 0xa5, PAGE_BYTES);
    write_file(scratch->path, sound.bytes, sound.size);
    assert_refused(scratch, "damaged");
}

static uint64_t hash_file(const char *path) {
    uint64_t hash = 0;
    FILE *file = fopen(path, "rb");
    for (uint64_t word; fread(&word, sizeof word, 1, file) == 1;) {
        hash = rp_scramble(hash ^ word);
    }
    fclose(file);
    return hash;
}

// The page is one of the audit log's, which neither the start nor a result touches.
TEST(a_large_database_is_checked_after_the_start_and_before_any_write) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    scratch_query(
        scratch,
        "WITH RECURSIVE row (n) AS (SELECT 1 UNION SELECT n + 1 FROM row LIMIT 2000) "
        "INSERT INTO audit (at, actor, action) SELECT '', '', hex(zeroblob(1500)) FROM row");
    scratch_store_sample(scratch);
    assert_string_equal(scratch_query(scratch, "SELECT count(*) FROM matches"), "2\n");

    FILE *file = fopen(scratch->path, "r+b");
    fseek(file, 1000L * PAGE_BYTES, SEEK_SET);
    fputs("no page begins like this", file);
    fclose(file);
    uint64_t hash = hash_file(scratch->path);
    rp_store *store = scratch_open_store(scratch, 1);
    assert_non_null(store);
    rp_match_result result = scratch_sample();
    rp_store_add(store, "one", &result);
    assert_refusal(rp_store_erase_player(store, "op", "ana"), RP_STORE_UNAVAILABLE, "damaged");
    assert_false(rp_store_close(store));
    assert_contains(scratch_reports(scratch), "damage [] cannot keep results");
    assert_contains(scratch_reports(scratch), "not saved");
    assert_int_equal(hash_file(scratch->path), hash);
}

TEST(another_programs_database) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    assert_int_equal(remove(scratch->path), 0);
    scratch_query(scratch, "CREATE TABLE recipes (name)");
    assert_refused(scratch, "another program");
    scratch_query(scratch, "PRAGMA application_id = 7; PRAGMA user_version = 1");
    assert_refused(scratch, "another program");
}

TEST(a_newer_version_even_with_its_log_left_behind) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    sqlite3 *newer = scratch_connect(scratch, "PRAGMA user_version = 99");
    sqlite3_db_config(newer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(newer);
    assert_refused(scratch, "version 99");
}

static void write_first_version(store_scratch *scratch) {
    scratch_store_sample(scratch);
    assert_int_equal(remove(scratch->path), 0);
    scratch_query(
        scratch,
        "PRAGMA journal_mode = WAL; PRAGMA application_id = 1380536403; PRAGMA user_version = 1;"
        "CREATE TABLE matches (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, "
        "ended_at TEXT NOT NULL, seconds REAL NOT NULL, is_finished INTEGER NOT NULL, winner TEXT);"
        "CREATE TABLE standings (match_id INTEGER NOT NULL REFERENCES matches (id), "
        "place INTEGER NOT NULL, name TEXT NOT NULL, team INTEGER, score INTEGER NOT NULL, "
        "deaths INTEGER NOT NULL, has_left INTEGER NOT NULL, PRIMARY KEY (match_id, place)) "
        "WITHOUT ROWID;"
        "INSERT INTO matches VALUES (1, 'old', '2026-01-31T18:04:05Z', 60, 1, 'bo'), "
        "(2, 'old', '2026-01-31T18:05:05Z', 5, 0, NULL);"
        "INSERT INTO standings VALUES (1, 1, 'bo', NULL, 9, 2, 0)");
}

TEST(the_first_version_is_brought_up_to_date_with_its_rows) {
    store_scratch *scratch = *state;
    write_first_version(scratch);
    assert_contains(rp_upkeep_check(scratch->folder).text, "sound (schema version 1; matches: 2");
    scratch_store_sample(scratch);
    assert_contains(rp_upkeep_check(scratch->folder).text, "version 3; matches: 3; players: 1");
    assert_string_equal(scratch_query(scratch,
                                      "SELECT count(DISTINCT uuid) FROM matches WHERE uuid LIKE "
                                      "'________-____-4___-____-____________'"),
                        "3\n");
    rp_store *store = scratch_open_store(scratch, 0);
    assert_contains(scratch_json(scratch, rp_store_read_match(store, "1")),
                    "`winner`:`bo`,`standings`:[{`place`:1,`account`:null,`name`:`bo`,`team`:null,"
                    "`score`:9,`deaths`:2,`points`:0,`has_won`:null,`has_left`:false}]");
    assert_true(rp_store_close(store));
}

TEST(a_migration_that_fails_halfway_changes_nothing) {
    store_scratch *scratch = *state;
    write_first_version(scratch);
    scratch_query(scratch, "CREATE TABLE outbox (mine)");
    assert_null(scratch_open_store(scratch, 0));
    assert_contains(scratch->error, "outbox");
    assert_string_equal(
        scratch_query(scratch, "PRAGMA user_version; SELECT * FROM matches WHERE id = 1"),
        "1\n1|old|2026-01-31T18:04:05Z|60.0|1|bo\n");
}

TEST(a_folder_that_is_a_file) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    assert_int_equal(remove(scratch->path), 0);
    assert_int_equal(remove(scratch->folder), 0);
    write_file(scratch->folder, "x", 1);
    assert_null(scratch_open_store(scratch, 0));
    assert_contains(scratch->error, scratch->folder);
    assert_contains(scratch->error, "Not a directory");
}

TEST(an_unwritable_folder) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    assert_int_equal(chmod(scratch->folder, 0555), 0);
    open_without_privileges(scratch);
    assert_contains(scratch->error, scratch->folder);
    assert_contains(scratch->error, "Permission denied");
}

TEST(an_unwritable_database) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    assert_int_equal(chmod(scratch->folder, 0777), 0);
    assert_int_equal(chmod(scratch->path, 0444), 0);
    open_without_privileges(scratch);
    assert_contains(scratch->error, scratch->path);
    assert_contains(scratch->error, "not writable");
}

int main(void) {
    umask(022);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_that_is_no_database),
        SCRATCH_TEST(a_database_that_is_cut_short_or_overwritten),
        SCRATCH_TEST(a_large_database_is_checked_after_the_start_and_before_any_write),
        SCRATCH_TEST(another_programs_database),
        SCRATCH_TEST(a_newer_version_even_with_its_log_left_behind),
        SCRATCH_TEST(the_first_version_is_brought_up_to_date_with_its_rows),
        SCRATCH_TEST(a_migration_that_fails_halfway_changes_nothing),
        SCRATCH_TEST(a_folder_that_is_a_file),
        SCRATCH_TEST(an_unwritable_folder),
        SCRATCH_TEST(an_unwritable_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
