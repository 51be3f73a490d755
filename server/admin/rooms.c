#include "admin/rooms.h"

bool rp_request_fail_for_worker(rp_request *request) {
    return rp_request_fail(request, RP_FAULT_UNAVAILABLE, NULL, RP_STUCK_TEXT);
}

bool rp_request_visit(rp_request *request, void (*visit)(void *context, rp_room *room),
                      void *context) {
    const char *name = request->path_values[0];
    rp_visits visits = rp_host_try_visit(request->host, name, visit, context);
    if (visits.has_missed_worker) {
        return rp_request_fail_for_worker(request);
    }
    return visits.count > 0 ||
           rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL, "there is no session \"%s\"", name);
}

void rp_request_visit_all(rp_request *request, void (*visit)(void *context, rp_room *room),
                          void *context) {
    if (rp_host_try_visit(request->host, NULL, visit, context).has_missed_worker) {
        rp_request_fail_for_worker(request);
    }
}

const char *rp_request_keep(rp_request *request, const char *text) {
    return text != NULL ? rp_arena_copy(&request->arena, text, strlen(text)) : NULL;
}
