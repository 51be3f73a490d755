#include "wrecking/aftermath.h"

#include "physics/back_end.h"
#include "sim/breaking/breaking.h"

#include <stdlib.h>

// A piece collides as hulls around groups of its parts, which may hold it this far off.
static const float touching_metres = 0.2F;

static const float sunken_metres = 0.05F;
static const float sky_metres = 100;
static const rp_matrix unmoved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

typedef struct {
    const rp_ruin *ruin;
    const rp_piece **pieces; // those that are known to be held come first
    uint32_t held_count;
    rp_cloud part;
    bool is_held;
} census;

static const rp_piece **list_pieces(const rp_ruin *ruin) {
    const rp_piece **pieces = rp_allocate(ruin->piece_count + 1, sizeof(void *));
    uint32_t count = 0;
    for (uint32_t index = 0; index < ruin->touched.count; index++) {
        const rp_wreck *wreck = ruin->touched.items[index];
        for (uint32_t number = 0; number < wreck->pieces.count; number++) {
            pieces[count++] = wreck->pieces.items[number];
        }
    }
    return pieces;
}

static bool is_touching(const rp_cloud *first, const rp_cloud *second) {
    rp_nearest nearest;
    return !rp_back_end_nearest(first, second, &nearest) || nearest.gap < touching_metres;
}

static void meet_holder(void *context, const rp_solid_part *solid, rp_probe *probe) {
    (void)probe;
    census *self = context;
    bool holds = solid->piece == NULL;
    for (uint32_t index = 0; index < self->held_count; index++) {
        holds |= self->pieces[index] == solid->piece;
    }
    const rp_convex *convex = &solid->structure->parts[solid->part].convex;
    rp_cloud other = {convex->corners, convex->corner_count, solid->placement};
    self->is_held = self->is_held || (holds && is_touching(&self->part, &other));
}

static bool is_part_held(census *self, const rp_piece *piece, const rp_part *part) {
    rp_box box = rp_box_grow(rp_box_out_of(part->box, &piece->placement), touching_metres);
    self->part = (rp_cloud){part->convex.corners, part->convex.corner_count, &piece->placement};
    rp_nearby nearby;
    rp_level_gather(&(rp_level){.bvh = self->ruin->level.bvh}, box, &nearby);
    for (uint32_t index = 0; index < nearby.count; index++) {
        if (is_touching(&self->part,
                        &(rp_cloud){rp_nearby_facet(&nearby, index)->corners, 3, &unmoved})) {
            return true;
        }
    }
    self->is_held = false;
    rp_solids_visit(&self->ruin->level.obstacles, rp_probe_of_box(box), meet_holder, self);
    return self->is_held;
}

static bool is_piece_held(census *self, const rp_piece *piece) {
    const rp_part *parts = rp_ruin_structure(self->ruin, piece->site)->parts;
    for (uint32_t index = 0; index < piece->part_count; index++) {
        if (is_part_held(self, piece, &parts[piece->parts[index]])) {
            return true;
        }
    }
    return false;
}

const rp_piece *find_floating_piece(const rp_ruin *ruin) {
    census self = {.ruin = ruin, .pieces = list_pieces(ruin)};
    for (uint32_t index = 0; index < ruin->piece_count;) {
        const rp_piece *piece = self.pieces[index++];
        if (is_piece_held(&self, piece)) {
            self.pieces[index - 1] = self.pieces[self.held_count];
            self.pieces[self.held_count++] = piece;
            index = self.held_count;
        }
    }
    const rp_piece *floating = self.pieces[self.held_count];
    free((void *)self.pieces);
    return floating;
}

// From within a shape, a line to the sky leaves more shapes than it enters.
static bool is_in_level(const rp_ruin *ruin, rp_vec3 place) {
    rp_vec3 from = {place.x, place.y + sunken_metres, place.z};
    rp_vec3 rise = {0.013F, sky_metres, 0.007F};
    rp_nearby nearby;
    rp_level_gather(&(rp_level){.bvh = ruin->level.bvh}, (rp_box){from, rp_vec3_add(from, rise)},
                    &nearby);
    int depth = 0;
    for (uint32_t index = 0; index < nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&nearby, index);
        rp_hit hit = {.fraction = 1};
        rp_facet_sweep_face(facet, &(rp_pill){.base = from}, rise, 0, &hit);
        depth += hit.fraction == 1 ? 0 : facet->normal.y > 0 ? 1 : -1;
    }
    return depth > 0;
}

static void note_enclosure(void *context, const rp_solid_part *solid, rp_probe *probe) {
    *(bool *)context |=
        solid->piece == NULL &&
        rp_part_distance(&solid->structure->parts[solid->part], probe->centre) < -sunken_metres;
}

static bool is_sunken(const rp_ruin *ruin, const rp_piece *piece) {
    const rp_part *parts = rp_ruin_structure(ruin, piece->site)->parts;
    float volume = 0;
    for (uint32_t index = 0; index < piece->part_count; index++) {
        const rp_mass *mass = &parts[piece->parts[index]].mass;
        rp_vec3 centre = rp_matrix_point(&piece->placement, mass->centre);
        bool is_inside = centre.y < 0 || is_in_level(ruin, centre);
        rp_solids_visit(&ruin->level.obstacles, rp_probe_of_box((rp_box){centre, centre}),
                        note_enclosure, &is_inside);
        volume += is_inside ? mass->volume : 0;
    }
    return volume > piece->mass.volume / 2;
}

const rp_piece *find_sunken_piece(const rp_ruin *ruin) {
    const rp_piece **pieces = list_pieces(ruin);
    const rp_piece **next = pieces;
    while (*next != NULL && !is_sunken(ruin, *next)) {
        next++;
    }
    const rp_piece *sunken = *next;
    free((void *)pieces);
    return sunken;
}
