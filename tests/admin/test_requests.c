// What holds for every request: how it is read, and how it is refused.
#include "admin/guest.h"

// From docs/limits.md.
enum { MAX_BODY_BYTES = 65536, MAX_CONNECTIONS = 64 };

static api_answer send_raw(const api_server *server, const char *start, const char *headers,
                           const char *body) {
    int connection = api_connect(server);
    api_send(connection,
             rp_arena_format(&server->lab->arena, "%s HTTP/1.1\r\nConnection: close\r\n%s\r\n%s",
                             start, headers, body));
    return api_receive(server, connection);
}

static const char *authorized(const api_server *server, const char *more) {
    return rp_arena_format(&server->lab->arena, "Authorization: Bearer %s\r\n%s", server->token,
                           more);
}

TEST_IN_LAB(an_unknown_path_or_method_is_named) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    api_expect_error(&server, "GET /v1/sesions", NULL, 404, NULL, "nothing at /v1/sesions");
    api_expect_error(&server, "GET /v1/sessions/", NULL, 404, NULL, "nothing at");
    api_expect_error(&server, "GET /v1/sessions/1/", NULL, 404, NULL, "nothing at");
    api_answer answer = api_expect(&server, "PUT /v1/sessions", NULL, 405);
    assert_contains(answer.headers, "Allow: GET, POST\r\n");
    assert_string_equal(api_text(answer, "error.code"), "wrong_method");
}

TEST_IN_LAB(a_bad_body_says_where_and_why) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    const char *create = "POST /v1/sessions";
    api_expect_error(&server, create, "{\n `name` 1}", 400, NULL, "body:2:9: ");
    api_expect_error(&server, create, "name=duel", 400, NULL, "body:1:1: ");
    api_expect_error(&server, create, "[]", 400, NULL, "must be a JSON object");
    api_expect_error(&server, create, "{`name`: `a`, `name`: `b`}", 400, NULL, "duplicate key");
    api_expect_error(&server, create, "{`name`: `a\\u0000b`}", 400, NULL, "body:1:");
    api_expect_error(&server, create, "{`name`: `\xff`}", 400, NULL, "UTF-8");
    api_expect_error(&server, create, "{`nmae`: `a`}", 400, "nmae", "takes name, mode");
    api_expect_error(&server, create, "{`name`: 7}", 400, "name", "must be a string, not 7");
    api_expect_error(&server, create, "{`max_players`: `2`}", 400, "max_players", "whole number");
    api_expect_error(&server, create, "{`max_players`: 1.5}", 400, "max_players", "not 1.5");
    api_expect_error(&server, "POST /v1/sessions?name=a", NULL, 400, "name", "in a JSON body");
    api_expect_error(&server, "DELETE /v1/sessions/1", "{}", 400, NULL, "takes no body");
    char *deep = rp_arena_take(&lab->arena, MAX_BODY_BYTES + 1);
    api_expect_error(&server, create, memset(deep, '[', MAX_BODY_BYTES), 400, NULL, "body:1:");
    assert_int_equal(api_count(api_call(&server, "GET /v1/sessions", NULL), "sessions"), 1);
}

TEST_IN_LAB(a_bad_path_or_query_says_why) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    api_expect_error(&server, "GET /v1/sessions/1%00x", NULL, 400, NULL, "percent-encoded");
    api_expect_error(&server, "GET /v1/sessions/%ff", NULL, 400, NULL, "percent-encoded");
    api_expect_error(&server, "GET /v1/sessions/%3", NULL, 400, NULL, "percent-encoded");
    api_expect(&server, "GET /v1/sessions/%31", NULL, 200);
    api_expect_error(&server, "GET /v1/audit?limit=0", NULL, 400, "limit", "from 1 to 500, not 0");
    api_expect_error(&server, "GET /v1/audit?limit=-1", NULL, 400, "limit", "whole number");
    api_expect_error(&server, "GET /v1/audit?limit", NULL, 400, "limit", "whole number");
    api_expect_error(&server, "GET /v1/audit?limit=1&limit=2", NULL, 400, "limit", "twice");
    api_expect_error(&server, "GET /v1/audit?limit=%zz", NULL, 400, "limit", "percent-encoded");
    api_expect_error(&server, "GET /v1/audit?page=2", NULL, 400, "page", "takes before, limit");
}

