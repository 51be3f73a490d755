// Those who are in a session now.
#include "admin/endpoints.h"
#include "admin/json.h"
#include "admin/rooms.h"
#include "admin/stored.h"
#include "sim/summary.h"

#include <stdlib.h>

enum { MAX_KICK_REASON_BYTES = 200 };

typedef struct {
    const char *session;
    rp_player_summary summary;
    rp_address address;    // zero while it is away
    const char *transport; // NULL then
} player_view;

typedef struct {
    rp_request *request;
    const char *account; // if not NULL, only players with this one are wanted
    RP_LIST(player_view) views;
} survey;

static player_view view_player(rp_request *request, const rp_room *room,
                               rp_player_summary summary) {
    player_view view = {.session = rp_request_keep(request, room->terms.name), .summary = summary};
    view.summary.account = rp_request_keep(request, summary.account);
    view.summary.name = rp_request_keep(request, summary.name);
    view.summary.team_name = rp_request_keep(request, summary.team_name);
    if (summary.seat != RP_NO_SEAT) {
        view.address = rp_room_peer(room, summary.seat);
        view.transport = rp_room_has_websocket(room, summary.seat) ? "websocket" : "udp";
    }
    return view;
}

static void view_room(void *context, rp_room *room) {
    survey *self = context;
    rp_player_summary summary;
    for (uint32_t index = 0; rp_room_player(room, index, &summary); index++) {
        if (self->account == NULL || strcmp(self->account, summary.account) == 0) {
            *RP_LIST_PUSH(self->views) = view_player(self->request, room, summary);
        }
    }
}

static void add_address(cJSON *json, rp_address address) {
    char text[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(address, text, sizeof text);
    text[strcspn(text, ":")] = '\0';
    rp_json_add_text(json, "address", address.host != 0 ? text : NULL);
}

static cJSON *describe_player(const player_view *view) {
    const rp_player_summary *summary = &view->summary;
    cJSON *json = cJSON_CreateObject();
    rp_json_add_text(json, "session", view->session);
    rp_json_add_count(json, "id", summary->id);
    rp_json_add_text_or_null(json, "account", summary->account);
    rp_json_add_text(json, "name", summary->name);
    add_address(json, view->address);
    rp_json_add_text(json, "transport", view->transport);
    rp_json_add_text(json, "role", rp_role_names[summary->role]);
    rp_json_add_count(json, "team", summary->team);
    rp_json_add_text_or_null(json, "team_name", summary->team_name);
    rp_json_add_count(json, "score", summary->score);
    rp_json_add_count(json, "deaths", summary->deaths);
    rp_json_add_count(json, "actor", summary->body);
    cJSON_AddBoolToObject(json, "is_ready", summary->is_ready);
    cJSON_AddBoolToObject(json, "is_away", summary->is_away);
    rp_json_add_rounded(json, "seconds_present", summary->seconds_present);
    rp_json_add_rounded(json, "round_trip_seconds", summary->round_trip_seconds);
    rp_json_add_rounded(json, "loss", summary->loss);
    return json;
}

static void answer_with_players(survey *self) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t index = 0; index < self->views.count; index++) {
        cJSON_AddItemToArray(list, describe_player(&self->views.items[index]));
    }
    free(self->views.items);
    rp_request_answer(self->request, 200, rp_json_wrap("players", list));
}

static void list_all_players(rp_request *request) {
    survey self = {request,
                   .account = rp_request_text(request, "account", RP_MAX_ACCOUNT_BYTES, NULL)};
    if (!rp_request_is_answered(request)) {
        rp_request_visit_all(request, view_room, &self);
        answer_with_players(&self);
    }
}

static void list_players(rp_request *request) {
    survey self = {.request = request};
    if (rp_request_visit(request, view_room, &self)) {
        answer_with_players(&self);
    }
}

typedef struct {
    rp_request *request;
    uint32_t id;
    player_view view; // without a session if nobody has that id
} kicking;

static void kick_from_room(void *context, rp_room *room) {
    kicking *self = context;
    rp_player_summary summary;
    for (uint32_t index = 0; rp_room_player(room, index, &summary); index++) {
        if (summary.id == self->id) {
            self->view = view_player(self->request, room, summary);
            rp_room_order(room, &(rp_order){RP_ORDER_KICK, self->id, .reason = RP_CLOSE_KICKED});
            return;
        }
    }
}

// The player's name is left out: only an account's entries can be erased with it.
static void audit_kick(const kicking *self, const char *reason) {
    const char *account = self->view.summary.account;
    const char *detail = rp_arena_format(&self->request->arena, "player %u of session %s%s%s",
                                         self->id, self->view.session, *reason ? ": " : "", reason);
    rp_request_audit(self->request, "kick", *account != '\0' ? account : self->view.session,
                     detail);
}

static void kick(rp_request *request) {
    kicking self = {.request = request};
    const char *reason = rp_request_text(request, "reason", MAX_KICK_REASON_BYTES, "");
    if (!rp_request_path_whole(request, 1, "player", &self.id) ||
        !rp_request_visit(request, kick_from_room, &self)) {
        return;
    }
    if (self.view.session == NULL) {
        rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL, "the session has no player %u", self.id);
        return;
    }
    audit_kick(&self, reason);
    rp_request_answer(request, 200, describe_player(&self.view));
}

const rp_endpoint rp_player_endpoints[] = {
    {"GET", "/v1/players", list_all_players, .fields = RP_WORDS("account")},
    {"GET", "/v1/sessions/{session}/players", .answer = list_players},
    {"POST", "/v1/sessions/{session}/players/{player}/kick", kick, .fields = RP_WORDS("reason")},
    {0},
};
