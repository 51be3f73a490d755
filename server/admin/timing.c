// Where the workers' time goes: totals by phase, and a trace.
#include "admin/json.h"
#include "admin/parts.h"
#include "host/trace.h"

static void get_timing(rp_request *request) {
    uint64_t ticks = 0;
    for (size_t bucket = 0; bucket <= RP_HISTOGRAM_BOUNDS; bucket++) {
        ticks += rp_host_total(request->host,
                               offsetof(rp_figures, tick_time.counts) + bucket * sizeof(rp_figure));
    }
    cJSON *json = cJSON_CreateObject();
    rp_json_add_count(json, "ticks", ticks);
    cJSON *phases = cJSON_AddObjectToObject(json, "seconds_by_phase");
    for (rp_work_phase phase = 0; phase < RP_WORK_PHASE_COUNT; phase++) {
        cJSON_AddNumberToObject(phases, rp_work_phase_names[phase],
                                rp_host_phase_seconds(request->host, phase));
    }
    rp_request_answer(request, 200, json);
}

static void get_trace(rp_request *request) {
    uint32_t seconds =
        rp_request_whole(request, "seconds", 1, RP_MAX_TRACE_SECONDS, RP_USUAL_TRACE_SECONDS);
    if (rp_request_is_answered(request)) {
        return;
    }
    rp_text text = {0};
    if (!rp_host_trace(request->host, seconds, &text)) {
        rp_request_fail(request, RP_FAULT_CONFLICT, NULL, "another trace is being taken");
        return;
    }
    size_t size = text.count;
    rp_request_answer_bytes(request, 200, "application/json",
                            rp_text_finish(&text, &request->arena), size);
}

const rp_endpoint rp_timing_endpoints[] = {
    {"GET", "/v1/timing", .answer = get_timing},
    {"GET", "/v1/trace", get_trace, .fields = (const char *const[]){"seconds", NULL}},
    {0},
};
