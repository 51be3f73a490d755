#include "admin/request.h"

#include "admin/json.h"

#include <string.h>

static const struct {
    uint32_t status;
    const char *code;
} faults[RP_FAULT_COUNT] = {
    [RP_FAULT_BAD_REQUEST] = {400, "bad_request"},
    [RP_FAULT_BAD_FIELD] = {400, "bad_field"},
    [RP_FAULT_UNAUTHORIZED] = {401, "unauthorized"},
    [RP_FAULT_WRONG_HOST] = {403, "wrong_host"},
    [RP_FAULT_NOT_FOUND] = {404, "not_found"},
    [RP_FAULT_WRONG_METHOD] = {405, "wrong_method"},
    [RP_FAULT_CONFLICT] = {409, "conflict"},
    [RP_FAULT_TOO_LARGE] = {413, "too_large"},
    [RP_FAULT_BAD_GAME] = {422, "bad_game"},
    [RP_FAULT_UNAVAILABLE] = {503, "unavailable"},
};

void rp_request_answer_bytes(rp_request *request, uint32_t status, const char *content_type,
                             const void *bytes, size_t size) {
    if (!rp_request_is_answered(request)) {
        request->answer = (rp_reply){status, content_type, bytes, size, NULL};
    }
}

void rp_request_answer(rp_request *request, uint32_t status, cJSON *json) {
    const char *text =
        rp_arena_format(&request->arena, "%s\n", rp_json_finish(&request->arena, json));
    rp_request_answer_bytes(request, status, "application/json", text, strlen(text));
}

static cJSON *describe_error(rp_fault fault, const char *message) {
    cJSON *error = cJSON_CreateObject();
    rp_json_add_text(error, "code", faults[fault].code);
    rp_json_add_text(error, "message", message);
    return error;
}

bool rp_request_fail(rp_request *request, rp_fault fault, const char *field, const char *format,
                     ...) {
    va_list values;
    va_start(values, format);
    cJSON *error = describe_error(fault, rp_arena_format_list(&request->arena, format, values));
    va_end(values);
    if (field != NULL) {
        rp_json_add_text(error, "field", field);
    }
    rp_request_answer(request, faults[fault].status, rp_json_wrap("error", error));
    return false;
}

void rp_request_fail_with_details(rp_request *request, rp_fault fault, const char *message,
                                  cJSON *details) {
    cJSON *error = describe_error(fault, message);
    cJSON_AddItemToObject(error, "details", details);
    rp_request_answer(request, faults[fault].status, rp_json_wrap("error", error));
}
