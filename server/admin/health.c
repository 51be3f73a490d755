// What an orchestrator asks, and the API's own description.
#include "admin/endpoints.h"
#include "content/files.h"

#include <string.h>

extern const rp_file rp_openapi_files[];

static void answer_check(rp_request *request, const char *trouble) {
    const char *text = trouble != NULL ? trouble : "ok\n";
    rp_request_answer_bytes(request, trouble != NULL ? 503 : 200, "text/plain; charset=utf-8", text,
                            strlen(text));
}

static const char *ailment_of(const rp_host *host) {
    return rp_host_is_healthy(host) ? NULL : RP_STUCK_TEXT "\n";
}

static void answer_health(rp_request *request) {
    answer_check(request, ailment_of(request->host));
}

static void answer_readiness(rp_request *request) {
    bool is_serving = rp_host_phase_of(request->host) == RP_HOST_SERVING;
    answer_check(request, is_serving ? ailment_of(request->host) : "draining\n");
}

static void answer_description(rp_request *request) {
    rp_request_answer_bytes(request, 200, "application/json", rp_openapi_files[0].bytes,
                            rp_openapi_files[0].size);
}

const rp_endpoint rp_health_endpoints[] = {
    {"GET", "/healthz", answer_health, .is_public = true},
    {"GET", "/readyz", answer_readiness, .is_public = true},
    {"GET", "/openapi.json", answer_description, .is_public = true},
    {0},
};
