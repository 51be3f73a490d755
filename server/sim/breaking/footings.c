// Anchors that other structures hold, such as those of a pane in a wall. One gives way when the
// last thing that touched it is gone.
#include "sim/breaking/works.h"

// As far as `riposte check` lets an anchor be from what holds it.
static const float holding_metres = 0.05F;

// So that what only stands beside a leaf does not hold it.
static const float narrowed_share = 0.8F;

static rp_box box_at(rp_vec3 point) {
    return (rp_box){point, point};
}

static rp_box footing_on_plane(const rp_convex *convex, const rp_plane *plane) {
    rp_box box = RP_NO_BOX;
    for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
        float depth = rp_plane_height(plane, convex->corners[corner]);
        if (depth > -holding_metres / 10) {
            box = rp_box_join(
                box, box_at(rp_vec3_along(convex->corners[corner], plane->normal, -depth)));
        }
    }
    if (rp_box_is_empty(box)) {
        return box;
    }
    rp_probe span = rp_probe_of_box(box);
    span.half_size = rp_vec3_scale(span.half_size, narrowed_share);
    span.move = rp_vec3_scale(plane->normal, holding_metres);
    return rp_probe_box(&span);
}

// In the structure's space; empty if that anchor does not hold the leaf.
static rp_box footing_of(const rp_part *leaf, const rp_anchor *anchor) {
    if (!anchor->is_box) {
        return footing_on_plane(&leaf->convex, &anchor->plane);
    }
    return rp_boxes_meet(leaf->box, anchor->box) ? rp_box_grow(anchor->box, holding_metres)
                                                 : RP_NO_BOX;
}

// RP_NO_PART if it has none left, or only rests there.
static uint32_t anchor_of(const rp_ruin *ruin, uint32_t site, uint32_t part) {
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    const rp_wreck *wreck = ruin->wrecks[site];
    RP_EACH_LINK (link, structure, part) {
        const rp_bond *bond = &structure->bonds[*link];
        if (bond->leaves[0] == part && bond->leaves[1] == RP_NO_PART && bond->area > 0 &&
            (wreck == NULL || rp_bond_holds(wreck, *link))) {
            return *link;
        }
    }
    return RP_NO_PART;
}

typedef struct {
    const rp_ruin *ruin;
    uint32_t site;
    rp_box lost; // in the world
    bool is_held;
} survey;

// Whether `test` is true for any place at which a leaf is anchored, as a box in the world.
static bool has_footing(survey *self, uint32_t leaf, bool (*test)(survey *self, rp_box footing)) {
    const rp_structure *structure = rp_ruin_structure(self->ruin, self->site);
    const rp_matrix *placement = &self->ruin->plan->sites[self->site].placement;
    bool has_any = false;
    for (uint32_t index = 0; index < structure->anchor_count; index++) {
        rp_box footing = footing_of(&structure->parts[leaf], &structure->anchors[index]);
        has_any |= !rp_box_is_empty(footing);
        if (!rp_box_is_empty(footing) && test(self, rp_box_out_of(footing, placement))) {
            return true;
        }
    }
    // A model may anchor a leaf by itself.
    rp_vec3 centre = structure->bonds[anchor_of(self->ruin, self->site, leaf)].centre;
    return !has_any &&
           test(self, rp_box_grow(box_at(rp_matrix_point(placement, centre)), holding_metres));
}

static bool was_on_lost(survey *self, rp_box footing) {
    return rp_boxes_meet(footing, self->lost);
}

// Neither a prop nor a pane holds anything up.
static void note_holder(void *context, const rp_solid_part *solid, rp_probe *probe) {
    survey *self = context;
    const rp_structure *placed = self->ruin->plan->sites[solid->site].structure;
    if (solid->site != self->site && solid->piece == NULL && !placed->is_prop &&
        placed->shard_count == 0) {
        self->is_held = true;
        probe->limit = -1;
    }
}

static bool is_held(survey *self, rp_box footing) {
    if (rp_ruin_has_bedrock_in(self->ruin, footing)) {
        return true;
    }
    self->is_held = false;
    rp_solids_visit(&self->ruin->level.obstacles, rp_probe_of_box(footing), note_holder, self);
    return self->is_held;
}

static bool stood_on_lost(survey *self, uint32_t root, const rp_probe *gap) {
    const rp_part *parts = rp_ruin_structure(self->ruin, self->site)->parts;
    for (uint32_t part = root; part < parts[root].end;) {
        if (!rp_probe_meets(gap, &parts[part].box)) {
            part = parts[part].end;
        } else if (anchor_of(self->ruin, self->site, part) != RP_NO_PART &&
                   has_footing(self, part, was_on_lost)) {
            return true;
        } else {
            part++;
        }
    }
    return false;
}

bool rp_footings_touch(const rp_ruin *ruin, uint32_t site, uint32_t root, rp_box lost) {
    rp_probe gap = rp_probe_of_box(rp_box_grow(lost, holding_metres));
    gap = rp_probe_into(&gap, &ruin->plan->sites[site].placement);
    return stood_on_lost(&(survey){.ruin = ruin, .site = site, .lost = lost}, root, &gap);
}

void rp_footings_test(rp_world *world, const rp_job *job) {
    survey self = {.ruin = world->ruin, .site = job->site, .lost = job->lost};
    rp_ruin_sort_out(world->ruin);
    uint32_t end = rp_ruin_structure(world->ruin, job->site)->parts[job->part].end;
    world->breaking->parts_left--;
    for (uint32_t leaf = job->part; leaf < end; leaf++) {
        uint32_t anchor = anchor_of(world->ruin, job->site, leaf);
        if (anchor == RP_NO_PART || !has_footing(&self, leaf, was_on_lost)) {
            continue;
        }
        world->breaking->parts_left--;
        if (!has_footing(&self, leaf, is_held)) {
            rp_breaking_break(world, (rp_break){RP_BREAK_BOND, job->site, anchor},
                              job->battering.culprit);
        }
    }
}
