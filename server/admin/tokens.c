// Connect tokens, and the keys that sign them. No key ever goes over HTTP.
#include "host/tokens.h"

#include "admin/endpoints.h"
#include "admin/json.h"
#include "admin/rooms.h"
#include "admin/stored.h"
#include "base/date.h"
#include "net/letters.h"

#include <time.h>

enum { ERROR_BYTES = 512 };

// The token's own checks are stricter than those of a field, and name none.
static const char *field_at_fault(const rp_token_terms *terms) {
    if (terms->session != NULL && !rp_is_session_name(terms->session)) {
        return "session";
    }
    return terms->name != NULL && !rp_is_player_name(terms->name) ? "name" : "account";
}

static rp_token_terms read_terms(rp_request *request) {
    rp_token_terms terms = {0};
    rp_request_require(request, "account");
    terms.account = rp_request_text(request, "account", RP_MAX_ACCOUNT_BYTES, NULL);
    terms.name = rp_request_text(request, "name", RP_MAX_PLAYER_NAME_BYTES, NULL);
    terms.session = rp_request_text(request, "session", RP_MAX_SESSION_NAME_BYTES, NULL);
    terms.role = rp_request_choice(request, "role", rp_role_names, RP_ROLE_PLAYER);
    terms.team = rp_request_whole(request, "team", 0, RP_MAX_TEAMS, 0);
    terms.seconds = rp_request_whole(request, "seconds", 1, RP_MAX_TOKEN_SECONDS, 0);
    return terms;
}

static cJSON *describe_token(rp_host *host, const rp_issued_token *issued) {
    const rp_claims *claims = &issued->claims;
    time_t expiry = (time_t)(claims->issued_at_ms / 1000 + claims->seconds);
    char expiry_text[RP_DATE_BYTES];
    rp_date_print(expiry, expiry_text, sizeof expiry_text);
    rp_websocket_url url = rp_host_websocket_url(host, issued->worker);
    cJSON *json = cJSON_CreateObject();
    rp_json_add_text(json, "token", issued->text);
    rp_json_add_text(json, "address", claims->address);
    rp_json_add_text_or_null(json, "websocket_url", url.text);
    rp_json_add_text(json, "session", claims->credentials.session);
    rp_json_add_text(json, "expires_at", expiry_text);
    return json;
}

static void audit_token(rp_request *request, const rp_credentials *credentials) {
    const char *detail = rp_arena_format(&request->arena, "%s in session %s",
                                         rp_role_names[credentials->role], credentials->session);
    rp_request_audit(request, "issue_token", credentials->account, detail);
}

static void issue_token(rp_request *request) {
    rp_token_terms terms = read_terms(request);
    if (rp_request_is_answered(request)) {
        return;
    }
    rp_issued_token issued = rp_host_issue_token(request->host, &terms);
    if (issued.outcome == RP_ISSUING_BAD_TERMS) {
        rp_request_fail(request, RP_FAULT_BAD_FIELD, field_at_fault(&terms), "%s", issued.error);
    } else if (issued.outcome == RP_ISSUING_NO_SUCH_SESSION) {
        rp_request_fail(request, RP_FAULT_NOT_FOUND, "session", "%s", issued.error);
    } else if (issued.outcome == RP_ISSUING_WORKER_STUCK) {
        rp_request_fail_for_worker(request);
    } else if (issued.outcome != RP_ISSUING_DONE) {
        rp_request_fail(request, RP_FAULT_CONFLICT, NULL, "%s", issued.error);
    } else {
        audit_token(request, &issued.claims.credentials);
        rp_request_answer(request, 201, describe_token(request->host, &issued));
    }
}

static void adopt_key_file(rp_request *request, const char *action) {
    char error[ERROR_BYTES];
    uint32_t count = rp_host_reload_keys(request->host, error, sizeof error);
    if (count == 0) {
        rp_request_fail(request, RP_FAULT_CONFLICT, NULL, "%s", error);
        return;
    }
    rp_request_audit(request, action, NULL, NULL);
    rp_request_answer(request, 200, rp_json_wrap("keys", cJSON_CreateNumber(count)));
}

static void reload_keys(rp_request *request) {
    adopt_key_file(request, "reload_keys");
}

static void rotate_keys(rp_request *request) {
    const char *path = rp_host_options_of(request->host)->door.key_file;
    char error[ERROR_BYTES];
    if (path != NULL && !rp_key_file_rotate(path, error, sizeof error)) {
        rp_request_fail(request, RP_FAULT_CONFLICT, NULL, "%s", error);
        return;
    }
    adopt_key_file(request, "rotate_keys");
}

const rp_endpoint rp_token_endpoints[] = {
    {"POST", "/v1/tokens", issue_token,
     .fields = RP_WORDS("account", "name", "session", "role", "team", "seconds")},
    {"POST", "/v1/keys/rotate", .answer = rotate_keys},
    {"POST", "/v1/keys/reload", .answer = reload_keys},
    {0},
};
