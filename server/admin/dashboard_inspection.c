// Looking inside a session. Its worker only copies; the wording is done on the caller's thread.
#include "admin/dashboard_json.h"
#include "admin/endpoints.h"
#include "admin/rooms.h"

#include <inttypes.h>

enum { MAX_REVISION_BYTES = 64 };

typedef struct {
    rp_request *request;
    rp_edition *edition; // held, so that the copies stay good; NULL if the session is empty
    const rp_level *level;
    rp_sketch sketch;
    rp_actor_id actor;
    rp_portrait portrait;
} inspection;

// NULL if the room is empty.
static const rp_world *enter(inspection *self, const rp_room *room) {
    if (room->session == NULL) {
        return NULL;
    }
    const rp_world *world = rp_session_world(room->session);
    self->edition = rp_edition_hold(room->edition);
    self->level = world->surroundings.level;
    return world;
}

static void visit_for_level(void *context, rp_room *room) {
    enter(context, room);
}

static void visit_for_map(void *context, rp_room *room) {
    inspection *self = context;
    const rp_world *world = enter(self, room);
    if (world != NULL) {
        self->sketch = rp_world_sketch(world, &self->request->arena);
    }
}

static void visit_for_actor(void *context, rp_room *room) {
    inspection *self = context;
    const rp_world *world = enter(self, room);
    if (world != NULL) {
        self->portrait = rp_world_portray(world, self->actor, &self->request->arena);
    }
}

// False after answering why not.
static bool inspect(inspection *self, void (*visit)(void *context, rp_room *room)) {
    rp_request *request = self->request;
    if (rp_request_is_answered(request) || !rp_request_visit(request, visit, self)) {
        return false;
    }
    return self->edition != NULL ||
           rp_request_fail(request, RP_FAULT_CONFLICT, NULL,
                           "the session \"%s\" is empty, so it has no world to show",
                           request->path_values[0]);
}

static const char *level_revision(const inspection *self) {
    return rp_arena_format(&self->request->arena, "%016" PRIx64 "-%u", self->edition->bundle.hash,
                           self->level != NULL ? self->level->number : RP_NONE);
}

static void answer_level(rp_request *request) {
    inspection self = {.request = request};
    if (inspect(&self, visit_for_level)) {
        cJSON *json = rp_json_level(self.edition->game, self.level);
        rp_json_add_text(json, "revision", level_revision(&self));
        rp_request_answer(request, 200, json);
    }
    rp_edition_let_go(self.edition);
}

static cJSON *describe_map(const inspection *self, const char *known_revision) {
    const rp_sketch *sketch = &self->sketch;
    cJSON *json = cJSON_CreateObject();
    rp_json_add_count(json, "tick", sketch->tick);
    rp_json_add_text(json, "level_revision", level_revision(self));
    cJSON *actors = cJSON_AddArrayToObject(json, "actors");
    for (uint32_t index = 0; index < sketch->actor_count; index++) {
        cJSON_AddItemToArray(actors, rp_json_sketched_actor(sketch->game, &sketch->actors[index]));
    }
    const char *revision = rp_arena_format(&self->request->arena, "%016" PRIx64,
                                           rp_wrecks_revision(sketch) ^ self->edition->bundle.hash);
    bool is_known = strcmp(revision, known_revision) == 0;
    rp_json_add_text(json, "wrecks_revision", revision);
    cJSON_AddItemToObject(json, "wrecks", is_known ? cJSON_CreateNull() : rp_json_wrecks(sketch));
    rp_json_add_count(json, "omitted_wrecks", sketch->omitted_wreck_count);
    return json;
}

static void answer_map(rp_request *request) {
    const char *known_revision =
        rp_request_text(request, "wrecks_revision", MAX_REVISION_BYTES, "");
    inspection self = {.request = request};
    if (inspect(&self, visit_for_map)) {
        rp_request_answer(request, 200, describe_map(&self, known_revision));
    }
    rp_edition_let_go(self.edition);
}

static void answer_actor(rp_request *request) {
    inspection self = {.request = request};
    if (!rp_request_path_whole(request, 1, "actor", &self.actor) ||
        !inspect(&self, visit_for_actor)) {
        return;
    }
    if (self.portrait.state != NULL) {
        rp_request_answer(request, 200, rp_json_portrait(&self.portrait));
    } else {
        rp_request_fail(request, RP_FAULT_NOT_FOUND, NULL, "there is no actor %u", self.actor);
    }
    rp_edition_let_go(self.edition);
}

const rp_endpoint rp_inspection_endpoints[] = {
    {"GET", "/v1/sessions/{session}/level", .answer = answer_level},
    {"GET", "/v1/sessions/{session}/map", answer_map, .fields = RP_WORDS("wrecks_revision")},
    {"GET", "/v1/sessions/{session}/actors/{actor}", .answer = answer_actor},
    {0},
};
