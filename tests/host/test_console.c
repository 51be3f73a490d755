#include "base/memory.h"
#include "host/console.h"
#include "support/check.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { LINE_BYTES = 600000, LINES = 3 };

typedef struct {
    int descriptor;
    size_t letters;
    size_t line_breaks;
} reader;

static void *read_all(void *context) {
    reader *self = context;
    char bytes[4096];
    for (ssize_t size; (size = read(self->descriptor, bytes, sizeof bytes)) > 0;) {
        for (ssize_t index = 0; index < size; index++) {
            self->letters += bytes[index] == 'x';
            self->line_breaks += bytes[index] == '\n';
        }
    }
    return NULL;
}

TEST(lines_that_are_insisted_on_come_whole_though_they_exceed_the_buffer) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    reader other_end = {.descriptor = ends[0]};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, read_all, &other_end), 0);
    rp_console *console = rp_console_open(ends[1], (rp_drop_notice){"", " dropped", ""});
    char *line = memset(rp_allocate(LINE_BYTES + 1, 1), 'x', LINE_BYTES);
    for (int count = 0; count < LINES; count++) {
        rp_console_insist(console, line);
    }
    rp_console_close(console);
    close(ends[1]);
    pthread_join(thread, NULL);
    assert_int_equal(other_end.letters, LINES * LINE_BYTES);
    assert_int_equal(other_end.line_breaks, LINES);
    close(ends[0]);
    free(line);
}

TEST(lines_that_a_full_disk_refused_are_counted_once_there_is_room) {
    int output = open("/dev/full", O_WRONLY);
    rp_console *console = rp_console_open(output, (rp_drop_notice){"", " dropped", ""});
    rp_console_insist(console, "one");
    rp_console_insist(console, "two");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(dup2(ends[1], output), output);
    rp_console_insist(console, "three");
    rp_console_close(console);
    char text[64] = "";
    assert_true(read(ends[0], text, sizeof text - 1) > 0);
    assert_string_equal(text, "2 dropped\nthree\n");
    close(output);
    close(ends[0]);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_are_insisted_on_come_whole_though_they_exceed_the_buffer),
        cmocka_unit_test(lines_that_a_full_disk_refused_are_counted_once_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
