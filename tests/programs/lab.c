#define _GNU_SOURCE

#include "programs/lab.h"

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 10000, POLLS = 6000, MAX_WORDS = 40, MAX_TEXT_BYTES = 1 << 18 };

int lab_set_up(void **state) {
    test_lab *lab = rp_allocate(1, sizeof *lab);
    *state = lab;
    snprintf(lab->folder, sizeof lab->folder, "%s/riposte-programs-XXXXXX", P_tmpdir);

    // No program may find the settings of whoever runs the tests.
    return mkdtemp(lab->folder) == NULL || chdir(lab->folder) != 0 ||
           setenv("XDG_CONFIG_HOME", lab->folder, 1) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int lab_tear_down(void **state) {
    test_lab *lab = *state;
    for (size_t index = 0; index < lab->process_count; index++) {
        if (lab->processes[index].id != 0) {
            kill(lab->processes[index].id, SIGKILL);
            waitpid(lab->processes[index].id, NULL, 0);
        }
    }
    int status = chdir("/") != 0 || nftw(lab->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
    rp_arena_release(&lab->arena);
    free(lab);
    return status;
}

void lab_write(test_lab *lab, const char *path, const char *text) {
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        mkdir(rp_arena_copy(&lab->arena, path, (size_t)(slash - path)), 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (; *text != '\0'; text++) {
        fputc(*text == '`' ? '"' : *text, file);
    }
    assert_int_equal(fclose(file), 0);
}

const char *lab_read(test_lab *lab, const char *path) {
    char text[MAX_TEXT_BYTES];
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return "";
    }
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    return rp_arena_copy(&lab->arena, text, size);
}

static _Noreturn void become(const char *program, const char *const *words,
                             const lab_process *process) {
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open(process->output_path, flags, 0600), STDOUT_FILENO);
    dup2(open(process->errors_path, flags, 0600), STDERR_FILENO);
    // By default a sanitizer's finding would pass for the program's own failure.
    setenv("ASAN_OPTIONS", "exitcode=99", 0);
    setenv("TSAN_OPTIONS", "exitcode=99 halt_on_error=1", 0);
    setenv("UBSAN_OPTIONS", "exitcode=99", 0);
    execv(program, (char *const *)words);
    perror(program);
    _exit(127);
}

lab_process *lab_start(test_lab *lab, const char *const *words) {
    size_t number = lab->process_count++;
    assert_true(number < RP_COUNT_OF(lab->processes));
    lab_process *process = &lab->processes[number];
    process->output_path = rp_arena_format(&lab->arena, "%zu.output", number);
    process->errors_path = rp_arena_format(&lab->arena, "%zu.errors", number);
    pid_t id = fork();
    if (id == 0) {
        become(rp_arena_format(&lab->arena, "%s/%s", PROGRAM_FOLDER, words[0]), words, process);
    }
    assert_true(id > 0);
    process->id = id;
    return process;
}

static lab_process *start_with(test_lab *lab, const char *const *words, const char *const *more) {
    const char *all[MAX_WORDS + 1] = {words[0]};
    size_t count = 1;
    for (words++; *words != NULL; words++) {
        all[count++] = *words;
    }
    for (; *more != NULL && count < MAX_WORDS; more++) {
        all[count++] = *more;
    }
    return lab_start(lab, all);
}

void lab_note_address(test_lab *lab, const lab_process *server) {
    static const char preface[] = "listening on ";
    lab_await_text(lab, server->output_path, preface);
    const char *address = strstr(lab_output(lab, server), preface) + strlen(preface);
    lab->address = rp_arena_copy(&lab->arena, address, strcspn(address, " \n"));
}

lab_process *lab_serve(test_lab *lab, const char *const *words) {
    lab_process *server = start_with(
        lab, WORDS("riposte", "serve", "--listen", "127.0.0.1:0", "--data", "data"), words);
    lab_note_address(lab, server);
    return server;
}

lab_process *lab_start_bots(test_lab *lab, const char *const *words) {
    return start_with(lab, WORDS("riposte-bots", lab->address, "--json", "bots.json"), words);
}

const char *lab_output(test_lab *lab, const lab_process *process) {
    return lab_read(lab, process->output_path);
}

const char *lab_errors(test_lab *lab, const lab_process *process) {
    return lab_read(lab, process->errors_path);
}

static void print_logs(test_lab *lab) {
    for (size_t index = 0; index < lab->process_count; index++) {
        fprintf(stderr, "Process %zu wrote:\n%s%s", index, lab_output(lab, &lab->processes[index]),
                lab_errors(lab, &lab->processes[index]));
    }
}

void lab_await_text(test_lab *lab, const char *path, const char *part) {
    for (int poll = 0; poll < POLLS; poll++) {
        if (strstr(lab_read(lab, path), part) != NULL) {
            return;
        }
        usleep(POLL_MICROSECONDS);
    }
    print_logs(lab);
    fail_msg("\"%s\" never appeared in %s", part, path);
}

void lab_assert_exit(test_lab *lab, lab_process *process, int status) {
    int outcome = 0;
    for (int poll = 0; poll < POLLS && process->id != 0; poll++) {
        usleep(POLL_MICROSECONDS);
        if (waitpid(process->id, &outcome, WNOHANG) == process->id) {
            process->id = 0;
        }
    }
    if (process->id != 0 || !WIFEXITED(outcome) || WEXITSTATUS(outcome) != status) {
        print_logs(lab);
        fail_msg("process %td did not exit with status %d", process - lab->processes, status);
    }
}

double lab_figure(test_lab *lab, const char *key) {
    cJSON *summary = cJSON_Parse(lab_read(lab, "bots.json"));
    double figure = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(summary, key));
    cJSON_Delete(summary);
    if (isnan(figure)) {
        fail_msg("the bots' summary has no number \"%s\"", key);
    }
    return figure;
}

double lab_query(test_lab *lab, const char *sql) {
    sqlite3 *database = NULL;
    sqlite3_stmt *query = NULL;
    const char *path = rp_arena_format(&lab->arena, "%s/data/riposte.db", lab->folder);
    assert_int_equal(sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(database, sql, -1, &query, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    double value = sqlite3_column_double(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(database);
    return value;
}
