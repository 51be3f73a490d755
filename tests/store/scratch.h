// A temporary data folder, and a view of the database from outside the store.
#ifndef RP_TESTS_STORE_SCRATCH_H
#define RP_TESTS_STORE_SCRATCH_H

#include "store/store.h"
#include "support/check.h"

#include <sqlite3.h>
#include <stdatomic.h>

typedef struct {
    char root[256];
    char folder[300]; // two levels below the root, and not there at first
    char path[320];
    char error[1024];
    char answer[1024];
    char reports[65536]; // to be read once the store is closed
    atomic_int report_count;
} store_scratch;

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_set_up, scratch_tear_down)

int scratch_set_up(void **state);
int scratch_tear_down(void **state);

// Returns NULL with the scratch's error set. A patience of 0 is the default.
rp_store *scratch_open_store(store_scratch *scratch, uint32_t patience_ms);

// Opens the store, adds the sample result and closes it.
void scratch_store_sample(store_scratch *scratch);
rp_match_result scratch_sample(void);

sqlite3 *scratch_connect(const store_scratch *scratch, const char *sql);

// Returns the rows, with '|' between values and a line break after each row.
const char *scratch_query(store_scratch *scratch, const char *sql);

#endif
