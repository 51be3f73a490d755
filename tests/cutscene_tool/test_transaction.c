// Files change all together or not at all, and an edit of JSON leaves the other bytes alone.
#include "cli/workspace.h"
#include "cutscene/document.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE_BYTES = 8192 };

// NOLINTBEGIN(bugprone-reserved-identifier,cert-*,readability-identifier-naming): the linker's.
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);

static int renames_left = -1;
static int signal_sent;

int __wrap_rename(const char *from, const char *to) {
    if (renames_left-- == 0) {
        raise(signal_sent);
    }
    return __real_rename(from, to);
}
// NOLINTEND(bugprone-reserved-identifier,cert-*,readability-identifier-naming)

static void write_folder(workspace *space) {
    workspace_write(space, "now/same", "same\n");
    workspace_write(space, "now/changed", "one\ntwo\nthree\n");
    workspace_write(space, "now/old/moved", "moved\n");
    workspace_write(space, "now/gone", "gone\n");
    workspace_run(space, 0, "cp -a now before");
}

static void gather(rp_transaction *transaction, rp_report *report) {
    static const char large[LARGE_BYTES] = {1};
    rp_transaction_open(transaction, "now", report);
    rp_transaction_write(transaction, "same", "same\n", 5);
    rp_transaction_write(transaction, "changed", "one\n2\nthree\n", 12);
    rp_transaction_write(transaction, "new/deep/large", large, sizeof large);
    rp_transaction_rename(transaction, "old/moved", "new/moved");
    rp_transaction_remove(transaction, "gone");
}

static bool finish(rp_transaction *transaction) {
    bool is_done = rp_transaction_commit(transaction);
    rp_transaction_close(transaction);
    rp_report_release(transaction->report);
    return is_done;
}

static int status_of_commit(int renames, int signal_number, rlim_t file_bytes) {
    pid_t child = fork();
    if (child == 0) {
        renames_left = renames;
        signal_sent = signal_number;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_bytes, file_bytes});
        rp_transaction transaction;
        gather(&transaction, &(rp_report){0});
        _exit(finish(&transaction) ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

static void open_and_close(void) {
    rp_transaction transaction;
    rp_report report = {0};
    assert_true(rp_transaction_open(&transaction, "now", &report));
    assert_true(finish(&transaction));
}

static void a_commit_makes_the_changes_that_were_printed(void **state) {
    write_folder(*state);
    const char *inode = workspace_run(*state, 0, "ls -i now/same");
    rp_transaction transaction;
    gather(&transaction, &(rp_report){0});
    FILE *printed = fopen("printed", "w");
    assert_int_equal(rp_transaction_print(&transaction, printed, true), 4);
    fclose(printed);
    assert_string_equal(workspace_read(*state, "printed"),
                        "change changed\n     2 - two\n     2 + 2\nremove gone\n"
                        "create new/deep/large\n         8192 bytes\n"
                        "rename old/moved -> new/moved\n");
    workspace_run(*state, 0, "diff -r before now");
    assert_true(finish(&transaction));
    assert_string_equal(
        workspace_run(*state, 0, "cd now; find . | sort | xargs; cat changed new/moved"),
        ". ./changed ./new ./new/deep ./new/deep/large ./new/moved ./same\n"
        "one\n2\nthree\nmoved\n");
    assert_string_equal(workspace_run(*state, 0, "ls -i now/same"), inode);
}

static void a_failed_write_or_a_signal_leaves_the_folder_as_it_was(void **state) {
    write_folder(*state);
    assert_int_equal(WEXITSTATUS(status_of_commit(-1, 0, LARGE_BYTES / 2)), 1);
    workspace_run(*state, 0, "diff -r before now");
    for (int renames = 0; renames < 5; renames++) {
        assert_true(WIFSIGNALED(status_of_commit(renames, SIGHUP, LARGE_BYTES)));
        workspace_run(*state, 0, "diff -r before now");
    }
}

static void the_next_run_undoes_a_commit_killed_at_any_step(void **state) {
    write_folder(*state);
    for (int renames = 0; renames < 6; renames++) {
        assert_true(WIFSIGNALED(status_of_commit(renames, SIGKILL, LARGE_BYTES)));
        open_and_close();
        workspace_run(*state, 0, "diff -r before now");
    }
    status_of_commit(5, SIGKILL, LARGE_BYTES);
    workspace_write(*state, "now/changed", "saved after the kill");
    open_and_close();
    assert_string_equal(workspace_read(*state, "now/changed"), "saved after the kill");
}

static void a_file_saved_meanwhile_is_not_overwritten(void **state) {
    write_folder(*state);
    rp_transaction transaction;
    gather(&transaction, &(rp_report){0});
    workspace_write(*state, "now/changed", "theirs");
    assert_false(finish(&transaction));
    workspace_run(*state, 0, "diff -r -x changed before now && grep -q theirs now/changed");
}

static void runs_at_once_take_turns(void **state) {
    workspace_write(*state, "now/count", "a");
    for (int child = 0; child < 8; child++) {
        if (fork() == 0) {
            rp_transaction transaction;
            rp_transaction_open(&transaction, "now", &(rp_report){0});
            char next = (char)(rp_transaction_read(&transaction, "count")->bytes[0] + 1);
            rp_transaction_write(&transaction, "count", &next, 1);
            _exit(finish(&transaction) ? 0 : 1);
        }
    }
    for (int status = 0; wait(&status) > 0;) {
        assert_int_equal(status, 0);
    }
    assert_string_equal(workspace_read(*state, "now/count"), "i");
}

static void editing_json_keeps_comments_marks_and_line_ends(void **state) {
    workspace_write(
        *state, "now/a.json",
        "\xef\xbb\xbf{ // top\r\n\t`\xc3\xa9`: `}\\``, `old`: {`a`: [1, /* ] */ 2,],},\r\n"
        "\t`list`: [1,2],\r\n\t`gone`: 1,\r\n\t`last`: 1.50 // kept\r\n}\r\n");
    rp_transaction transaction;
    rp_document file;
    rp_transaction_open(&transaction, "now", &(rp_report){0});
    assert_true(rp_document_open(&file, &transaction, "a.json"));
    const rp_value *three = rp_add_number(&transaction.arena, NULL, NULL, 3);
    rp_document_set(&file, file.root, "old", three);
    rp_document_set(&file, file.root, "new", three);
    rp_document_append(&file, rp_value_member(file.root, "list"), three);
    rp_document_remove(&file, rp_value_member(file.root, "gone"));
    assert_true(finish(&transaction));
    assert_string_equal(
        workspace_read(*state, "now/a.json"),
        workspace_quoted(*state,
                         "\xef\xbb\xbf{ // top\r\n\t`\xc3\xa9`: `}\\``, `old`: 3,\r\n"
                         "\t`list`: [1,2, 3],\r\n\t`last`: 1.50, // kept\r\n\t`new`: 3\r\n}\r\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(a_commit_makes_the_changes_that_were_printed),
        WORKSPACE_TEST(a_failed_write_or_a_signal_leaves_the_folder_as_it_was),
        WORKSPACE_TEST(the_next_run_undoes_a_commit_killed_at_any_step),
        WORKSPACE_TEST(a_file_saved_meanwhile_is_not_overwritten),
        WORKSPACE_TEST(runs_at_once_take_turns),
        WORKSPACE_TEST(editing_json_keeps_comments_marks_and_line_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
