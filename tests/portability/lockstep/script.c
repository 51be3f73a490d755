#include "script.h"

#include <string.h>

enum { WALK_FRAMES = 96, BUTTON_FRAMES = 24, STOPPING_FRAMES = 32 };

#define DIGEST(digest, value) digest_add(&(digest), &(value), sizeof(value))

// FNV-1a.
void digest_add(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        *digest = (*digest ^ ((const uint8_t *)bytes)[index]) * 0x100000001b3U;
    }
}

static uint32_t below(script *self, size_t limit) {
    self->random = self->random * 1664525U + 1013904223U;
    return (uint32_t)((self->random >> 12) % limit);
}

// From -1 to 1 in eighths, so that the script itself never rounds.
static float tilt(script *self) {
    return ((float)below(self, 17) - 8) / 8;
}

static size_t at_most(size_t count) {
    return count < MAX_ITEMS ? count : MAX_ITEMS;
}

static void choose_walk(script *self) {
    bool rests = below(self, 3) == 0;
    self->input.forward = rests ? 0 : tilt(self) / 2 + 0.5F;
    self->input.right = rests ? 0 : tilt(self);
    self->input.pitch = tilt(self) / 2;
    self->turn = tilt(self) / 32;
}

// A button is sometimes held for longer, and sometimes none is.
static void choose_button(script *self, rp_client *client) {
    if (below(self, 4) == 0) {
        return;
    }
    if (self->held != 0) {
        rp_client_release(client, self->held);
    }
    rp_ability_info abilities[MAX_ITEMS];
    size_t count = at_most(rp_client_abilities(client, abilities, MAX_ITEMS));
    size_t choice = below(self, count + 3);
    self->held =
        choice < count ? abilities[choice].button : rp_client_find(client, RP_KIND_BUTTON, "jump");
    // That one starts finishers, which run only on the server and so are always corrected.
    if (self->held == rp_client_find(client, RP_KIND_BUTTON, "use")) {
        self->held = 0;
    }
    if (self->held != 0) {
        rp_client_press(client, self->held);
    }
}

void script_act(script *self, rp_client *client) {
    if (!self->has_had_pawn || rp_client_body(client) == 0) {
        return;
    }
    if (self->frame % WALK_FRAMES == 0) {
        choose_walk(self);
    }
    if (self->frame % BUTTON_FRAMES == 0) {
        choose_button(self, client);
    }
    self->frame++;
    self->input.yaw += self->turn;
    bool is_idle = self->input.forward == 0 && self->input.right == 0;
    self->idle_frames = is_idle ? self->idle_frames + 1 : 0;
    rp_client_set_input(client, &self->input);
}

static void note_confirmation(script *self, rp_id ability) {
    self->confirmations++;
    for (uint32_t index = 0; index < self->ability_count; index++) {
        if (self->abilities[index] == ability) {
            return;
        }
    }
    if (self->ability_count < MAX_ITEMS) {
        self->abilities[self->ability_count++] = ability;
    }
}

static void watch_event(script *self, rp_client *client, const rp_event *event) {
    DIGEST(self->sums.shown, event->kind);
    if (event->kind == RP_EVENT_ATTRIBUTE) {
        DIGEST(self->sums.shown, event->attribute.after);
    } else if (event->kind == RP_EVENT_CUE) {
        DIGEST(self->sums.shown, event->cue.place);
    } else if (event->kind == RP_EVENT_ACTIVATION &&
               event->activation.phase == RP_ACTIVATION_CONFIRMED) {
        note_confirmation(self, event->activation.ability);
    } else if (event->kind == RP_EVENT_CONNECTED) {
        rp_id choose = rp_client_find(client, RP_KIND_MESSAGE, "choose_hero");
        rp_client_send(client, choose, self->pawn, strlen(self->pawn));
    }
}

static void watch_own_body(script *self, const rp_client *client, const rp_actor_info *body) {
    rp_vector velocity = body->velocity;
    bool moves = velocity.x > 1 || velocity.x < -1 || velocity.z > 1 || velocity.z < -1;
    self->has_had_pawn |= strcmp(rp_client_name(client, body->pawn), self->pawn) == 0;
    self->moving_frames += moves;
    self->airborne_frames += !body->is_grounded;
    self->carried_frames += moves && body->is_grounded && self->idle_frames > STOPPING_FRAMES;
}

static void watch_pose(script *self, const rp_client *client, rp_actor_id actor) {
    rp_bone_transform transforms[MAX_ITEMS];
    rp_matrix4 matrices[MAX_ITEMS];
    size_t count = at_most(rp_client_local_pose(client, actor, transforms, MAX_ITEMS));
    digest_add(&self->sums.poses, transforms, count * sizeof *transforms);
    count = at_most(rp_client_model_pose(client, actor, matrices, MAX_ITEMS));
    digest_add(&self->sums.poses, matrices, count * sizeof *matrices);
    self->posed_bones += (uint32_t)count;
}

void script_watch(script *self, rp_client *client) {
    for (rp_event event; rp_client_poll(client, &event);) {
        watch_event(self, client, &event);
    }
    if (rp_client_connection(client) != RP_PLAYING) {
        return;
    }
    rp_actor_info actors[MAX_ITEMS];
    size_t count = at_most(rp_client_actors(client, actors, MAX_ITEMS));
    rp_posing_options options = {.size = sizeof options};
    options.camera = count > 0 ? actors[0].position : options.camera;
    rp_client_pose(client, &options, NULL);
    for (size_t index = 0; index < count; index++) {
        const rp_actor_info *actor = &actors[index];
        digest_add(&self->sums.shown, actor, offsetof(rp_actor_info, is_own));
        DIGEST(self->sums.shown, actor->rotation);
        watch_pose(self, client, actor->id);
        if (actor->is_own) {
            watch_own_body(self, client, actor);
        }
    }
}
