// Lists, opens, commands and ends sessions. A worker only copies what is asked of it; the JSON is
// made on the request's thread.
#include "admin/endpoints.h"
#include "admin/json.h"
#include "admin/rooms.h"
#include "admin/stored.h"
#include "sim/summary.h"

#include <stdlib.h>
#include <uv.h>

enum { MAX_ASSET_NAME_BYTES = 256 };

typedef struct {
    rp_session_terms terms;
    uint32_t worker;
    rp_room_totals totals;
    rp_session_summary summary;
} session_view;

typedef struct {
    rp_request *request;
    RP_LIST(session_view) views;
    rp_order order;
    bool was_obeyed;
} survey;

static void view_room(void *context, rp_room *room) {
    survey *self = context;
    session_view view = {room->terms, room->worker_number, room->totals,
                         .summary = {.phase = RP_PHASE_WAITING,
                                     .level = room->terms.level,
                                     .mode = room->terms.mode,
                                     .difficulty = room->terms.difficulty,
                                     .joining_count = room->connection_count}};
    if (room->session != NULL) {
        view.summary = rp_session_summarize(room->session);
    }
    view.terms.name = rp_request_keep(self->request, view.terms.name);
    view.terms.pawn = rp_request_keep(self->request, view.terms.pawn);
    view.summary.level = rp_request_keep(self->request, view.summary.level);
    view.summary.mode = rp_request_keep(self->request, view.summary.mode);
    view.summary.difficulty = rp_request_keep(self->request, view.summary.difficulty);
    *RP_LIST_PUSH(self->views) = view;
}

// A session does not know what the transport adds.
static cJSON *describe_fields(const rp_field_totals *sent) {
    cJSON *json = cJSON_CreateObject();
    for (rp_field_kind kind = RP_FIELD_LETTERS; kind < RP_FIELD_KIND_COUNT; kind++) {
        cJSON_AddNumberToObject(json, rp_field_kind_name(kind), (double)sent->bits[kind] / 8);
    }
    return json;
}

static cJSON *describe_totals(const rp_room_totals *totals) {
    cJSON *json = cJSON_CreateObject();
    rp_json_add_count(json, "ticks", totals->ticks);
    cJSON_AddNumberToObject(json, "tick_seconds", rp_seconds_of(totals->tick_nanoseconds));
    rp_json_add_count(json, "bytes_sent", totals->bytes_sent);
    cJSON_AddItemToObject(json, "bytes_sent_by_kind", describe_fields(&totals->sent));
    rp_json_add_count(json, "bytes_received", totals->bytes_received);
    rp_json_add_count(json, "finished_matches", totals->finished_matches);
    return json;
}

static cJSON *describe_session(rp_request *request, const session_view *view) {
    const rp_session_summary *summary = &view->summary;
    rp_public_address address = rp_host_address(request->host, view->worker);
    rp_websocket_url url = rp_host_websocket_url(request->host, view->worker);
    cJSON *json = cJSON_CreateObject();
    rp_json_add_text(json, "name", view->terms.name);
    rp_json_add_text(json, "address",
                     rp_arena_format(&request->arena, "%s:%u", address.host, address.port));
    rp_json_add_text_or_null(json, "websocket_url", url.text);
    rp_json_add_count(json, "worker", view->worker + 1);
    rp_json_add_text_or_null(json, "mode", summary->mode);
    rp_json_add_text_or_null(json, "difficulty", summary->difficulty);
    rp_json_add_text_or_null(json, "level", summary->level);
    rp_json_add_text(json, "pawn", view->terms.pawn);
    rp_json_add_count(json, "max_players", view->terms.max_players);
    rp_json_add_count(json, "max_spectators", view->terms.max_spectators);
    rp_json_add_count(json, "match_limit", view->terms.match_limit);
    rp_json_add_text(json, "phase", rp_phase_name(summary->phase));
    rp_json_add_rounded(json, "seconds_left", summary->seconds_left);
    rp_json_add_count(json, "tick", summary->tick);
    rp_json_add_count(json, "players", summary->player_count);
    rp_json_add_count(json, "away", summary->away_count);
    rp_json_add_count(json, "spectators", summary->spectator_count);
    rp_json_add_count(json, "joining", summary->joining_count);
    cJSON_AddItemToObject(json, "totals", describe_totals(&view->totals));
    return json;
}

// Shorter names come first, which puts numbers in their order.
static int compare_views(const void *first_view, const void *second_view) {
    const char *first = ((const session_view *)first_view)->terms.name;
    const char *second = ((const session_view *)second_view)->terms.name;
    int by_length = (int)strlen(first) - (int)strlen(second);
    return by_length != 0 ? by_length : strcmp(first, second);
}

static void list_sessions(rp_request *request) {
    survey self = {.request = request};
    rp_request_visit_all(request, view_room, &self);
    if (self.views.count > 0) {
        qsort(self.views.items, self.views.count, sizeof *self.views.items, compare_views);
    }
    cJSON *list = cJSON_CreateArray();
    for (uint32_t index = 0; index < self.views.count; index++) {
        cJSON_AddItemToArray(list, describe_session(request, &self.views.items[index]));
    }
    free(self.views.items);
    rp_request_answer(request, 200, rp_json_wrap("sessions", list));
}

// `visit` must view the room. False if there is none.
static bool answer_with_visit(survey *self, void (*visit)(void *context, rp_room *room),
                              uint32_t status) {
    bool is_there = rp_request_visit(self->request, visit, self);
    if (is_there) {
        rp_request_answer(self->request, status,
                          describe_session(self->request, self->views.items));
    }
    free(self->views.items);
    return is_there;
}

