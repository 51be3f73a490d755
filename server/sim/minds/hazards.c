#include "sim/minds/hazards.h"

static const float least_kilograms = 30;
static const float least_speed = 1; // of its fastest corner
static const float foresight_seconds = 1.5F;
static const float falling_speed = 0.5F;
static const float gravity = 9.81F;
static const float margin_metres = 0.3F;

// Spin carries a corner no further than the piece is long. False if it hardly moves.
static bool sweep(const rp_piece *piece, rp_box *swept) {
    const rp_box own = piece->own_box;
    float length = rp_vec3_distance(own.lowest, own.highest);
    float fastest = 0;
    *swept = piece->box;
    for (int index = 0; index < 8; index++) {
        rp_vec3 corner = rp_matrix_point(
            &piece->placement, (rp_vec3){(index & 1) != 0 ? own.highest.x : own.lowest.x,
                                         (index & 2) != 0 ? own.highest.y : own.lowest.y,
                                         (index & 4) != 0 ? own.highest.z : own.lowest.z});
        rp_vec3 velocity = rp_piece_velocity_at(piece, corner);
        rp_vec3 turning = rp_vec3_subtract(velocity, piece->velocity);
        float seconds = length / rp_max(rp_vec3_length(turning), length / foresight_seconds);
        corner = rp_vec3_along(rp_vec3_along(corner, turning, seconds), piece->velocity,
                               foresight_seconds);
        *swept = rp_box_join(*swept, (rp_box){corner, corner});
        fastest = rp_max(fastest, rp_vec3_length(velocity));
    }
    if (fabsf(piece->velocity.y) > falling_speed) {
        swept->lowest.y -= gravity * foresight_seconds * foresight_seconds / 2;
    }
    return fastest >= least_speed;
}

static void add_piece(rp_hazards *hazards, const rp_piece *piece) {
    rp_box swept;
    hazards->may_have_any |= !piece->is_resting;
    if (!piece->is_resting && piece->mass.kilograms >= least_kilograms && sweep(piece, &swept)) {
        rp_boxes_add(hazards->boxes, &hazards->count, RP_MAX_HAZARDS, swept);
        hazards->around = rp_box_join(hazards->around, swept);
    }
}

void rp_hazards_find(rp_hazards *hazards, const rp_ruin *ruin) {
    if (!hazards->may_have_any) {
        return;
    }
    hazards->may_have_any = false;
    hazards->count = 0;
    hazards->around = RP_NO_BOX;
    for (uint32_t site = 0; site < ruin->touched.count; site++) {
        const rp_wreck *wreck = ruin->touched.items[site];
        for (uint32_t index = 0; index < wreck->pieces.count; index++) {
            add_piece(hazards, wreck->pieces.items[index]);
        }
    }
}

static float way_out(float lowest, float highest, float direction) {
    if (direction == 0) {
        return FLT_MAX;
    }
    return (direction > 0 ? highest : lowest) / direction;
}

// What passes below its knees is no danger to it.
float rp_hazards_depth(const rp_hazards *hazards, const rp_walker *walker, rp_vec3 feet,
                       rp_vec3 direction) {
    float reach = walker->radius + margin_metres;
    rp_box body = {{feet.x - reach, feet.y + walker->step_height, feet.z - reach},
                   {feet.x + reach, feet.y + walker->height, feet.z + reach}};
    if (hazards->count == 0 || !rp_boxes_meet(body, hazards->around)) {
        return 0;
    }
    float depth = 0;
    for (const rp_box *box = hazards->boxes; box < hazards->boxes + hazards->count; box++) {
        if (rp_boxes_meet(body, *box)) {
            rp_vec3 lowest = rp_vec3_subtract(box->lowest, body.highest);
            rp_vec3 highest = rp_vec3_subtract(box->highest, body.lowest);
            depth = rp_max(depth, rp_min(way_out(lowest.x, highest.x, direction.x),
                                         way_out(lowest.z, highest.z, direction.z)));
        }
    }
    return depth;
}
