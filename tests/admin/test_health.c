// What an orchestrator sees, also when part of the server is stuck.
#include "admin/contract.h"
#include "admin/guest.h"
#include "admin/parts.h"
#include "game/load.h"

#include <poll.h>
#include <sqlite3.h>

TEST_IN_LAB(the_checks_need_no_token) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2"));
    server.token = NULL;
    assert_string_equal(api_expect(&server, "GET /healthz", NULL, 200).body, "ok\n");
    assert_string_equal(api_expect(&server, "GET /readyz?verbose", NULL, 200).body, "ok\n");
    assert_string_equal(api_expect(&server, "HEAD /healthz", NULL, 200).body, "");
}

TEST_IN_LAB(a_locked_store_holds_up_only_what_needs_it) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    sqlite3 *holder = NULL;
    assert_int_equal(sqlite3_open("data/riposte.db", &holder), SQLITE_OK);
    sqlite3_busy_timeout(holder, 60000);
    assert_int_equal(sqlite3_exec(holder, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);

    int ban = api_begin(&server, "POST /v1/bans", "{`account`: `ana`}");
    api_expect(&server, "POST /v1/sessions", NULL, 201);
    api_expect(&server, "GET /healthz", NULL, 200);
    api_expect(&server, "GET /readyz", NULL, 200);
    api_await(&server, "GET /metrics", "\nriposte_store_failing 1\n");
    api_answer refusal = api_receive(&server, ban);
    assert_int_equal(refusal.status, 503);
    assert_contains(api_text(refusal, "error.message"), "locked");
    api_await(&server, "GET /metrics", "\nriposte_store_queue_length 1\n");

    sqlite3_close(holder);
    api_await(&server, "GET /metrics", "\nriposte_store_queue_length 0\n");
    api_await(&server, "GET /v1/audit", "create_session");
    assert_int_equal(api_count(api_call(&server, "GET /v1/bans", NULL), "bans"), 0);
}

// Nothing from outside makes a worker stick, so this host runs in the test's own process.
static rp_host *start_host(void) {
    static const char game_file[] = "{\"format\": 1}";
    rp_files files = {0};
    rp_report report = {0};
    rp_files_add(&files, "game.json", NULL, game_file, strlen(game_file));
    rp_edition *edition = rp_edition_create(rp_game_load(&files, &report), &files);
    rp_host *host = rp_host_start(&(rp_host_options){.listen = "127.0.0.1:0",
                                                     .data_folder = "data",
                                                     .worker_count = 2,
                                                     .session_count = 2,
                                                     .max_sessions = 3,
                                                     .terms.max_players = 1},
                                  edition);
    rp_edition_let_go(edition);
    rp_report_release(&report);
    rp_files_release(&files);
    assert_non_null(host);
    return host;
}

typedef struct {
    rp_host *host;
    uv_thread_t thread;
    uv_sem_t has_begun;
    uv_sem_t may_end;
} jam;

static void stay_on_worker(void *context, rp_room *room) {
    (void)room;
    jam *self = context;
    uv_sem_post(&self->has_begun);
    uv_sem_wait(&self->may_end);
}

static void run_jam(void *context) {
    jam *self = context;
    rp_host_visit(self->host, "1", stay_on_worker, self);
}

static void assert_only_the_second_worker_serves(const api_server *server) {
    static const char *const needy[] = {"GET /v1/players", "DELETE /v1/sessions/1",
                                        "POST /v1/sessions", "POST /v1/reload",
                                        "DELETE /v1/accounts/ana"};
    for (size_t index = 0; index < RP_COUNT_OF(needy); index++) {
        api_expect_error(server, needy[index], NULL, 503, NULL, "a worker is stuck");
    }
    api_expect_error(server, "POST /v1/bans", "{`account`: `bo`}", 503, NULL, "ban is in force");
    api_expect(server, "GET /v1/sessions/2", NULL, 200);
    assert_string_equal(
        api_text(api_expect(server, "POST /v1/tokens", "{`account`: `ana`}", 201), "session"), "2");
}

TEST_IN_LAB(a_stuck_worker_fails_the_checks_and_does_not_silence_them) {
    const rp_admin_options options = {.listen = "0", .token = "correct-horse-battery"};
    static jam stuck;
    stuck.host = start_host();
    rp_admin *admin = rp_admin_start(&options, stuck.host);
    const api_server server = {lab, &(lab_process){.errors_path = ""}, admin->address.port,
                               options.token, contract_read(lab)};
    uv_sem_init(&stuck.has_begun, 0);
    uv_sem_init(&stuck.may_end, 0);
    uv_thread_create(&stuck.thread, run_jam, &stuck);
    uv_sem_wait(&stuck.has_begun);

    struct pollfd waiting[RP_MAX_WORKING_CALLERS + 1];
    for (size_t index = 0; index < RP_COUNT_OF(waiting); index++) {
        waiting[index] = (struct pollfd){api_begin(&server, "GET /v1/sessions", NULL), POLLIN, 0};
    }
    assert_int_equal(poll(waiting, RP_COUNT_OF(waiting), 60000), 1);
    api_await(&server, "GET /metrics", "\nriposte_healthy 0\n");
    assert_string_equal(api_expect(&server, "GET /healthz", NULL, 503).body, "a worker is stuck\n");
    api_expect(&server, "GET /readyz", NULL, 503);
    for (size_t index = 0; index < RP_COUNT_OF(waiting); index++) {
        api_answer answer = api_receive(&server, waiting[index].fd);
        assert_int_equal(answer.status, 503);
        assert_true((strstr(answer.body, "stuck") == NULL) == (waiting[index].revents != 0));
    }
    assert_only_the_second_worker_serves(&server);

    uv_sem_post(&stuck.may_end);
    uv_thread_join(&stuck.thread);
    api_await(&server, "GET /healthz", "ok");
    assert_int_equal(api_count(api_expect(&server, "GET /v1/sessions", NULL, 200), "sessions"), 2);
    rp_admin_stop(admin);
    assert_true(rp_host_close(stuck.host));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(the_checks_need_no_token),
        API_TEST(a_locked_store_holds_up_only_what_needs_it),
        API_TEST(a_stuck_worker_fails_the_checks_and_does_not_silence_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
