// Reads a request's fields with the readers of game files, so that mistakes are worded alike.
#include "admin/request.h"

#include <stdlib.h>
#include <string.h>

const rp_value *rp_request_field(const rp_request *request, const char *key) {
    const rp_value *field = rp_value_member(request->fields, key);
    return rp_value_is(field, RP_VALUE_NULL) ? NULL : field;
}

bool rp_request_require(rp_request *request, const char *key) {
    return rp_request_field(request, key) != NULL ||
           rp_request_fail(request, RP_FAULT_BAD_FIELD, key, "\"%s\" is missing", key);
}

// Answers with the report's first finding, if it has one, and releases it.
static void settle(rp_request *request, const char *key, rp_report *report) {
    if (report->findings.count > 0) {
        rp_request_fail(request, RP_FAULT_BAD_FIELD, key, "%s", report->findings.items[0].message);
    }
    rp_report_release(report);
}

// A query and a path have only texts, some of which stand for numbers and flags.
static const rp_value *interpret(rp_request *request, const rp_value *text) {
    const size_t most_digits = 15;
    rp_value *value = rp_arena_copy(&request->arena, text, sizeof *text);
    size_t digits = strspn(text->text, "0123456789");
    if (digits > 0 && digits <= most_digits && text->text[digits] == '\0') {
        value->kind = RP_VALUE_NUMBER;
        value->number = strtod(text->text, NULL);
    } else if (rp_value_says(text, "true") || rp_value_says(text, "false")) {
        value->kind = RP_VALUE_FLAG;
        value->flag = rp_value_says(text, "true");
    }
    return value;
}

static const rp_value *typed_field(rp_request *request, const char *key) {
    const rp_value *field = rp_request_field(request, key);
    return field != NULL && request->has_query ? interpret(request, field) : field;
}

uint32_t rp_request_whole(rp_request *request, const char *key, uint32_t minimum, uint32_t maximum,
                          uint32_t fallback) {
    rp_report report = {0};
    uint32_t whole =
        rp_expect_whole(&report, typed_field(request, key), minimum, maximum, fallback);
    settle(request, key, &report);
    return whole;
}

bool rp_request_path_whole(rp_request *request, uint32_t index, const char *key, uint32_t *whole) {
    const rp_value text = {.kind = RP_VALUE_TEXT,
                           .key = key,
                           .text = request->path_values[index],
                           .place.file = "path"};
    rp_report report = {0};
    *whole = rp_expect_whole(&report, interpret(request, &text), 0, UINT32_MAX, 0);
    settle(request, key, &report);
    return !rp_request_is_answered(request);
}

uint32_t rp_request_choice(rp_request *request, const char *key, const char *const *words,
                           uint32_t fallback) {
    rp_report report = {0};
    uint32_t choice = rp_expect_choice(&report, rp_request_field(request, key), words, fallback);
    settle(request, key, &report);
    return choice;
}

// Those of ASCII, and U+0080 to U+009F.
static bool has_control_character(const char *text) {
    for (const uint8_t *byte = (const uint8_t *)text; *byte != 0; byte++) {
        if (*byte < ' ' || *byte == 0x7f || (*byte == 0xc2 && byte[1] < 0xa0)) {
            return true;
        }
    }
    return false;
}

bool rp_request_check_text(rp_request *request, const char *key, const char *text,
                           size_t most_bytes) {
    size_t size = strlen(text);
    if (size == 0 || size > most_bytes) {
        return rp_request_fail(request, RP_FAULT_BAD_FIELD, key,
                               "\"%s\" must be 1 to %zu bytes long, not %zu", key, most_bytes,
                               size);
    }
    return !has_control_character(text) ||
           rp_request_fail(request, RP_FAULT_BAD_FIELD, key,
                           "\"%s\" may not have control characters", key);
}

const char *rp_request_text(rp_request *request, const char *key, size_t most_bytes,
                            const char *fallback) {
    rp_report report = {0};
    const char *text = rp_expect_text(&report, rp_request_field(request, key), NULL);
    settle(request, key, &report);
    return text != NULL && rp_request_check_text(request, key, text, most_bytes) ? text : fallback;
}