TEST_IN_LAB(a_body_has_a_limit_however_it_is_sent) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    const char *largest = rp_arena_format(&lab->arena, "{%*s}", MAX_BODY_BYTES - 2, "");
    api_expect(&server, "POST /v1/sessions", largest, 201);

    const char *announced = authorized(&server, "Content-Length: 65537\r\n");
    assert_int_equal(send_raw(&server, "POST /v1/sessions", announced, "").status, 413);

    const char *chunked = authorized(&server, "Transfer-Encoding: chunked\r\n");
    const char *chunks =
        rp_arena_format(&lab->arena, "10000\r\n%s\r\n1\r\n \r\n0\r\n\r\n", largest);
    assert_int_equal(send_raw(&server, "POST /v1/sessions", chunked, chunks).status, 413);

    const char *header = rp_arena_format(&lab->arena, "X: %020000d\r\n", 0);
    assert_int_not_equal(send_raw(&server, "GET /healthz", header, "").status, 200);
    assert_int_equal(api_count(api_call(&server, "GET /v1/sessions", NULL), "sessions"), 2);
}

static int status_for_host(const api_server *server, const char *host) {
    const char *header = rp_arena_format(&server->lab->arena, "Host: %s\r\n", host);
    return send_raw(server, "GET /metrics", header, "").status;
}

TEST_IN_LAB(a_page_of_another_site_gets_nothing) {
    api_server server =
        api_serve(lab, WORDS(guest_write_game(lab, ""), "--admin-name", "admin.test"));
    assert_int_equal(status_for_host(&server, "rebound.test:7780"), 403);
    assert_int_equal(status_for_host(&server, "localhost.rebound.test"), 403);
    assert_int_equal(status_for_host(&server, "127.0.0.1.rebound.test"), 403);
    assert_int_equal(status_for_host(&server, "127.0.0.1:7780"), 200);
    assert_int_equal(status_for_host(&server, "LocalHost:1"), 200);
    assert_int_equal(status_for_host(&server, "admin.test"), 200);

    const char *origin = "Origin: http://other.test\r\nAccess-Control-Request-Method: POST\r\n";
    api_answer preflight = send_raw(&server, "OPTIONS /v1/drain", origin, "");
    assert_int_equal(preflight.status, 405);
    assert_null(strstr(preflight.headers, "Access-Control"));
    api_answer form = send_raw(&server, "POST /v1/drain", origin, "");
    assert_int_equal(form.status, 401);
    assert_contains(form.headers, "X-Content-Type-Options: nosniff");
    assert_contains(form.headers, "frame-ancestors 'none'");
    api_expect(&server, "GET /readyz", NULL, 200);
}

TEST_IN_LAB(slow_clients_shut_nobody_out) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    int slow[5 * MAX_CONNECTIONS];
    for (size_t index = 0; index < RP_COUNT_OF(slow); index++) {
        slow[index] = api_connect(&server);
        api_send(slow[index], "GET /healthz HTTP/1.1\r\nConnection: close\r\n");
        if (index % MAX_CONNECTIONS == MAX_CONNECTIONS - 1) {
            api_expect(&server, "GET /healthz", NULL, 200);
        }
    }
    size_t answered = 0;
    for (size_t index = 0; index < RP_COUNT_OF(slow); index++) {
        api_send(slow[index], "\r\n");
        bool is_answered = api_receive(&server, slow[index]).status == 200;
        assert_true(!is_answered || index >= RP_COUNT_OF(slow) - MAX_CONNECTIONS);
        answered += is_answered;
    }
    assert_in_range(answered, MAX_CONNECTIONS / 2, MAX_CONNECTIONS);
}

TEST_IN_LAB(a_connection_serves_several_requests) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    int connection = api_connect(&server);
    api_send(connection, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
                         "GET /v1/server HTTP/1.1\r\nHost: localhost\r\n\r\n");
    api_answer answer = api_receive(&server, connection);
    assert_int_equal(answer.status, 200);
    assert_contains(answer.body, "ok\nHTTP/1.1 401 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(an_unknown_path_or_method_is_named),
        API_TEST(a_bad_body_says_where_and_why),
        API_TEST(a_bad_path_or_query_says_why),
        API_TEST(a_body_has_a_limit_however_it_is_sent),
        API_TEST(a_page_of_another_site_gets_nothing),
        API_TEST(slow_clients_shut_nobody_out),
        API_TEST(a_connection_serves_several_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
