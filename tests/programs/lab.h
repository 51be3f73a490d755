// A temporary folder, and the real programs running in it. None of them outlives its test.
#ifndef RP_TESTS_PROGRAMS_LAB_H
#define RP_TESTS_PROGRAMS_LAB_H

#include "base/arena.h"
#include "support/check.h"

#include <sys/types.h>

#define SAMPLE_GAME SOURCE_FOLDER "/server/games/arena"
#define SKIRMISH_GAME SOURCE_FOLDER "/tests/games/skirmish"

// The arguments of a program, or more of them.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t id; // 0 once it has ended
    const char *output_path;
    const char *errors_path;
} lab_process;

typedef struct {
    rp_arena arena;
    char folder[256];
    lab_process processes[32];
    size_t process_count;
    const char *address; // of the latest server
} test_lab;

#define LAB_TEST(name) cmocka_unit_test_setup_teardown(name, lab_set_up, lab_tear_down)
#define TEST_IN_LAB(name)                 \
    static void name##_in(test_lab *lab); \
    static void name(void **state) {      \
        name##_in(*state);                \
    }                                     \
    static void name##_in(test_lab *lab)

int lab_set_up(void **state);
int lab_tear_down(void **state);

// Paths are within the folder. A backtick in the text stands for a double quote.
void lab_write(test_lab *lab, const char *path, const char *text);
const char *lab_read(test_lab *lab, const char *path);

// The first word names one of the project's programs.
lab_process *lab_start(test_lab *lab, const char *const *words);

// Waits until it listens on a free port of loopback, with its results in the folder `data`.
lab_process *lab_serve(test_lab *lab, const char *const *words);

// Waits until a server that was started otherwise listens, and makes it the latest.
void lab_note_address(test_lab *lab, const lab_process *server);

// They join the latest server, and leave their summary in `bots.json`.
lab_process *lab_start_bots(test_lab *lab, const char *const *words);

// Each fails the test after a minute.
void lab_await_text(test_lab *lab, const char *path, const char *part);
void lab_assert_exit(test_lab *lab, lab_process *process, int status);

const char *lab_output(test_lab *lab, const lab_process *process);
const char *lab_errors(test_lab *lab, const lab_process *process);

// One number of the bots' summary.
double lab_figure(test_lab *lab, const char *key);

// The first value of the first row, from the server's database.
double lab_query(test_lab *lab, const char *sql);

#endif
