// A real server with its admin API, and requests to it.
#ifndef RP_TESTS_ADMIN_HTTP_H
#define RP_TESTS_ADMIN_HTTP_H

#include "content/value.h"
#include "programs/lab.h"

typedef struct {
    test_lab *lab;
    lab_process *process;
    uint16_t port;
    const char *token; // that requests show; NULL for none
    const rp_value *contract;
} api_server;

// It all lasts as long as the lab.
typedef struct {
    int status; // 0 if the connection was closed without an answer
    const char *headers;
    const char *body;
    const rp_value *json; // NULL unless that is its type
} api_answer;

// As LAB_TEST, but its servers must then stop cleanly, so that a sanitizer has its say.
#define API_TEST(name) cmocka_unit_test_setup_teardown(name, lab_set_up, api_tear_down)
int api_tear_down(void **state);

// As lab_serve, with the API on a free port and the token from data/admin.token.
api_server api_serve(test_lab *lab, const char *const *words);

// `request` is "METHOD /path?query". The body may be NULL; a backtick in it stands for a quote.
// The test fails unless the answer is as the OpenAPI file describes it.
api_answer api_call(const api_server *server, const char *request, const char *body);

// The same, but the test fails at any other status.
api_answer api_expect(const api_server *server, const char *request, const char *body, int status);

// An error with that status and field (or NULL), whose message has `part` in it.
void api_expect_error(const api_server *server, const char *request, const char *body, int status,
                      const char *field, const char *part);

// Repeats the request until `part` is in the body. A backtick stands for a quote.
api_answer api_await(const api_server *server, const char *request, const char *part);

// Within the answer, by a path such as "sessions.0.name". All but the first fail if it is not
// there.
const rp_value *api_find(api_answer answer, const char *path);
const char *api_text(api_answer answer, const char *path);
double api_number(api_answer answer, const char *path);
uint32_t api_count(api_answer answer, const char *path);

// For requests that are malformed, or sent bit by bit. The last reads to the end, and closes.
int api_connect(const api_server *server);
void api_send(int connection, const char *text);
api_answer api_receive(const api_server *server, int connection);

// Sends a request as api_call does, and returns its connection.
int api_begin(const api_server *server, const char *request, const char *body);

const rp_value *api_parse(test_lab *lab, const char *text);

// By keys and indices with `separator` between them. NULL if there is no such value.
const rp_value *api_descend(const rp_value *value, const char *path, char separator);

// Both are shell commands. The test is skipped if the first fails, and fails if the second does.
void api_check_with_tool(const char *probe, const char *command);

#endif
