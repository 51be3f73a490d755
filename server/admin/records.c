// What the store keeps of accounts, matches and deeds.
#include "admin/endpoints.h"
#include "admin/stored.h"
#include "host/profiles.h"

enum { MAX_LOADOUT_NAME_BYTES = 256 };

// NULL after answering.
static const char *account_of(rp_request *request) {
    const char *account = request->path_values[0];
    return rp_request_check_text(request, "account", account, RP_MAX_ACCOUNT_BYTES) ? account
                                                                                    : NULL;
}

static void get_account(rp_request *request) {
    const char *account = account_of(request);
    if (account != NULL) {
        rp_request_relay(request, rp_host_read_player(request->host, account), "account");
    }
}

static void amend_account(rp_request *request) {
    const char *account = account_of(request);
    bool clears_loadout = rp_value_is(rp_value_member(request->fields, "loadout"), RP_VALUE_NULL);
    rp_amendment amendment = {.sets_points = rp_request_field(request, "points") != NULL};
    amendment.points = rp_request_whole(request, "points", 0, UINT32_MAX, 0);
    amendment.loadout =
        rp_request_text(request, "loadout", MAX_LOADOUT_NAME_BYTES, clears_loadout ? "" : NULL);
    if (amendment.loadout == NULL && !amendment.sets_points) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, NULL,
                        "give \"loadout\", \"points\" or both");
    }
    if (!rp_request_is_answered(request)) {
        const char *actor = rp_request_actor(request);
        rp_request_relay(request, rp_host_amend_player(request->host, actor, account, &amendment),
                         "loadout");
    }
}

static void erase_account(rp_request *request) {
    const char *account = account_of(request);
    if (account != NULL) {
        const char *actor = rp_request_actor(request);
        rp_request_relay(request, rp_host_erase_player(request->host, actor, account), "account");
    }
}

static void list_matches(rp_request *request) {
    const char *session = rp_request_text(request, "session", RP_MAX_SESSION_NAME_BYTES, NULL);
    const char *account = rp_request_text(request, "account", RP_MAX_ACCOUNT_BYTES, NULL);
    rp_page page = rp_request_page(request);
    if (!rp_request_is_answered(request)) {
        rp_store *store = rp_host_store(request->host);
        rp_request_relay_page(request, "matches", page,
                              rp_store_list_matches(store, session, account, page));
    }
}

static void get_match(rp_request *request) {
    rp_store *store = rp_host_store(request->host);
    rp_request_relay(request, rp_store_read_match(store, request->path_values[0]), "match");
}

static void list_audit(rp_request *request) {
    rp_page page = rp_request_page(request);
    if (!rp_request_is_answered(request)) {
        rp_store *store = rp_host_store(request->host);
        rp_request_relay_page(request, "entries", page, rp_store_list_audit(store, page));
    }
}

const rp_endpoint rp_record_endpoints[] = {
    {"GET", "/v1/accounts/{account}", .answer = get_account},
    {"PATCH", "/v1/accounts/{account}", amend_account, .fields = RP_WORDS("loadout", "points")},
    {"DELETE", "/v1/accounts/{account}", .answer = erase_account},
    {"GET", "/v1/matches", list_matches,
     .fields = RP_WORDS("session", "account", "before", "limit")},
    {"GET", "/v1/matches/{match}", .answer = get_match},
    {"GET", "/v1/audit", list_audit, .fields = RP_WORDS("before", "limit")},
    {0},
};
