#include "admin/endpoints.h"

#include "content/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const rp_endpoint *const rp_endpoint_lists[] = {
    rp_health_endpoints,  rp_metric_endpoints,     rp_operation_endpoints, rp_timing_endpoints,
    rp_session_endpoints, rp_player_endpoints,     rp_token_endpoints,     rp_ban_endpoints,
    rp_record_endpoints,  rp_inspection_endpoints, rp_dashboard_endpoints, NULL,
};

const char *rp_url_decode(rp_arena *arena, const char *text, size_t size) {
    char *decoded = rp_arena_copy(arena, text, size);
    char *end = decoded;
    for (const char *next = decoded; *next != '\0'; end++) {
        if (*next != '%') {
            *end = *next++;
            continue;
        }
        if (!isxdigit((uint8_t)next[1]) || !isxdigit((uint8_t)next[2])) {
            return NULL;
        }
        *end = (char)strtoul((const char[]){next[1], next[2], '\0'}, NULL, 16);
        if (*end == '\0') {
            return NULL;
        }
        next += strlen("%00");
    }
    *end = '\0';
    return strcmp(rp_text_mend(arena, decoded), decoded) == 0 ? decoded : NULL;
}

// The path is split before it is decoded, so that a value may have a slash.
static bool match_path(rp_request *request, const char *pattern, const char *path) {
    uint32_t value_count = 0;
    while (*pattern != '\0' && *path != '\0') {
        if (*pattern == '{' && *path != '/') {
            size_t size = strcspn(path, "/");
            request->path_values[value_count++] = rp_url_decode(&request->arena, path, size);
            pattern += strcspn(pattern, "/");
            path += size;
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return *pattern == *path;
}

static void refuse(rp_request *request, const char *path, const char *methods) {
    if (methods == NULL) {
        rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL,
                        "there is nothing at %s; /openapi.json lists what there is", path);
        return;
    }
    rp_request_fail(request, RP_FAULT_WRONG_METHOD, NULL, "%s takes only %s", path, methods);
    request->answer.allowed_methods = methods;
}

const rp_endpoint *rp_endpoint_find(rp_request *request, const char *method, const char *path) {
    if (rp_url_decode(&request->arena, path, strlen(path)) == NULL) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, NULL,
                        "the path must be percent-encoded UTF-8, without a NUL");
        return NULL;
    }
    const char *wanted = strcmp(method, "HEAD") == 0 ? "GET" : method;
    const char *methods = NULL;
    for (const rp_endpoint *const *list = rp_endpoint_lists; *list != NULL; list++) {
        for (const rp_endpoint *endpoint = *list; endpoint->method != NULL; endpoint++) {
            if (!match_path(request, endpoint->path, path)) {
                continue;
            }
            if (strcmp(endpoint->method, wanted) == 0) {
                return endpoint;
            }
            methods = methods == NULL
                          ? endpoint->method
                          : rp_arena_format(&request->arena, "%s, %s", methods, endpoint->method);
        }
    }
    refuse(request, path, methods);
    return NULL;
}
