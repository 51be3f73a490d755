// The server as a whole: its state, draining it and reloading its game.
#include "admin/json.h"
#include "admin/parts.h"
#include "admin/rooms.h"
#include "admin/stored.h"
#include "game/mode.h"
#include "host/reload.h"
#include "host/schedule.h"

#include <inttypes.h>

static void add_edition(rp_request *request, cJSON *json, uint64_t hash) {
    rp_json_add_text(json, "edition", rp_arena_format(&request->arena, "%016" PRIx64, hash));
}

static cJSON *list_names(const rp_names *names) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t number = 0; number < names->list.count; number++) {
        cJSON_AddItemToArray(list, rp_json_text(names->list.items[number].text));
    }
    return list;
}

static cJSON *describe_game(rp_request *request) {
    cJSON *json = cJSON_CreateObject();
    rp_edition *edition = rp_host_edition(request->host);
    rp_json_add_text(json, "name", edition->game->name);
    add_edition(request, json, edition->bundle.hash);
    const rp_modes *modes = edition->game->modes;
    cJSON_AddItemToObject(json, "modes",
                          list_names(modes != NULL ? &modes->names : &(rp_names){0}));
    cJSON_AddItemToObject(json, "levels", list_names(&edition->game->level_names));
    rp_edition_let_go(edition);
    return json;
}

static cJSON *describe_server(rp_request *request) {
    static const char *const phases[] = {[RP_HOST_SERVING] = "serving",
                                         [RP_HOST_DRAINING] = "draining",
                                         [RP_HOST_STOPPING] = "stopping"};
    const rp_host *host = request->host;
    const rp_host_options *options = rp_host_options_of(host);
    cJSON *json = cJSON_CreateObject();
    rp_json_add_text(json, "version", RP_VERSION);
    rp_json_add_text(json, "phase", phases[rp_host_phase_of(host)]);
    cJSON_AddBoolToObject(json, "is_healthy", rp_host_is_healthy(host));
    rp_json_add_rounded(json, "uptime_seconds",
                        rp_seconds_of(uv_hrtime() - request->admin->started_at));
    rp_json_add_count(json, "workers", options->worker_count);
    rp_json_add_count(json, "sessions", RP_HOST_TOTAL(host, sessions));
    rp_json_add_count(json, "max_sessions", options->max_sessions);
    rp_json_add_count(json, "drain_seconds", options->drain_seconds);
    cJSON_AddItemToObject(json, "game", describe_game(request));
    return json;
}

static void get_server(rp_request *request) {
    rp_request_answer(request, 200, describe_server(request));
}

static void drain(rp_request *request) {
    rp_request_audit(request, "drain", NULL, NULL);
    rp_host_advance(request->host, RP_HOST_DRAINING);
    rp_request_answer(request, 202, describe_server(request));
}

static cJSON *list_findings(const rp_report *report) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t index = 0; index < report->findings.count; index++) {
        const rp_finding *finding = &report->findings.items[index];
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "file", finding->place.file);
        rp_json_add_count(json, "line", finding->place.line);
        rp_json_add_count(json, "column", finding->place.column);
        rp_json_add_text(json, "message", finding->message);
        cJSON_AddBoolToObject(json, "is_warning", finding->is_warning);
    }
    return list;
}

static cJSON *describe_reload(rp_request *request, const rp_reload *reload) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "has_changed", reload->outcome == RP_RELOAD_LOADED);
    add_edition(request, json, reload->hash);
    rp_json_add_count(json, "switching_sessions", reload->switching_count);
    cJSON *holdouts = cJSON_AddArrayToObject(json, "holdouts");
    for (uint32_t index = 0; index < reload->holdouts.count; index++) {
        cJSON *holdout = rp_json_append_object(holdouts);
        rp_json_add_text(holdout, "session", reload->holdouts.items[index].session);
        rp_json_add_text(holdout, "cause", reload->holdouts.items[index].cause);
    }
    cJSON_AddItemToObject(json, "warnings", list_findings(&reload->report));
    return json;
}

static void reload_game(rp_request *request) {
    if (!rp_host_is_answering(request->host)) {
        rp_request_fail_for_worker(request);
        return;
    }
    rp_reload reload = rp_host_reload(request->host);
    if (reload.outcome == RP_RELOAD_NO_FOLDER) {
        rp_request_fail(request, RP_FAULT_CONFLICT, NULL,
                        "this server plays the built-in sample, which has no folder to reload");
    } else if (reload.outcome == RP_RELOAD_BROKEN) {
        rp_request_fail_with_details(request, RP_FAULT_BAD_GAME,
                                     "the game's files have errors, so the old game goes on",
                                     list_findings(&reload.report));
    } else {
        rp_request_audit(request, "reload", NULL,
                         rp_arena_format(&request->arena, "edition %016" PRIx64, reload.hash));
        rp_request_answer(request, 200, describe_reload(request, &reload));
    }
    rp_reload_release(&reload);
}

const rp_endpoint rp_operation_endpoints[] = {
    {"GET", "/v1/server", .answer = get_server},
    {"POST", "/v1/drain", .answer = drain},
    {"POST", "/v1/reload", .answer = reload_game},
    {0},
};
