// A resting piece is immovable to every other, so some that are wedged together would pass their
// trials by holding each other up in the air. This finds such a clump. It goes by boxes, and errs
// towards held.
#include "sim/rubble/chunks.h"

enum { MOST_PIECES = 32 }; // a larger clump is taken to be held

typedef struct {
    rp_piece *pieces[MOST_PIECES];
    uint32_t count;
    rp_chunk *carrier; // a moving piece that it is near, or NULL
    bool is_held;
} clump;

static void add_piece(clump *self, rp_piece *piece) {
    for (uint32_t index = 0; index < self->count; index++) {
        if (self->pieces[index] == piece) {
            return;
        }
    }
    if (self->count == MOST_PIECES) {
        self->is_held = true;
    } else {
        self->pieces[self->count++] = piece;
    }
}

static void meet_neighbour(void *context, const rp_solid_part *solid, rp_probe *probe) {
    clump *self = context;
    if (solid->piece == NULL) {
        self->is_held = true;
    } else if (solid->piece->is_resting) {
        add_piece(self, solid->piece);
    } else {
        self->carrier = solid->piece->keeper;
    }
    probe->limit = self->is_held ? -1 : probe->limit;
}

static void gather(clump *self, const rp_ruin *ruin) {
    rp_level level = rp_ruin_level_at(ruin, RP_PRESENT);
    for (uint32_t index = 0; index < self->count && !self->is_held; index++) {
        rp_box box = rp_box_grow(self->pieces[index]->box, RP_NEIGHBOUR_METRES);
        self->is_held = rp_ruin_has_bedrock_in(ruin, box);
        if (!self->is_held) {
            rp_solids_visit(&level.obstacles, rp_probe_of_box(box), meet_neighbour, self);
        }
    }
}

bool rp_clump_drop_if_unheld(rp_world *world, rp_piece *piece) {
    clump self = {.pieces = {piece}, .count = 1};
    gather(&self, world->ruin);
    if (self.is_held) {
        return false;
    }
    if (self.carrier != NULL) {
        rp_chunk_load(self.carrier);
        return false;
    }
    for (uint32_t index = 0; index < self.count; index++) {
        rp_rubble_stir(world, self.pieces[index]);
        rp_chunk_wake(world, self.pieces[index]->keeper);
    }
    return true;
}
