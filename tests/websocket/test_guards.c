// What a real server does with wrong frames, requests and settings, and with a slow browser.
#include "websocket/browser.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const uint8_t plain_join[] = {16, 1, 0, 0, 0};

typedef struct {
    uint8_t kind;
    uint8_t start[5];
    size_t size;
    const char *complaint;
} wrong_frame;

static void assert_refused(browser *page, const wrong_frame *wrong) {
    uint8_t bytes[3000] = {0};
    memcpy(bytes, wrong->start, sizeof wrong->start);
    browser_send(page, wrong->kind, bytes, wrong->size);
    browser_expect_close(page, RP_DISCONNECT_BAD_PACKET, wrong->complaint);
}

static void be_welcomed(browser *page) {
    browser_wish(page, 0, "");
    browser_expect_welcome(page);
}

TEST_IN_LAB(a_wrong_frame_gets_a_close_that_says_why) {
    static const wrong_frame first_frames[] = {
        {TEXT, "hello", 5, "must be binary"},
        {BINARY, {1, 1}, 2, "must be a join"},
        {BINARY, {16}, 1, "must be a join"},
        {BINARY, {0}, 0, "must be a join"},
        {BINARY, {16, 1}, 2, "a wish, a token or a ticket"},
        {BINARY, {16, 1, 3}, 5, "a wish, a token or a ticket"},
        {BINARY, {16, 1, 2}, 3 + TICKET_BYTES - 1, "a wish, a token or a ticket"},
        {BINARY, {16, 1, 0}, 1141, "a wish, a token or a ticket"},
        {BINARY, {16, 1, 0, 2, 0}, 5, "a role and a session"},
    };
    static const wrong_frame later_frames[] = {
        {TEXT, "hello", 5, "must be binary"},
        {BINARY, {3}, 1142, "at most 1141 bytes"},
        {BINARY, {3}, 3000, "at most 1141 bytes"},
        {BINARY & ~FINAL, {3, 1}, 2, "one frame"},
        {BINARY, {3}, 1, "a lane and a packet"},
        {BINARY, {4, 1}, 2, "a lane and a packet"},
        {BINARY, {16, 1, 0, 0, 0}, 5, "a lane and a packet"},
        {BINARY, {1, 0xff, 0xff}, 3, ""},
    };
    api_server server = serve_browsers(lab, WORDS("--no-replays"));
    browser page = browser_for(lab, server.process);
    for (size_t index = 0; index < sizeof first_frames / sizeof *first_frames; index++) {
        assert_int_equal(browser_open(&page), 101);
        assert_refused(&page, &first_frames[index]);
    }
    for (size_t index = 0; index < sizeof later_frames / sizeof *later_frames; index++) {
        be_welcomed(&page);
        assert_refused(&page, &later_frames[index]);
    }
    assert_int_equal(browser_open(&page), 101);
    browser_send(&page, BINARY, (uint8_t[]){16, 2}, 2);
    browser_expect_close(&page, RP_DISCONNECT_WRONG_VERSION,
                         "transport 1, this client transport 2");

    // It claims to be a gigabyte, and is refused at its first byte.
    be_welcomed(&page);
    browser_write(&page, "\x82\xff\0\0\0\0\x40\0\0\0mask!", 15);
    browser_expect_close(&page, RP_DISCONNECT_BAD_PACKET, "at most 1141 bytes");

    be_welcomed(&page);
    browser_send(&page, FINAL | 3, "?", 1);
    do {
        browser_read(&page, true);
    } while (page.frame.kind != CLOSE);
    assert_int_equal(page.frame.bytes[0] << 8 | page.frame.bytes[1], 1002);
    close(page.socket);

    // A frame may come in any number of pieces.
    assert_int_equal(browser_open(&page), 101);
    browser_write(&page, "\x82\x85\0\0\0\0", 6);
    for (size_t index = 0; index < sizeof plain_join; index++) {
        usleep(1000);
        browser_write(&page, &plain_join[index], 1);
    }
    browser_expect_welcome(&page);

    // Two allowances of bytes, in packets that would each be ignored.
    uint8_t packet[1141] = {3};
    for (int count = 0; count < 1400; count++) {
        browser_send(&page, BINARY, packet, sizeof packet);
    }
    browser_expect_close(&page, RP_DISCONNECT_FLOODING, "");
}

