#include "store/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int scratch_set_up(void **state) {
    store_scratch *scratch = rp_allocate(1, sizeof *scratch);
    *state = scratch;
    pthread_mutex_init(&scratch->lock, NULL);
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
                                       "copy.db",
                                       ""};
    store_scratch *scratch = *state;
    chmod(scratch->folder, 0700);
    int status = 0;
    for (size_t i = 0; i < RP_COUNT_OF(made); i++) {
        char path[sizeof scratch->path];
        snprintf(path, sizeof path, "%s/%s", scratch->root, made[i]);
        status = remove(path);
    }
    rp_arena_release(&scratch->arena);
    free(scratch->reports.items);
    free(scratch);
    return status;
}

static void append(char *text, size_t size, const char *part, const char *end) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", part, end);
}

static void keep_report(void *context, rp_store_report_kind kind, const char *session,
                        const char *text) {
    static const char *const kinds[] = {"news", "trouble", "damage", "loss"};
    store_scratch *scratch = context;
    size_t room = strlen(text) + 128;
    pthread_mutex_lock(&scratch->lock);
    RP_LIST_RESERVE(scratch->reports, scratch->reports.count + room);
    scratch->reports.count +=
        (uint32_t)snprintf(scratch->reports.items + scratch->reports.count, room, "%s [%s] %s\n",
                           kinds[kind], session != NULL ? session : "", text);
    pthread_mutex_unlock(&scratch->lock);
}

const char *scratch_reports(store_scratch *scratch) {
    pthread_mutex_lock(&scratch->lock);
    const char *reports = scratch->reports.count > 0 ? scratch->reports.items : "";
    reports = rp_arena_copy(&scratch->arena, reports, scratch->reports.count);
    pthread_mutex_unlock(&scratch->lock);
    return reports;
}

void scratch_await_report(store_scratch *scratch, const char *part) {
    for (int poll = 0; poll < 4000 && strstr(scratch_reports(scratch), part) == NULL; poll++) {
        usleep(5000);
    }
    assert_contains(scratch_reports(scratch), part);
}

uint32_t count_occurrences(const char *text, const char *part) {
    uint32_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == *part && strncmp(text, part, strlen(part)) == 0;
    }
    return count;
}

const char *scratch_json(store_scratch *scratch, rp_store_answer answer) {
    assert_string_equal(answer.error, "");
    assert_int_equal(answer.outcome, RP_STORE_DONE);
    char *printed = cJSON_PrintUnformatted(answer.json);
    char *text = rp_arena_copy(&scratch->arena, printed, strlen(printed));
    for (char *quote = strchr(text, '"'); quote != NULL; quote = strchr(quote, '"')) {
        *quote = '`';
    }
    cJSON_free(printed);
    cJSON_Delete(answer.json);
    return text;
}

void assert_refusal(rp_store_answer answer, rp_store_outcome outcome, const char *part) {
    assert_int_equal(answer.outcome, outcome);
    assert_null(answer.json);
    assert_contains(answer.error, part);
}

rp_store *scratch_open_store(store_scratch *scratch, uint32_t patience_ms) {
    rp_store_options options = scratch->options;
    options.folder = scratch->folder;
    options.patience_ms = patience_ms;
    options.report = keep_report;
    options.context = scratch;
    return rp_store_open(&options, scratch->error, sizeof scratch->error);
}

rp_match_result scratch_sample(void) {
    static const rp_standing standings[] = {
        {.name = "ana",
         .account = "id-1",
         .score = 20,
         .deaths = 3,
         .points = 275,
         .has_won = true},
        {.name = "Zoë", .score = 7, .deaths = 12, .has_left = true},
    };
    return (rp_match_result){.game = "arena",
                             .level = "pit",
                             .mode = "siege",
                             .difficulty = "hard",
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
