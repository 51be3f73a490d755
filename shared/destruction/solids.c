#include "destruction/solids.h"

enum { MOST_LISTED_PARTS = 24 }; // that are quicker to try one by one

typedef struct {
    const rp_obstacles *view;
    rp_probe probe;
    rp_solid_visitor *visit;
    void *context;
} tour;

// Visits what is solid of one part and its descendants. `wreck` may be NULL. What had come loose
// by the tour's tick is left out if the part stands, and the rest if it is in a piece.
static void visit_family(const tour *self, const rp_wreck *wreck, rp_solid_part solid,
                         rp_probe *probe) {
    const rp_part *parts = solid.structure->parts;
    uint32_t tick = self->view->tick;
    for (uint32_t end = parts[solid.part].end; solid.part < end;) {
        const rp_part_state *state = wreck != NULL ? &wreck->parts[solid.part] : NULL;
        bool is_loose = state != NULL && state->loosed_tick <= tick;
        if (is_loose != (solid.piece != NULL) || !rp_probe_meets(probe, &parts[solid.part].box)) {
            solid.part = parts[solid.part].end;
        } else if (state != NULL && state->broken_tick <= tick) {
            solid.part++;
        } else {
            self->visit(self->context, &solid, probe);
            solid.part = parts[solid.part].end;
        }
    }
}

static void visit_site(tour *self, uint32_t site) {
    const rp_ruin *ruin = self->view->ruin;
    rp_solid_part solid = {.site = site,
                           .structure = rp_ruin_structure(ruin, site),
                           .placement = &ruin->plan->sites[site].placement};
    rp_probe probe = rp_probe_into(&self->probe, solid.placement);
    for (uint32_t cursor = 0;
         rp_box_tree_next(&solid.structure->roots, &probe, &cursor, &solid.part);) {
        visit_family(self, ruin->wrecks[site], solid, &probe);
    }
    self->probe.limit = probe.limit;
}

// Goes down from a root, through what is broken, to the parts that are in the piece.
static void visit_members(const tour *self, const rp_wreck *wreck, rp_solid_part solid,
                          rp_probe *probe) {
    const rp_part *parts = solid.structure->parts;
    for (uint32_t end = parts[solid.part].end; solid.part < end;) {
        if (rp_part_is_broken(wreck, solid.part) && rp_probe_meets(probe, &parts[solid.part].box)) {
            solid.part++;
            continue;
        }
        if (wreck->parts[solid.part].piece == solid.piece) {
            visit_family(self, wreck, solid, probe);
        }
        solid.part = parts[solid.part].end;
    }
}

// A large piece is searched by its structure's tree. Only the list of a cracked one still has the
// parts that an earlier tick must show.
static void visit_piece(tour *self, const rp_wreck *wreck, rp_piece *piece) {
    rp_solid_part solid = {wreck->site, 0, wreck->structure, &piece->placement, piece};
    rp_probe probe = rp_probe_into(&self->probe, solid.placement);
    if (!rp_probe_meets(&probe, &piece->own_box)) {
        return;
    }
    if (piece->part_count > MOST_LISTED_PARTS && !piece->is_cracked) {
        for (uint32_t cursor = 0;
             rp_box_tree_next(&solid.structure->roots, &probe, &cursor, &solid.part);) {
            visit_members(self, wreck, solid, &probe);
        }
    } else {
        for (uint32_t index = 0; index < piece->part_count; index++) {
            solid.part = piece->parts[index];
            visit_family(self, wreck, solid, &probe);
        }
    }
    self->probe.limit = probe.limit;
}

// It has no branches, since within a pile those of rp_boxes_meet cannot be predicted.
static float widest_gap(const rp_box *first, const rp_box *second) {
    rp_vec3 before = rp_vec3_subtract(second->lowest, first->highest);
    rp_vec3 after = rp_vec3_subtract(first->lowest, second->highest);
    return rp_max(rp_max(rp_max(before.x, after.x), rp_max(before.y, after.y)),
                  rp_max(before.z, after.z));
}

static void visit_rubble(tour *self, const rp_wreck *wreck) {
    rp_box swept = rp_probe_box(&self->probe);
    for (uint32_t index = 0; index < wreck->pieces.count && self->probe.limit >= 0; index++) {
        rp_piece *piece = wreck->pieces.items[index];
        if (widest_gap(&swept, &piece->box) <= 0 &&
            (piece->is_resting || self->view->has_moving_pieces) &&
            rp_probe_meets(&self->probe, &piece->box)) {
            visit_piece(self, wreck, piece);
        }
    }
}

void rp_solids_visit(const rp_obstacles *view, rp_probe probe, rp_solid_visitor *visit,
                     void *context) {
    const rp_ruin *ruin = view->ruin;
    tour self = {view, probe, visit, context};
    for (uint32_t cursor = 0, site;
         rp_box_tree_next(&ruin->plan->tree, &self.probe, &cursor, &site);) {
        visit_site(&self, site);
    }
    const rp_wreck *wreck;
    for (uint32_t cursor = 0;
         ruin->piece_count > 0 && rp_rubble_tree_next(ruin, &self.probe, &cursor, &wreck);) {
        visit_rubble(&self, wreck);
    }
}

bool rp_ruin_has_bedrock_in(const rp_ruin *ruin, rp_box box) {
    rp_nearby nearby;
    rp_level_gather(&(rp_level){.bvh = ruin->level.bvh}, box, &nearby);
    for (uint32_t index = 0; index < nearby.count; index++) {
        if (rp_boxes_meet(box, rp_box_around(rp_nearby_facet(&nearby, index)->corners))) {
            return true;
        }
    }
    return false;
}
