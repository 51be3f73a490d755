// Bans. The store keeps them and the door applies them; those who are already in are removed here.
#include "store/bans.h"

#include "admin/endpoints.h"
#include "admin/json.h"
#include "admin/stored.h"
#include "host/banishing.h"

static rp_ban_terms read_terms(rp_request *request) {
    rp_ban_terms terms = {0};
    terms.account = rp_request_text(request, "account", RP_MAX_ACCOUNT_BYTES, NULL);
    terms.address = rp_request_text(request, "address", sizeof "255.255.255.255/32" - 1, NULL);
    terms.reason = rp_request_text(request, "reason", RP_MAX_BAN_REASON_BYTES, NULL);
    terms.seconds = rp_request_whole(request, "seconds", 1, UINT32_MAX, 0);
    if ((terms.account == NULL) == (terms.address == NULL)) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, NULL,
                        "give either \"account\" or \"address\"");
    }
    return terms;
}

static void add_ban(rp_request *request) {
    rp_ban_terms terms = read_terms(request);
    if (rp_request_is_answered(request)) {
        return;
    }
    rp_store_answer answer =
        rp_store_add_ban(rp_host_store(request->host), rp_request_actor(request), &terms);
    if (!rp_request_check_store(request, &answer, terms.account != NULL ? "account" : "address")) {
        return;
    }
    uint32_t removed_count;
    if (rp_host_remove_banned(request->host, &removed_count)) {
        rp_json_add_count(answer.json, "removed", removed_count);
        rp_request_answer(request, 201, answer.json);
    } else {
        cJSON_Delete(answer.json);
        rp_request_fail(request, RP_FAULT_UNAVAILABLE, NULL,
                        "the ban is in force, but " RP_STUCK_TEXT " and has removed nobody");
    }
}

static void list_bans(rp_request *request) {
    rp_page page = rp_request_page(request);
    if (!rp_request_is_answered(request)) {
        rp_store *store = rp_host_store(request->host);
        rp_request_relay_page(request, "bans", page, rp_store_list_bans(store, page));
    }
}

static void lift_ban(rp_request *request) {
    uint32_t id = 0;
    if (rp_request_path_whole(request, 0, "ban", &id)) {
        rp_store *store = rp_host_store(request->host);
        rp_request_relay(request, rp_store_lift_ban(store, rp_request_actor(request), id), "ban");
    }
}

const rp_endpoint rp_ban_endpoints[] = {
    {"GET", "/v1/bans", list_bans, .fields = RP_WORDS("before", "limit")},
    {"POST", "/v1/bans", add_ban, .fields = RP_WORDS("account", "address", "reason", "seconds")},
    {"DELETE", "/v1/bans/{ban}", .answer = lift_ban},
    {0},
};
