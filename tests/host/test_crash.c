#include "host/crash.h"
#include "support/check.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void crash_in_child(int errors, const char *session, bool is_json, int number) {
    dup2(errors, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number, SIG_DFL);
    rp_crash_watch(is_json);
    rp_crash_enter_thread();
    rp_crash_note(session, 4000000123U);
    raise(number);
    _exit(EXIT_SUCCESS);
}

static void assert_last_words(const char *session, bool is_json, int number, const char *words) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        crash_in_child(ends[1], session, is_json, number);
    }
    close(ends[1]);
    int status = 0;
    char text[256] = "";
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(read(ends[0], text, sizeof text - 1) > 0);
    close(ends[0]);
    assert_string_equal(text, words);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

TEST(a_crash_names_its_session_and_tick_and_still_ends_by_its_signal) {
    assert_last_words("duel-7", false, SIGSEGV,
                      "riposte: crashed with SIGSEGV in session duel-7 at tick 4000000123\n");
    assert_last_words(
        NULL, true, SIGABRT,
        "{\"level\":\"error\",\"message\":\"crashed with SIGABRT outside any session\"}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_names_its_session_and_tick_and_still_ends_by_its_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
