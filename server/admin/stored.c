#include "admin/stored.h"

#include "admin/json.h"

const char *rp_request_actor(rp_request *request) {
    return rp_arena_format(&request->arena, "api %s", request->caller);
}

void rp_request_audit(rp_request *request, const char *action, const char *subject,
                      const char *detail) {
    rp_store_audit(rp_host_store(request->host), rp_request_actor(request), action, subject,
                   detail);
}

bool rp_request_check_store(rp_request *request, const rp_store_answer *answer, const char *field) {
    switch (answer->outcome) {
    case RP_STORE_DONE:
        return true;
    case RP_STORE_NOT_FOUND:
        return rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL, "%s", answer->error);
    case RP_STORE_BAD_REQUEST:
        return rp_request_fail(request, RP_FAULT_BAD_FIELD, field, "%s", answer->error);
    default:
        return rp_request_fail(request, RP_FAULT_UNAVAILABLE, NULL, "%s", answer->error);
    }
}

void rp_request_relay(rp_request *request, rp_store_answer answer, const char *field) {
    if (rp_request_check_store(request, &answer, field)) {
        rp_request_answer(request, 200, answer.json);
    }
}

rp_page rp_request_page(rp_request *request) {
    uint32_t before = rp_request_whole(request, "before", 1, UINT32_MAX, 0);
    return (rp_page){before,
                     rp_request_whole(request, "limit", 1, RP_MAX_PAGE_ROWS, RP_USUAL_PAGE_ROWS)};
}

void rp_request_relay_page(rp_request *request, const char *key, rp_page page,
                           rp_store_answer answer) {
    if (!rp_request_check_store(request, &answer, NULL)) {
        return;
    }
    const cJSON *last_of_full_page = cJSON_GetArrayItem(answer.json, (int)page.limit - 1);
    cJSON *next = last_of_full_page != NULL
                      ? cJSON_Duplicate(cJSON_GetObjectItem(last_of_full_page, "id"), false)
                      : cJSON_CreateNull();
    cJSON *json = rp_json_wrap(key, answer.json);
    cJSON_AddItemToObject(json, "next", next);
    rp_request_answer(request, 200, json);
}