static int status_for(browser page, const char *target, const char *origin) {
    page.target = target;
    page.headers =
        origin != NULL ? rp_arena_format(&page.lab->arena, "Origin: %s\r\n", origin) : NULL;
    int status = browser_open(&page);
    close(page.socket);
    return status;
}

TEST_IN_LAB(without_a_key_only_pages_of_this_machine_may_connect) {
    api_server server = serve_browsers(lab, WORDS("--exempt", "none"));
    browser page = browser_for(lab, server.process);
    assert_int_equal(status_for(page, "/", "http://localhost:8000"), 101);
    assert_int_equal(status_for(page, "/", "https://play.example"), 403);
    assert_int_equal(status_for(page, "/", "null"), 403);
    assert_int_equal(status_for(page, "/?worker=1", NULL), 101);
    assert_int_equal(status_for(page, "/?worker=2", NULL), 404);
    assert_int_equal(status_for(page, "/?worker=0", NULL), 404);
    int connection = api_connect(&(api_server){.port = page.port});
    api_send(connection, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
    char answer[16] = {0};
    assert_int_equal(recv(connection, answer, 12, MSG_WAITALL), 12);
    assert_contains(answer, " 426");
    close(connection);
    api_await(&server, "GET /metrics", "\nriposte_websocket_rejections_total 7\n");

    // Silent sockets of one address: the 33rd is closed, and the 32nd still served.
    int silent[33];
    for (size_t index = 0; index < 33; index++) {
        browser_connect(&page);
        silent[index] = page.socket;
    }
    assert_int_equal(recv(silent[32], answer, 1, 0), 0);
    page.socket = silent[31];
    assert_int_equal(browser_upgrade(&page), 101);
    for (size_t index = 0; index < 33; index++) {
        close(silent[index]);
    }
}

// The openssl command carries a socket of the test's over TLS, and checks the certificate.
static pid_t open_tunnel(browser *page) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    const char *command =
        rp_arena_format(&page->lab->arena,
                        "exec openssl s_client -quiet -no_ign_eof -nocommands -verify_return_error "
                        "-CAfile site.pem -connect 127.0.0.1:%u 2>/dev/null",
                        page->port);
    pid_t tunnel = fork();
    if (tunnel == 0) {
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(1);
    }
    close(ends[1]);
    page->socket = ends[0];
    return tunnel;
}

TEST_IN_LAB(with_a_certificate_it_speaks_tls_to_the_origins_that_are_named) {
    api_check_with_tool("command -v openssl >/dev/null",
                        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                        "-subj /CN=localhost -keyout site.key -out site.pem 2>/dev/null");
    setenv("RIPOSTE_WEBSOCKET_ORIGINS", "https://a.example,https://b.example:8443", 1);
    api_server server = serve_browsers(
        lab, WORDS("--websocket-certificate", "site.pem", "--websocket-key", "site.key"));
    unsetenv("RIPOSTE_WEBSOCKET_ORIGINS");
    browser page = browser_for(lab, server.process);
    api_await(&server, "GET /v1/sessions/1", "`websocket_url`:`wss://127.0.0.1:");

    page.headers = "Origin: http://localhost\r\n";
    pid_t tunnel = open_tunnel(&page);
    assert_int_equal(browser_upgrade(&page), 403);
    close(page.socket);
    waitpid(tunnel, NULL, 0);

    page.headers = "Origin: https://b.example:8443\r\n";
    tunnel = open_tunnel(&page);
    assert_int_equal(browser_upgrade(&page), 101);
    browser_send(&page, BINARY, plain_join, sizeof plain_join);
    rp_client_destroy(browser_play(&page));
    waitpid(tunnel, NULL, 0);
}

