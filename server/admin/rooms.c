#include "admin/rooms.h"

bool rp_request_visit(rp_request *request, void (*visit)(void *context, rp_room *room),
                      void *context) {
    const char *name = request->path_values[0];
    return rp_host_visit(request->host, name, visit, context) > 0 ||
           rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL, "there is no session \"%s\"", name);
}

const char *rp_request_keep(rp_request *request, const char *text) {
    return text != NULL ? rp_arena_copy(&request->arena, text, strlen(text)) : NULL;
}
