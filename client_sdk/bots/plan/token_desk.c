#include "token_desk.h"

#include "complaint.h"
#include "content/decode.h"
#include "courier.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BEARER_BYTES = 512, LINE_BYTES = 1024 };

struct rp_token_desk {
    rp_http_courier *courier;
    char authorization[LINE_BYTES];
};

typedef struct {
    rp_http_errand errand;
    const rp_token_desk *desk;
    const rp_bot_seat *seat;
    char account[RP_MAX_ACCOUNT_BYTES + 1];
    rp_bots_pass pass;
} token_errand;

static bool read_bearer(const char *path, char line[LINE_BYTES]) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return rp_bots_complain("cannot read the admin token in %s: %s", path, strerror(errno));
    }
    line[fread(line, 1, LINE_BYTES - 1, file)] = '\0';
    fclose(file);
    const char *fault = rp_mark_complaint(line, strlen(line));
    return fault == NULL || rp_bots_complain("cannot read the admin token in %s: %s", path, fault);
}

static bool authorize(rp_token_desk *desk, const char *path) {
    char line[LINE_BYTES];
    const char *bearer = path != NULL ? line : getenv("RIPOSTE_ADMIN_TOKEN");
    if (bearer == NULL) {
        return rp_bots_complain("tokens from the admin API need its bearer token: give "
                                "--admin-token-file, or set RIPOSTE_ADMIN_TOKEN");
    }
    if (path != NULL && !read_bearer(path, line)) {
        return false;
    }
    bearer += strspn(bearer, " \t\r\n");
    size_t length = strcspn(bearer, " \t\r\n");
    if (length == 0 || length > MAX_BEARER_BYTES) {
        return rp_bots_complain("%s holds no admin token",
                                path != NULL ? path : "RIPOSTE_ADMIN_TOKEN");
    }
    snprintf(desk->authorization, sizeof desk->authorization, "Authorization: Bearer %.*s",
             (int)length, bearer);
    return true;
}

rp_token_desk *rp_token_desk_open(const char *bearer_path) {
    rp_token_desk *desk = rp_allocate(1, sizeof *desk);
    if (authorize(desk, bearer_path)) {
        desk->courier = rp_http_courier_create(RP_COURIER_MAX_THREADS);
    }
    if (desk->courier == NULL) {
        free(desk);
        return NULL;
    }
    return desk;
}

void rp_token_desk_close(rp_token_desk *desk) {
    if (desk != NULL) {
        rp_http_courier_destroy(desk->courier);
        free(desk);
    }
}

static char *write_terms(const token_errand *task) {
    cJSON *terms = cJSON_CreateObject();
    cJSON_AddStringToObject(terms, "account", task->account);
    if (task->seat->session != NULL) {
        cJSON_AddStringToObject(terms, "session", task->seat->session);
    }
    if (task->seat->group->behaviour == RP_BEHAVIOUR_SPECTATOR) {
        cJSON_AddStringToObject(terms, "role", "spectator");
    }
    char *text = cJSON_PrintUnformatted(terms);
    cJSON_Delete(terms);
    return text;
}

// Returns what is wrong, or NULL.
static const char *take_token(rp_bots_pass *pass, const cJSON *body, rp_resolution *server) {
    const char *token = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(body, "token"));
    if (token == NULL) {
        return "the answer is not that of Riposte's admin API";
    }
    if (rp_resolve(token, server) != RP_OK) {
        return server->error;
    }
    snprintf(pass->token, sizeof pass->token, "%s", token);
    memcpy(pass->address, server->address, sizeof pass->address);
    return NULL;
}

static const char *explain_refusal(const rp_http_answer *answer, const cJSON *body) {
    const cJSON *error = cJSON_GetObjectItemCaseSensitive(body, "error");
    const char *message = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(error, "message"));
    return message != NULL ? message : answer->error;
}

static void fetch_token(rp_http_errand *errand, rp_http_client *http) {
    const int unauthorized = 401;
    token_errand *task = (token_errand *)errand;
    char url[LINE_BYTES];
    snprintf(url, sizeof url, "%s/v1/tokens", task->seat->server->admin);
    char *terms = write_terms(task);
    const char *const headers[] = {task->desk->authorization, NULL};
    rp_http_answer answer =
        rp_http_ask(http, &(rp_http_request){"POST", url, terms, headers, RP_COURIER_TIMEOUT_MS});
    free(terms);

    cJSON *body = cJSON_Parse(answer.body);
    rp_resolution server;
    const char *fault = answer.error != NULL ? explain_refusal(&answer, body)
                                             : take_token(&task->pass, body, &server);
    if (fault != NULL) {
        snprintf(task->pass.fault, sizeof task->pass.fault, "No token: %.200s", fault);
    }
    task->pass.is_server_absent = answer.status == 0 || answer.status == unauthorized;
    cJSON_Delete(body);
}

void rp_token_desk_ask(rp_token_desk *desk, const rp_bot_seat *seat, const char *account,
                       const rp_bots_pass *pass) {
    token_errand *task = rp_allocate(1, sizeof *task);
    *task = (token_errand){.errand.run = fetch_token, .desk = desk, .seat = seat, .pass = *pass};
    snprintf(task->account, sizeof task->account, "%s", account);
    rp_http_courier_send(desk->courier, &task->errand);
}

bool rp_token_desk_collect(rp_token_desk *desk, rp_bots_pass *pass) {
    token_errand *task = (token_errand *)rp_http_courier_collect(desk->courier);
    if (task == NULL) {
        return false;
    }
    *pass = task->pass;
    free(task);
    return true;
}