static uint64_t snapshots_lost(const rp_client *client) {
    rp_link_stats stats;
    assert_int_equal(rp_client_stats(client, &stats), RP_OK);
    return stats.snapshots_lost;
}

TEST_IN_LAB(snapshots_are_dropped_while_a_browser_is_behind) {
    const char *dropped = "riposte_websocket_dropped_snapshots_total";
    api_server server = serve_browsers(lab, WORDS("--no-replays"));
    browser page = browser_for(lab, server.process);
    page.ignores_pings = true;
    browser_wish(&page, 0, "");
    rp_client *client = browser_play(&page);
    for (int poll = 0; poll % 10 != 0 || metric_of(&server, dropped) < 10; poll++) {
        assert_true(poll < 2000);
        guest_update(client);
    }
    browser_send(&page, PONG, "\x12", 1);
    for (int poll = 0; snapshots_lost(client) < 10; poll++) {
        assert_true(poll < 2000);
        guest_update(client);
    }
    rp_client_destroy(client);
}

static void assert_mistake(test_lab *lab, const char *const *words, int status, const char *part) {
    const char *all[16] = {"riposte", "serve", "yard", "--listen", "127.0.0.1:0", "--data", "data"};
    for (size_t count = 7; *words != NULL; count++) {
        all[count] = *words++;
    }
    lab_process *process = lab_start(lab, all);
    lab_assert_exit(lab, process, status);
    assert_contains(lab_errors(lab, process), part);
}

TEST_IN_LAB(a_mistake_in_the_settings_is_explained) {
    guest_write_game(lab, "");
    lab_write(lab, "junk", "This is no certificate.");
    assert_mistake(lab, WORDS("--websocket-url", "wss://a"), 2, "need --websocket");
    assert_mistake(lab, WORDS("--websocket", "70000"), 1, "--websocket: ");
    assert_mistake(lab, WORDS("--websocket", "0.0.0.0:0", "--open"), 1, "it needs TLS");
    assert_mistake(lab, WORDS("--websocket", "0", "--websocket-proxy", "127.0.0.1"), 1,
                   "say who may join");
    assert_mistake(lab, WORDS("--websocket", "0", "--websocket-url", "https://a"), 1, "wss://");
    assert_mistake(lab, WORDS("--websocket", "0", "--websocket-origins", "https://a.example/"), 1,
                   "\"https://a.example/\" is no origin");
    assert_mistake(lab, WORDS("--websocket", "0", "--websocket-key", "junk"), 1, "go together");
    assert_mistake(
        lab,
        WORDS("--websocket", "0", "--websocket-key", "none", "--websocket-certificate", "junk"), 1,
        "cannot read none: No such file");
    assert_mistake(
        lab,
        WORDS("--websocket", "0", "--websocket-key", "junk", "--websocket-certificate", "junk"), 1,
        "must be a certificate and its private key");
    assert_int_equal(access("data", F_OK), -1);
}

static bool has_library(test_lab *lab, const lab_process *server) {
    const char *path = rp_arena_format(&lab->arena, "/proc/%d/maps", (int)server->id);
    FILE *maps = fopen(path, "r");
    assert_non_null(maps);
    bool is_there = false;
    for (char line[1024]; fgets(line, sizeof line, maps) != NULL;) {
        is_there |= strstr(line, "libwebsockets") != NULL;
    }
    fclose(maps);
    return is_there;
}

TEST_IN_LAB(the_library_is_loaded_only_when_it_is_wanted) {
    const char *game = guest_write_game(lab, "");
    assert_false(has_library(lab, lab_serve(lab, WORDS(game))));
    assert_true(has_library(lab, lab_serve(lab, WORDS(game, "--websocket", "0"))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_wrong_frame_gets_a_close_that_says_why),
        API_TEST(without_a_key_only_pages_of_this_machine_may_connect),
        API_TEST(with_a_certificate_it_speaks_tls_to_the_origins_that_are_named),
        API_TEST(snapshots_are_dropped_while_a_browser_is_behind),
        API_TEST(a_mistake_in_the_settings_is_explained),
        API_TEST(the_library_is_loaded_only_when_it_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
