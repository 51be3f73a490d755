// A temporary data folder, and a view of the database from outside the store.
#ifndef RP_TESTS_STORE_SCRATCH_H
#define RP_TESTS_STORE_SCRATCH_H

#include "base/arena.h"
#include "base/memory.h"
#include "store/records.h"
#include "support/check.h"

#include <pthread.h>
#include <sqlite3.h>

typedef struct {
    char root[256];
    char folder[300]; // two levels below the root, and not there at first
    char path[320];
    char error[1024];
    char answer[1024];
    rp_store_options options; // what is set here goes into the next store
    rp_arena arena;
    pthread_mutex_t lock;
    RP_LIST(char) reports;
} store_scratch;

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_set_up, scratch_tear_down)

int scratch_set_up(void **state);
int scratch_tear_down(void **state);

// Returns NULL with the scratch's error set. A patience of 0 is the default.
rp_store *scratch_open_store(store_scratch *scratch, uint32_t patience_ms);

// Opens the store, adds the sample result and closes it.
void scratch_store_sample(store_scratch *scratch);
rp_match_result scratch_sample(void);

// All that its stores have reported so far, a line each.
const char *scratch_reports(store_scratch *scratch);
void scratch_await_report(store_scratch *scratch, const char *part);
uint32_t count_occurrences(const char *text, const char *part);

// The answer as text, with a backtick for each quote. It must be done.
const char *scratch_json(store_scratch *scratch, rp_store_answer answer);
void assert_refusal(rp_store_answer answer, rp_store_outcome outcome, const char *part);

sqlite3 *scratch_connect(const store_scratch *scratch, const char *sql);

// Returns the rows, with '|' between values and a line break after each row.
const char *scratch_query(store_scratch *scratch, const char *sql);

#endif
