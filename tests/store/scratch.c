#include "store/scratch.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int scratch_set_up(void **state) {
    store_scratch *scratch = rp_allocate(1, sizeof *scratch);
    *state = scratch;
    snprintf(scratch->root, sizeof scratch->root, "%s/riposte-store-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(scratch->root));
    snprintf(scratch->folder, sizeof scratch->folder, "%s/new/data", scratch->root);
    snprintf(scratch->path, sizeof scratch->path, "%s/riposte.db", scratch->folder);
    return 0;
}

int scratch_tear_down(void **state) {
    static const char *const made[] = {"new/data/riposte.db-wal",
                                       "new/data/riposte.db-shm",
                                       "new/data/riposte.db",
                                       "new/data",
                                       "new",
                                       ""};
    store_scratch *scratch = *state;
    chmod(scratch->folder, 0700);
    int status = 0;
    for (size_t i = 0; i < RP_COUNT_OF(made); i++) {
        char path[sizeof scratch->path];
        snprintf(path, sizeof path, "%s/%s", scratch->root, made[i]);
        status = remove(path);
    }
    free(scratch);
    return status;
}

static void append(char *text, size_t size, const char *part, const char *end) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", part, end);
}

static void keep_report(void *context, rp_store_report_kind kind, const char *session,
                        const char *text) {
    store_scratch *scratch = context;
    (void)kind;
    (void)session;
    append(scratch->reports, sizeof scratch->reports, text, "\n");
    scratch->report_count++;
}

rp_store *scratch_open_store(store_scratch *scratch, uint32_t patience_ms) {
    rp_store_options options = {.folder = scratch->folder,
                                .patience_ms = patience_ms,
                                .report = keep_report,
                                .context = scratch};
    return rp_store_open(&options, scratch->error, sizeof scratch->error);
}

rp_match_result scratch_sample(void) {
    static const rp_standing standings[] = {
        {.name = "ana", .score = 20, .deaths = 3},
        {.name = "Zoë", .score = 7, .deaths = 12, .has_left = true},
    };
    return (rp_match_result){.game = "arena",
                             .seconds = 93.25,
                             .is_finished = true,
                             .winner = "ana",
                             .standings = standings,
                             .standing_count = RP_COUNT_OF(standings)};
}

void scratch_store_sample(store_scratch *scratch) {
    rp_store *store = scratch_open_store(scratch, 0);
    assert_non_null(store);
    rp_match_result result = scratch_sample();
    rp_store_add(store, "one", &result);
    assert_true(rp_store_close(store));
}

sqlite3 *scratch_connect(const store_scratch *scratch, const char *sql) {
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open(scratch->path, &database), SQLITE_OK);
    sqlite3_busy_timeout(database, 10000);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    return database;
}

static int keep_row(void *context, int count, char **values, char **names) {
    (void)names;
    store_scratch *scratch = context;
    for (int i = 0; i < count; i++) {
        append(scratch->answer, sizeof scratch->answer, values[i] != NULL ? values[i] : "NULL",
               i + 1 < count ? "|" : "\n");
    }
    return 0;
}

const char *scratch_query(store_scratch *scratch, const char *sql) {
    sqlite3 *database = scratch_connect(scratch, "");
    scratch->answer[0] = '\0';
    assert_int_equal(sqlite3_exec(database, sql, keep_row, scratch, NULL), SQLITE_OK);
    sqlite3_close(database);
    return scratch->answer;
}
