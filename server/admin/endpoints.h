// What the API answers. Each endpoint is also described in openapi/openapi.json, and the tests
// hold the two together.
#ifndef RP_ADMIN_ENDPOINTS_H
#define RP_ADMIN_ENDPOINTS_H

#include "admin/request.h"

typedef struct {
    const char *method; // one for GET answers HEAD too
    const char *path;   // "/v1/sessions/{session}"
    void (*answer)(rp_request *request);
    const char *const *fields; // all that it takes, ending with NULL; or NULL for none

    // It needs no token, ignores any query, and must never wait for a worker or the store.
    bool is_public;
} rp_endpoint;

// Each list ends with an entry that has no method.
extern const rp_endpoint rp_dashboard_endpoints[];
extern const rp_endpoint rp_inspection_endpoints[];
extern const rp_endpoint rp_health_endpoints[];
extern const rp_endpoint rp_metric_endpoints[];
extern const rp_endpoint rp_operation_endpoints[];
extern const rp_endpoint rp_timing_endpoints[];
extern const rp_endpoint rp_session_endpoints[];
extern const rp_endpoint rp_player_endpoints[];
extern const rp_endpoint rp_token_endpoints[];
extern const rp_endpoint rp_ban_endpoints[];
extern const rp_endpoint rp_record_endpoints[];

// All of them, ending with NULL.
extern const rp_endpoint *const rp_endpoint_lists[];

// Fills in the request's path values. NULL after answering that there is none.
const rp_endpoint *rp_endpoint_find(rp_request *request, const char *method, const char *path);

// Undoes the percent signs of a URL. NULL unless that gives UTF-8 without a NUL.
const char *rp_url_decode(rp_arena *arena, const char *text, size_t size);

#endif
