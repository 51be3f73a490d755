#include "character/ledge.h"

// Metres.
static const float deepest = 2;
static const float probe_spacing = 0.1F;
static const float ankle_height = 0.15F;
static const float greatest_lean = 0.2F; // of a wall, between ankle and knee
static const float unevenness = 0.25F;   // of a ledge's top
static const float furthest_drop = 1.5F; // of the landing, below where the body stands
static const float clearance = 0.03F;

typedef struct {
    const rp_surroundings *surroundings;
    const rp_pawn *pawn;
    rp_vec3 feet;
    rp_vec3 forward;
} search;

static rp_vec3 point_at(const search *from, float distance, float height) {
    rp_vec3 point = rp_vec3_along(from->feet, from->forward, distance);
    point.y += height;
    return point;
}

// FLT_MAX if there is none within reach.
static float wall_distance(const search *from, float height) {
    float reach = from->pawn->walker.radius + from->pawn->ledge_reach;
    float fraction = rp_surroundings_trace(from->surroundings, point_at(from, 0, height),
                                           point_at(from, reach, height), 0);
    return fraction < 1 ? fraction * reach : FLT_MAX;
}

// The height of the first surface beneath `highest`; -FLT_MAX if it is not above `lowest`.
static float ground_at(const search *from, float distance, float highest, float lowest) {
    float fraction = rp_surroundings_trace(from->surroundings, point_at(from, distance, highest),
                                           point_at(from, distance, lowest), 0);
    return fraction < 1 ? highest + (lowest - highest) * fraction : -FLT_MAX;
}

static bool is_clear(const search *from, rp_vec3 start, rp_vec3 end) {
    float radius = from->pawn->walker.radius - clearance;
    return rp_surroundings_trace(from->surroundings, start, end, radius) == 1;
}

// Whether the body can go forward that far with its feet at that height.
static bool can_pass(const search *from, float height, float distance) {
    const rp_walker *walker = &from->pawn->walker;
    float low = height + walker->radius + clearance;
    float high = height + walker->height - walker->radius;
    return is_clear(from, point_at(from, 0, low), point_at(from, distance, low)) &&
           is_clear(from, point_at(from, 0, high), point_at(from, distance, high));
}

static float measure_depth(const search *from, float edge, float height) {
    for (int probe = 2; (float)probe * probe_spacing < deepest; probe++) {
        float depth = (float)probe * probe_spacing;
        if (ground_at(from, edge + depth, height + unevenness, height - unevenness) == -FLT_MAX) {
            return depth - probe_spacing / 2;
        }
    }
    return deepest;
}

static void find_landing(const search *from, rp_ledge *ledge, float edge) {
    float radius = from->pawn->walker.radius;
    float distance = edge + ledge->depth + 2 * radius;
    float ground = ledge->depth < deepest && can_pass(from, ledge->height, distance)
                       ? ground_at(from, distance, ledge->height, -furthest_drop)
                       : -FLT_MAX;
    if (ground != -FLT_MAX && is_clear(from, point_at(from, distance, ledge->height + radius),
                                       point_at(from, distance, ground + radius + unevenness))) {
        ledge->landing = point_at(from, distance, ground);
    } else {
        ledge->depth = deepest;
    }
}

rp_ledge rp_ledge_ahead(const rp_surroundings *surroundings, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    const rp_pawn *pawn = rp_pawn_of(surroundings->game, state);
    const rp_walker *walker = &pawn->walker;
    search from = {surroundings, pawn, body->motion.position,
                   rp_vec3_facing(rp_angle_radians(body->steering.yaw), 0)};
    float knee_height = walker->step_height + probe_spacing;
    float edge = wall_distance(&from, knee_height);
    // Stairs and slopes are met sooner lower down.
    if (edge == FLT_MAX || wall_distance(&from, ankle_height) < edge - greatest_lean) {
        return (rp_ledge){0};
    }
    float height =
        ground_at(&from, edge + probe_spacing, pawn->ledge_height + clearance, knee_height);
    if (height == -FLT_MAX) {
        return (rp_ledge){0};
    }
    rp_ledge ledge = {.height = height, .depth = measure_depth(&from, edge, height)};
    float standing = edge + rp_min(walker->radius, ledge.depth / 2);
    float head = walker->height - walker->radius;
    if (!is_clear(&from, point_at(&from, 0, head), point_at(&from, 0, head + height)) ||
        !can_pass(&from, height, standing)) {
        return (rp_ledge){0};
    }
    ledge.top = point_at(&from, standing, height);
    ledge.landing = ledge.top;
    find_landing(&from, &ledge, edge);
    return ledge;
}

static float read_height(const rp_stage *stage, const rp_state *state) {
    return rp_ledge_ahead(stage->surroundings, state).height;
}

static float read_depth(const rp_stage *stage, const rp_state *state) {
    return rp_ledge_ahead(stage->surroundings, state).depth;
}

const rp_term rp_ledge_terms[] = {{"ledge.height", read_height}, {"ledge.depth", read_depth}, {0}};
