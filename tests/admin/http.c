#include "admin/http.h"

#include "admin/contract.h"
#include "content/content.h"
#include "content/text.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 20000, POLLS = 1500 };

static const char preface[] = "admin API at http://127.0.0.1:";

int api_tear_down(void **state) {
    test_lab *lab = *state;
    for (size_t index = 0; index < lab->process_count; index++) {
        lab_process *process = &lab->processes[index];
        if (process->id != 0 && strstr(lab_output(lab, process), preface) != NULL) {
            kill(process->id, SIGINT);
            lab_assert_exit(lab, process, 0);
        }
    }
    return lab_tear_down(state);
}

api_server api_serve(test_lab *lab, const char *const *words) {
    const char *all[32] = {"--admin", "0"};
    for (size_t count = 2; *words != NULL; count++) {
        assert_true(count + 1 < RP_COUNT_OF(all));
        all[count] = *words++;
    }
    api_server server = {
        .lab = lab, .process = lab_serve(lab, all), .contract = contract_read(lab)};
    lab_await_text(lab, server.process->output_path, preface);
    const char *port = strstr(lab_output(lab, server.process), preface) + strlen(preface);
    server.port = (uint16_t)strtoul(port, NULL, 10);
    const char *token = lab_read(lab, "data/admin.token");
    server.token = rp_arena_copy(&lab->arena, token, strcspn(token, "\n"));
    return server;
}

int api_connect(const api_server *server) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(server->port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(connection >= 0);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

// The server may refuse before it has read everything.
void api_send(int connection, const char *text) {
    send(connection, text, strlen(text), MSG_NOSIGNAL);
}

const rp_value *api_parse(test_lab *lab, const char *text) {
    rp_report report = {0};
    const rp_value *json = rp_content_json(&(rp_content){.arena = &lab->arena, .report = &report},
                                           &(rp_file){"", "", (const void *)text, strlen(text)});
    if (report.error_count > 0) {
        fail_msg("%s in %s", report.findings.items[0].message, text);
    }
    rp_report_release(&report);
    return json;
}

api_answer api_receive(const api_server *server, int connection) {
    rp_text text = {0};
    char bytes[4096];
    for (ssize_t size; (size = recv(connection, bytes, sizeof bytes, 0)) > 0;) {
        rp_text_add_bytes(&text, bytes, (size_t)size);
    }
    close(connection);
    const char *whole = rp_text_finish(&text, &server->lab->arena);
    const char *gap = strstr(whole, "\r\n\r\n");
    if (gap == NULL) {
        return (api_answer){0, "", "", NULL};
    }
    api_answer answer = {.status = (int)strtol(whole + strlen("HTTP/1.1 "), NULL, 10),
                         .headers =
                             rp_arena_copy(&server->lab->arena, whole, (size_t)(gap - whole) + 2),
                         .body = gap + strlen("\r\n\r\n")};
    if (strstr(answer.headers, "Content-Type: application/json") != NULL && *answer.body != '\0') {
        answer.json = api_parse(server->lab, answer.body);
    }
    return answer;
}

static const char *with_quotes(test_lab *lab, const char *text) {
    char *copy = rp_arena_copy(&lab->arena, text, strlen(text));
    for (char *mark = strchr(copy, '`'); mark != NULL; mark = strchr(mark, '`')) {
        *mark = '"';
    }
    return copy;
}

int api_begin(const api_server *server, const char *request, const char *body) {
    rp_arena *arena = &server->lab->arena;
    const char *text = with_quotes(server->lab, body != NULL ? body : "");
    const char *authorization =
        server->token != NULL
            ? rp_arena_format(arena, "Authorization: Bearer %s\r\n", server->token)
            : "";
    int connection = api_connect(server);
    api_send(connection, rp_arena_format(arena,
                                         "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                         "%sContent-Length: %zu\r\n\r\n%s",
                                         request, authorization, strlen(text), text));
    return connection;
}

api_answer api_call(const api_server *server, const char *request, const char *body) {
    api_answer answer = api_receive(server, api_begin(server, request, body));
    contract_check(server, request, body != NULL ? with_quotes(server->lab, body) : NULL, answer);
    return answer;
}

api_answer api_expect(const api_server *server, const char *request, const char *body, int status) {
    api_answer answer = api_call(server, request, body);
    if (answer.status != status) {
        fail_msg("%s gave %d, not %d: %s\n%s", request, answer.status, status, answer.body,
                 lab_errors(server->lab, server->process));
    }
    return answer;
}

void api_expect_error(const api_server *server, const char *request, const char *body, int status,
                      const char *field, const char *part) {
    api_answer answer = api_expect(server, request, body, status);
    assert_contains(api_text(answer, "error.message"), with_quotes(server->lab, part));
    if (field != NULL) {
        assert_string_equal(api_text(answer, "error.field"), field);
    } else {
        assert_null(api_find(answer, "error.field"));
    }
}

api_answer api_await(const api_server *server, const char *request, const char *part) {
    const char *wanted = with_quotes(server->lab, part);
    api_answer answer = api_call(server, request, NULL);
    for (int poll = 0; poll < POLLS && strstr(answer.body, wanted) == NULL; poll++) {
        usleep(POLL_MICROSECONDS);
        answer = api_call(server, request, NULL);
    }
    assert_contains(answer.body, wanted);
    return answer;
}

static const rp_value *step_into(const rp_value *container, const char *step, size_t size) {
    unsigned long index = strtoul(step, NULL, 10);
    RP_EACH_VALUE (entry, container) {
        if (entry->key != NULL ? strlen(entry->key) == size && memcmp(entry->key, step, size) == 0
                               : index-- == 0) {
            return entry;
        }
    }
    return NULL;
}

const rp_value *api_descend(const rp_value *value, const char *path, char separator) {
    while (*path != '\0') {
        size_t size = strcspn(path, (const char[]){separator, '\0'});
        value = step_into(value, path, size);
        path += size + (path[size] == separator);
    }
    return value;
}

const rp_value *api_find(api_answer answer, const char *path) {
    return api_descend(answer.json, path, '.');
}

static rp_value find_kind(api_answer answer, const char *path, rp_value_kind kind) {
    const rp_value *value = api_find(answer, path);
    if (!rp_value_is(value, kind)) {
        fail_msg("\"%s\" is missing or of another kind in %s", path, answer.body);
        return (rp_value){.text = ""};
    }
    return *value;
}

const char *api_text(api_answer answer, const char *path) {
    return find_kind(answer, path, RP_VALUE_TEXT).text;
}

double api_number(api_answer answer, const char *path) {
    return find_kind(answer, path, RP_VALUE_NUMBER).number;
}

uint32_t api_count(api_answer answer, const char *path) {
    return find_kind(answer, path, RP_VALUE_LIST).count;
}

// NOLINTBEGIN(cert-env33-c): the commands are the tests' own.
void api_check_with_tool(const char *probe, const char *command) {
    if (system(probe) != 0) {
        skip();
    }
    assert_int_equal(system(command), 0);
}
// NOLINTEND(cert-env33-c)
