// Keeps characters true to the ground as it changes: they fall when it goes, and are never left
// inside a piece that has become ground.
#include "sim/rubble/chunks.h"

static const float foothold_metres = 0.1F;
static const float buried_metres = 0.015F;

// The search for a free place goes outwards, each round a little further than the last.
enum { ROUNDS = 14, HEADINGS = 8, MOST_TESTS = 64 };
static const float first_round_metres = 0.08F;
static const float round_growth = 1.4F;

static bool has_foothold(const rp_world *world, const rp_state *state) {
    const rp_game *game = world->surroundings.game;
    float radius = rp_pawn_of(game, state)->walker.radius;
    rp_vec3 up = rp_body_up(game, state);
    rp_vec3 centre = rp_vec3_along(rp_body_of(state)->motion.position, up, radius);
    return rp_level_trace(world->surroundings.level, centre,
                          rp_vec3_along(centre, up, -foothold_metres), radius - buried_metres) < 1;
}

static bool is_near_change(const rp_world *world, const rp_state *state) {
    rp_capsule capsule = rp_body_capsule(world->surroundings.game, state);
    rp_box box = rp_box_grow(rp_capsule_box(&capsule), foothold_metres);
    for (uint32_t index = 0; index < world->rubble->changed_count; index++) {
        if (rp_boxes_meet(box, world->rubble->changed[index])) {
            return true;
        }
    }
    return false;
}

// A body that stands still does not look at the ground again by itself.
void rp_rubble_drop_unsupported(rp_world *world) {
    uint32_t count = world->rubble->changed_count > 0 ? world->stage.actor_count : 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        rp_state *state = world->stage.actors[slot].state;
        rp_body *body = state != NULL ? rp_body_of(state) : NULL;
        if (body != NULL && body->motion.is_grounded && !body->is_stowed &&
            is_near_change(world, state) && !has_foothold(world, state)) {
            rp_body_throw(world->surroundings.game, state, body->motion.velocity);
            body->motion.is_grounded = false;
        }
    }
}

typedef struct {
    rp_rod rod;
    bool is_blocked;
} fitting;

// By a row of balls along the rod, against planes. That errs towards blocked.
static void fit_beside(void *context, const rp_solid_part *solid, rp_probe *probe) {
    (void)probe;
    fitting *self = context;
    rp_vec3 start = rp_point_into(self->rod.start, solid->placement);
    rp_vec3 end = rp_point_into(self->rod.end, solid->placement);
    uint32_t steps = (uint32_t)(2 * rp_vec3_distance(start, end) / self->rod.radius) + 1;
    for (uint32_t step = 0; step <= steps && !self->is_blocked; step++) {
        rp_vec3 centre = rp_vec3_blend(start, end, (float)step / (float)steps);
        self->is_blocked =
            rp_part_distance(&solid->structure->parts[solid->part], centre) < self->rod.radius;
    }
}

// The way there may lead through parts, but not through the unbreakable level.
static bool can_move(const rp_ruin *ruin, const rp_capsule *from, rp_vec3 move) {
    const rp_level fixed = {.bvh = ruin->level.bvh};
    rp_capsule to = {rp_vec3_add(from->feet, move), from->radius, from->height};
    fitting self = {rp_capsule_rod(&to), false};
    self.rod.radius *= 0.98F;
    rp_solids_visit(&ruin->level.obstacles, rp_probe_of_box(rp_capsule_box(&to)), fit_beside,
                    &self);
    return !self.is_blocked &&
           rp_level_trace(&fixed, rp_middle_of(from), rp_middle_of(&to), 0) == 1 &&
           rp_level_trace(&fixed, self.rod.start, self.rod.end, self.rod.radius) == 1;
}

// Level ways first, then slanting ones, then straight up.
static rp_vec3 way_of_escape(uint32_t number) {
    uint32_t tier = number / HEADINGS;
    return rp_vec3_facing(2 * RP_PI * (float)number / HEADINGS, RP_PI / 4 * (float)tier);
}

static void dig_out(const rp_ruin *ruin, const rp_capsule *capsule, rp_motion *motion) {
    float distance = first_round_metres;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t way = 0; way <= 2 * HEADINGS; way++) {
            rp_vec3 move = rp_vec3_scale(way_of_escape(way), distance);
            if (can_move(ruin, capsule, move)) {
                motion->position = rp_vec3_add(motion->position, move);
                motion->is_grounded = false;
                return;
            }
        }
        distance *= round_growth;
    }
}

void rp_rubble_unbury(rp_world *world, rp_state *state) {
    rp_capsule capsule = rp_body_capsule(world->surroundings.game, state);
    fitting core = {rp_capsule_rod(&capsule), false};
    core.rod.radius /= 2;
    rp_solids_visit(&world->ruin->level.obstacles, rp_probe_of_box(rp_capsule_box(&capsule)),
                    fit_beside, &core);
    if (core.is_blocked) {
        dig_out(world->ruin, &capsule, &rp_body_of(state)->motion);
    }
}

void rp_rubble_free_buried(rp_world *world, const rp_piece *piece) {
    const rp_game *game = world->surroundings.game;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_state *state = world->stage.actors[slot].state;
        if (state == NULL || !rp_body_is_tangible(game, state) || rp_body_of(state)->is_fallen) {
            continue;
        }
        rp_capsule capsule = rp_body_capsule(game, state);
        int32_t tests_left = MOST_TESTS;
        rp_brush brush;
        if (rp_boxes_meet(rp_capsule_box(&capsule), piece->box) &&
            rp_piece_brushes(world->ruin, piece, &capsule, 0, &tests_left, &brush) &&
            brush.gap < -buried_metres) {
            dig_out(world->ruin, &capsule, &rp_body_of(state)->motion);
        }
    }
}
