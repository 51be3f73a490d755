// Decides which pieces get bodies. The heaviest come first, and what there is no room for turns to
// debris, which clients move by themselves. All is counted, so a replay decides the same.
#include "sim/rubble/chunks.h"

// In one tick.
enum {
    MOST_WORK = 48, // a unit for each hull that is made, and for each PARTS_IN_WORK parts
    MOST_CRUMBLED_PARTS = 256,
    MOST_CONSIDERED = 1024,
};

enum { PARTS_IN_WORK = 16, PARTS_FOR_HULL = 16, SHARE_OF_ROOM = 8 };

typedef struct {
    rp_world *world;
    int32_t work_left;
    int32_t crumbles_left;
} admission;

static uint32_t room_left(const rp_world *world) {
    uint32_t used = world->rubble->lists[RP_CHUNK_MOVING].hull_count;
    return RP_MAX_MOVING_HULLS - rp_min_u32(used, RP_MAX_MOVING_HULLS);
}

// Hulls get coarser as the room runs out, but a large piece always has several.
static uint32_t hulls_allowed(const rp_piece *piece, uint32_t room) {
    uint32_t fair = rp_max_u32(room / SHARE_OF_ROOM, piece->part_count / PARTS_FOR_HULL);
    return rp_min_u32(rp_max_u32(fair, 1), RP_MAX_PIECE_HULLS);
}

static void crumble(admission *self, rp_chunk *chunk) {
    if (self->crumbles_left > 0) {
        self->crumbles_left -= (int32_t)chunk->piece->part_count;
        rp_chunk_crumble(self->world, chunk);
    }
}

static bool give_body(admission *self, rp_chunk *chunk, uint32_t room) {
    rp_chunk_give_body(self->world, chunk, hulls_allowed(chunk->piece, room));
    self->work_left -= (int32_t)(chunk->hull_count + chunk->piece->part_count / PARTS_IN_WORK);
    return chunk->body != NULL;
}

static rp_chunk *worthiest_waiting(const rp_world *world) {
    rp_chunk *found = world->rubble->lists[RP_CHUNK_WAITING].first;
    rp_chunk *chunk = found;
    for (uint32_t count = 0; chunk != NULL && count < MOST_CONSIDERED; count++) {
        found = chunk->worth > found->worth ? chunk : found;
        chunk = chunk->next;
    }
    return found;
}

static rp_chunk *slightest_moving(const rp_world *world) {
    rp_chunk *found = world->rubble->lists[RP_CHUNK_MOVING].first;
    RP_EACH_CHUNK (chunk, world, RP_CHUNK_MOVING) {
        found = chunk->worth < found->worth ? chunk : found;
    }
    return found;
}

static void crumble_waiting(admission *self, float most_worth) {
    uint32_t count = 0;
    RP_EACH_CHUNK (chunk, self->world, RP_CHUNK_WAITING) {
        if (count++ == MOST_CONSIDERED) {
            return;
        }
        if (chunk->worth <= most_worth) {
            crumble(self, chunk);
        }
    }
}

// Only for one of twice the worth, so that a place does not keep changing hands.
static bool make_room(admission *self, const rp_chunk *chunk) {
    while (room_left(self->world) == 0 && self->crumbles_left > 0) {
        rp_chunk *slightest = slightest_moving(self->world);
        if (slightest->worth >= chunk->worth / 2) {
            // An explosive waits instead, since crumbling would set it off.
            crumble_waiting(self, rp_min(chunk->worth, FLT_MAX / 2));
            return false;
        }
        crumble(self, slightest);
    }
    return room_left(self->world) > 0;
}

static void admit_waiting(admission *self) {
    crumble_waiting(self, 0);
    while (self->work_left > 0) {
        rp_chunk *chunk = worthiest_waiting(self->world);
        if (chunk == NULL || chunk->worth == 0 || !make_room(self, chunk) ||
            !give_body(self, chunk, room_left(self->world))) {
            return;
        }
    }
}

// A trial may end in motion, so none begins while there is no room for that.
static void admit_stirred(admission *self) {
    const rp_chunk_list *lists = self->world->rubble->lists;
    RP_EACH_CHUNK (chunk, self->world, RP_CHUNK_STIRRED) {
        if (self->work_left <= 0 || lists[RP_CHUNK_ON_TRIAL].hull_count >= RP_MAX_TRIAL_HULLS ||
            room_left(self->world) == 0 || !give_body(self, chunk, RP_MAX_MOVING_HULLS)) {
            return;
        }
    }
}

static void crumble_lost(admission *self) {
    RP_EACH_CHUNK (chunk, self->world, RP_CHUNK_MOVING) {
        if (chunk->piece->box.highest.y < self->world->ruin->level.kill_height) {
            crumble(self, chunk);
        }
    }
}

void rp_rubble_admit(rp_world *world) {
    admission self = {world, MOST_WORK, MOST_CRUMBLED_PARTS};
    crumble_lost(&self);
    admit_waiting(&self);
    admit_stirred(&self);
}