static void get_session(rp_request *request) {
    answer_with_visit(&(survey){.request = request}, view_room, 200);
}

static rp_session_terms read_terms(rp_request *request) {
    rp_session_terms terms = {0};
    terms.name = rp_request_text(request, "name", RP_MAX_SESSION_NAME_BYTES, NULL);
    terms.mode = rp_request_text(request, "mode", MAX_ASSET_NAME_BYTES, NULL);
    terms.difficulty = rp_request_text(request, "difficulty", MAX_ASSET_NAME_BYTES, NULL);
    terms.level = rp_request_text(request, "level", MAX_ASSET_NAME_BYTES, NULL);
    terms.pawn = rp_request_text(request, "pawn", MAX_ASSET_NAME_BYTES, NULL);
    terms.max_players = rp_request_whole(request, "max_players", 1, RP_MAX_PLAYERS, 0);
    terms.max_spectators = rp_request_whole(request, "max_spectators", 1, RP_MAX_SPECTATORS, 0);
    terms.match_limit = rp_request_whole(request, "match_limit", 1, UINT32_MAX, 0);
    return terms;
}

// What is wrong with the terms begins with the name of the one at fault.
static void refuse_opening(rp_request *request, const rp_opening *opening) {
    if (opening->outcome == RP_OPENING_BAD_TERMS) {
        const char *field =
            rp_arena_copy(&request->arena, opening->error, strcspn(opening->error, ":"));
        rp_request_fail(request, RP_FAULT_BAD_FIELD, field, "%s", opening->error);
    } else if (opening->outcome == RP_OPENING_WORKER_STUCK) {
        rp_request_fail_for_worker(request);
    } else {
        const char *field = opening->outcome == RP_OPENING_NAME_TAKEN ? "name" : NULL;
        rp_request_fail(request, RP_FAULT_CONFLICT, field, "%s", opening->error);
    }
}

static void create_session(rp_request *request) {
    rp_session_terms terms = read_terms(request);
    if (rp_request_is_answered(request)) {
        return;
    }
    rp_opening opening = rp_host_open_session(request->host, &terms);
    if (opening.outcome != RP_OPENING_DONE) {
        refuse_opening(request, &opening);
        return;
    }
    rp_request_audit(request, "create_session", opening.name, NULL);
    request->path_values[0] = rp_request_keep(request, opening.name);
    answer_with_visit(&(survey){.request = request}, view_room, 201);
}

static void view_and_close(void *context, rp_room *room) {
    view_room(context, room);
    rp_room_close(room, RP_CLOSE_SESSION_ENDED);
}

static void note_incubation(void *is_incubating, rp_room *room) {
    *(bool *)is_incubating = room->incubator != NULL;
}

// Here, so that the worker need not.
static bool await_incubation(rp_request *request) {
    const unsigned pause_ms = 5;
    bool is_incubating;
    while (rp_request_visit(request, note_incubation, &is_incubating)) {
        if (!is_incubating) {
            return true;
        }
        uv_sleep(pause_ms);
    }
    return false;
}

static void end_session(rp_request *request) {
    if (await_incubation(request) &&
        answer_with_visit(&(survey){.request = request}, view_and_close, 200)) {
        rp_request_audit(request, "end_session", request->path_values[0], NULL);
    }
}

static void order_and_view(void *context, rp_room *room) {
    survey *self = context;
    self->was_obeyed = rp_room_order(room, &self->order);
    view_room(context, room);
}

// `need` is what the order lacks if it is refused. An order's bytes are a text here.
static void give_order(rp_request *request, rp_order order, const char *action, const char *need) {
    survey self = {.request = request, .order = order};
    if (!rp_request_visit(request, order_and_view, &self)) {
        return;
    }
    if (self.was_obeyed) {
        rp_request_audit(request, action, request->path_values[0], (const char *)order.bytes);
        rp_request_answer(request, 200, describe_session(request, self.views.items));
    } else {
        rp_request_fail(request, RP_FAULT_CONFLICT, NULL,
                        "this needs %s, and the session's phase is \"%s\"", need,
                        rp_phase_name(self.views.items[0].summary.phase));
    }
    free(self.views.items);
}

static void start_match(rp_request *request) {
    give_order(request, (rp_order){.kind = RP_ORDER_START_MATCH}, "start_match",
               "players who are not yet in a match");
}

static void end_match(rp_request *request) {
    give_order(request, (rp_order){.kind = RP_ORDER_END_MATCH}, "end_match", "a match in progress");
}

static void announce(rp_request *request) {
    rp_request_require(request, "text");
    const char *text = rp_request_text(request, "text", RP_MAX_MESSAGE_BYTES, "");
    rp_order order = {RP_ORDER_ANNOUNCE, .bytes = (const uint8_t *)text, .size = strlen(text)};
    if (!rp_request_is_answered(request)) {
        give_order(request, order, "announce", "somebody to hear it");
    }
}

const rp_endpoint rp_session_endpoints[] = {
    {"GET", "/v1/sessions", .answer = list_sessions},
    {"POST", "/v1/sessions", create_session,
     .fields = RP_WORDS("name", "mode", "difficulty", "level", "pawn", "max_players",
                        "max_spectators", "match_limit")},
    {"GET", "/v1/sessions/{session}", .answer = get_session},
    {"DELETE", "/v1/sessions/{session}", .answer = end_session},
    {"POST", "/v1/sessions/{session}/start-match", .answer = start_match},
    {"POST", "/v1/sessions/{session}/end-match", .answer = end_match},
    {"POST", "/v1/sessions/{session}/announce", announce, .fields = RP_WORDS("text")},
    {0},
};
