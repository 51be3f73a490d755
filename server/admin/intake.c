// Turns a query or a body into a request's fields.
#include "admin/parts.h"
#include "content/build.h"
#include "content/content.h"

#include <string.h>

typedef struct {
    rp_request *request;
    rp_value *object;
} query_reader;

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *key,
                                     size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    query_reader *reader = context;
    rp_request *request = reader->request;
    rp_value *value = RP_ARENA_NEW(&request->arena, rp_value, 1);
    *value = (rp_value){.kind = RP_VALUE_TEXT,
                        .key = rp_url_decode(&request->arena, key, key_size),
                        .text = rp_url_decode(&request->arena, text != NULL ? text : "", text_size),
                        .place.file = "query"};
    if (value->key == NULL || value->text == NULL) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, value->key,
                        "the query must be percent-encoded UTF-8, without a NUL");
    } else if (rp_value_member(reader->object, value->key) != NULL) {
        rp_request_fail(request, RP_FAULT_BAD_FIELD, value->key, "\"%s\" is given twice",
                        value->key);
    } else if (key_size > 0) {
        rp_value_append(reader->object, value);
    }
    return rp_request_is_answered(request) ? MHD_NO : MHD_YES;
}

void rp_intake_query(rp_request *request, struct MHD_Connection *connection) {
    query_reader reader = {request, RP_ARENA_NEW(&request->arena, rp_value, 1)};
    reader.object->kind = RP_VALUE_OBJECT;
    request->admin->http.get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_parameter,
                                                 &reader);
    request->fields = reader.object;
    request->has_query = true;
}

void rp_intake_body(rp_request *request, const char *body, size_t size) {
    const rp_value *stray = rp_value_first(request->fields);
    if (stray != NULL) {
        rp_request_fail(request, RP_FAULT_BAD_FIELD, stray->key,
                        "this request takes its fields in a JSON body, not in the query");
    }
    if (size == 0) {
        return;
    }
    rp_report report = {0};
    const rp_content content = {.arena = &request->arena, .report = &report};
    request->fields =
        rp_content_json(&content, &(rp_file){"body", "body", (const void *)body, size});
    request->has_query = false;
    if (report.error_count > 0) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, NULL, "%s",
                        rp_report_describe(&report, report.findings.items));
    } else if (!rp_value_is(request->fields, RP_VALUE_OBJECT)) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, NULL, "the body must be a JSON object");
    }
    rp_report_release(&report);
}

static void check_key(rp_request *request, const char *const *keys, const char *key) {
    const char *known = "none";
    for (size_t index = 0; keys != NULL && keys[index] != NULL; index++) {
        if (strcmp(keys[index], key) == 0) {
            return;
        }
        known =
            index == 0 ? keys[0] : rp_arena_format(&request->arena, "%s, %s", known, keys[index]);
    }
    rp_request_fail(request, RP_FAULT_BAD_FIELD, key, "unknown field \"%s\"; this request takes %s",
                    key, known);
}

void rp_intake_check_keys(rp_request *request, const rp_endpoint *endpoint) {
    RP_EACH_VALUE (field, request->fields) {
        if (!rp_request_is_answered(request)) {
            check_key(request, endpoint->fields, field->key);
        }
    }
}
