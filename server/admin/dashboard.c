// The files of the page, from dashboard/. They hold nothing secret, so they need no token.
#include "admin/endpoints.h"
#include "content/files.h"

#include <string.h>

extern const rp_file rp_dashboard_files[];

static const char *content_type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *ending = strrchr(path, '.');
    for (size_t index = 0; ending != NULL && index < RP_COUNT_OF(types); index++) {
        if (strcmp(ending, types[index][0]) == 0) {
            return types[index][1];
        }
    }
    return "application/octet-stream";
}

static void answer_with(rp_request *request, const char *path) {
    for (const rp_file *file = rp_dashboard_files; file->path != NULL; file++) {
        if (strcmp(file->path, path) == 0) {
            rp_request_answer_bytes(request, 200, content_type_of(path), file->bytes, file->size);
            return;
        }
    }
    rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL, "the dashboard has no file \"%s\"", path);
}

static void answer_page(rp_request *request) {
    answer_with(request, "index.html");
}

static void answer_file(rp_request *request) {
    answer_with(request, request->path_values[0]);
}

const rp_endpoint rp_dashboard_endpoints[] = {
    {"GET", "/", answer_page, .is_public = true},
    {"GET", "/dashboard/{file}", answer_file, .is_public = true},
    {0},
};
