// A request, as the parts "METHOD" with its path, "?KEY" for each of its query, and "body". Its
// fields are read in every way, in the place of the endpoint's function, which needs a host.
#include "admin/parts.h"
#include "fuzz/fuzz.h"

#include <string.h>

static int give_query(struct MHD_Connection *connection, enum MHD_ValueKind kind,
                      MHD_KeyValueIteratorN take, void *context) {
    const fuzz_parts *parts = (const void *)connection;
    for (uint32_t index = 1; index < parts->list.count; index++) {
        const rp_file *part = &parts->list.items[index];
        if (part->path[0] == '?' && take(context, kind, part->path + 1, strlen(part->path + 1),
                                         (const char *)part->bytes, part->size) == MHD_NO) {
            break;
        }
    }
    return 0;
}

static void read_fields(rp_request *request) {
    static const char *const words[] = {"player", "spectator", NULL};
    RP_EACH_VALUE (field, request->fields) {
        rp_request_text(request, field->key, RP_MAX_ACCOUNT_BYTES, NULL);
        rp_request_whole(request, field->key, 0, UINT32_MAX, 0);
        rp_request_choice(request, field->key, words, 0);
    }
    for (uint32_t index = 0; index < RP_MAX_PATH_VALUES; index++) {
        if (request->path_values[index] != NULL) {
            rp_request_path_whole(request, index, "id", &(uint32_t){0});
        }
    }
}

static bool take_in(rp_request *request, fuzz_parts *parts) {
    const rp_file *first = &parts->list.items[0];
    const rp_file *last = &parts->list.items[parts->list.count - 1];
    const rp_endpoint *endpoint =
        rp_endpoint_find(request, first->path, (const char *)first->bytes);
    if (endpoint == NULL) {
        return false;
    }
    rp_intake_query(request, (void *)parts);
    if (strcmp(last->path, "body") == 0) {
        rp_intake_body(request, (const char *)last->bytes, last->size);
    }
    rp_intake_check_keys(request, endpoint);
    return !rp_request_is_answered(request);
}

bool fuzz(const rp_file *input) {
    static rp_admin admin = {.http.get_connection_values_n = give_query};
    fuzz_parts parts = parts_of(input);
    rp_request request = {.admin = &admin};
    rp_bearer_admits(&admin.bearer, (const char *)input->bytes);
    bool is_taken = parts.list.count > 0 && take_in(&request, &parts);
    if (is_taken) {
        read_fields(&request);
    }
    if (rp_request_is_answered(&request)) {
        rp_file answer = {"answer", "answer", (const void *)request.answer.bytes,
                          request.answer.size};
        FUZZ_REQUIRE(rp_content_json(scratch_content(NULL), &answer) != NULL);
    }
    rp_arena_release(&request.arena);
    parts_release(&parts);
    return is_taken;
}
