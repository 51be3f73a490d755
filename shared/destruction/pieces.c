// Where loose pieces are, and how they come and go.
#include "destruction/ruin_parts.h"

enum { STEPS_IN_METRE = 1024 };

// No component but the largest of a unit quaternion is beyond the root of a half.
static const float steps_in_component = 23168;

rp_piece *rp_ruin_piece_of(const rp_ruin *ruin, uint32_t site, uint32_t part) {
    const rp_wreck *wreck = ruin->wrecks[site];
    if (wreck == NULL || rp_part_is_broken(wreck, part)) {
        return NULL;
    }
    return wreck->parts[rp_solid_around(wreck, part)].piece;
}

static void place(rp_ruin *ruin, rp_piece *piece, rp_rigid_pose pose) {
    piece->pose = pose;
    piece->placement = rp_matrix_of(&(rp_transform){pose.position, pose.rotation, {1, 1, 1}});
    piece->box = rp_box_out_of(piece->own_box, &piece->placement);
    rp_rubble_tree_widen(ruin, ruin->wrecks[piece->site], piece->box);
}

static uint32_t place_in_list(const rp_wreck *wreck, uint32_t first_leaf) {
    uint32_t first = 0;
    for (uint32_t end = wreck->pieces.count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (((const rp_piece *)wreck->pieces.items[middle])->first_leaf < first_leaf) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static void take_part(const rp_ruin *ruin, rp_wreck *wreck, rp_piece *piece, uint32_t number) {
    const rp_part *part = &wreck->structure->parts[number];
    piece->parts[piece->part_count++] = number;
    piece->mass = rp_mass_join(&piece->mass, &part->mass);
    piece->own_box = rp_box_join(piece->own_box, part->box);
    wreck->parts[number].piece = piece;
    wreck->parts[number].loosed_tick = rp_min_u32(wreck->parts[number].loosed_tick, ruin->tick);
}

void rp_piece_form(rp_ruin *ruin, rp_wreck *wreck, const uint32_t *parts, uint32_t count,
                   const rp_piece *parent) {
    rp_piece *piece = rp_pool_take(&ruin->pool, sizeof *piece + sizeof *parts * count);
    *piece = (rp_piece){.site = wreck->site,
                        .first_leaf = rp_first_leaf(wreck->structure, parts[0]),
                        .formed_tick = ruin->tick,
                        .own_box = RP_NO_BOX};
    for (uint32_t index = 0; index < count; index++) {
        take_part(ruin, wreck, piece, parts[index]);
    }
    place(ruin, piece, parent != NULL ? parent->pose : ruin->plan->sites[wreck->site].pose);
    if (parent != NULL) {
        piece->velocity = rp_piece_velocity_at(parent, rp_piece_centre(piece));
        piece->spin = parent->spin;
    } else {
        rp_ruin_tell_of_ground(ruin, piece->box);
    }
    rp_pointers_insert(ruin, &wreck->pieces, place_in_list(wreck, piece->first_leaf), piece);
    ruin->piece_count++;
    if (ruin->listener.piece_formed != NULL) {
        ruin->listener.piece_formed(ruin->listener.context, piece, parent);
    }
}

void rp_piece_unlist(rp_wreck *wreck, const rp_piece *piece) {
    uint32_t index = place_in_list(wreck, piece->first_leaf);
    void **items = wreck->pieces.items;
    memmove(items + index, items + index + 1, sizeof *items * (--wreck->pieces.count - index));
}

void rp_piece_end(rp_ruin *ruin, rp_piece *piece) {
    if (piece->is_resting) {
        rp_ruin_tell_of_ground(ruin, piece->box);
    }
    if (ruin->listener.piece_ended != NULL) {
        ruin->listener.piece_ended(ruin->listener.context, piece);
    }
    ruin->piece_count--;
    rp_pool_give_back(&ruin->pool, piece);
}

void rp_piece_move(rp_ruin *ruin, rp_piece *piece, rp_rigid_pose pose) {
    if (piece->is_resting) {
        piece->is_resting = false;
        rp_ruin_tell_of_ground(ruin, piece->box);
    }
    place(ruin, piece, pose);
}

// A pose is measured here, since its structure's origin may be far off.
static rp_vec3 pivot_of(const rp_ruin *ruin, const rp_piece *piece) {
    return rp_ruin_structure(ruin, piece->site)->parts[piece->first_leaf].mass.centre;
}

rp_resting_pose rp_piece_resting_pose(const rp_ruin *ruin, const rp_piece *piece) {
    const float limit = 2 * RP_MAX_COORDINATE_METRES;
    rp_vec3 pivot = rp_matrix_point(&piece->placement, pivot_of(ruin, piece));
    rp_quat turn = piece->pose.rotation;
    const float coordinates[3] = {pivot.x, pivot.y, pivot.z};
    const float components[4] = {turn.x, turn.y, turn.z, turn.w};
    rp_resting_pose rest = {0};
    for (uint16_t index = 1; index < 4; index++) {
        if (fabsf(components[index]) > fabsf(components[rest.largest])) {
            rest.largest = index;
        }
    }
    float scale = components[rest.largest] < 0 ? -steps_in_component : steps_in_component;
    for (uint32_t axis = 0; axis < 3; axis++) {
        rest.place[axis] = rp_round(rp_clamp(coordinates[axis], -limit, limit) * STEPS_IN_METRE);
        rest.rotation[axis] = (int16_t)rp_round(components[axis + (axis >= rest.largest)] * scale);
    }
    return rest;
}

static rp_quat rotation_of(const rp_resting_pose *rest) {
    float components[4] = {0};
    float remainder = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float component = (float)rest->rotation[axis] / steps_in_component;
        components[axis + (axis >= rest->largest)] = component;
        remainder -= component * component;
    }
    components[rest->largest] = sqrtf(rp_max(remainder, 0));
    return rp_quat_normalize((rp_quat){components[0], components[1], components[2], components[3]});
}

void rp_piece_rest(rp_ruin *ruin, rp_piece *piece, rp_resting_pose rest) {
    rp_quat rotation = rotation_of(&rest);
    rp_vec3 steps = {(float)rest.place[0], (float)rest.place[1], (float)rest.place[2]};
    rp_vec3 position = rp_vec3_subtract(rp_vec3_scale(steps, 1.0F / STEPS_IN_METRE),
                                        rp_quat_rotate(rotation, pivot_of(ruin, piece)));
    rp_piece_move(ruin, piece, (rp_rigid_pose){position, rotation});
    piece->rest = rest;
    piece->is_resting = true;
    piece->velocity = (rp_vec3){0};
    piece->spin = (rp_vec3){0};
    rp_ruin_tell_of_ground(ruin, piece->box);
}
