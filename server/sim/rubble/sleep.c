// When pieces come to rest, and when they leave it. Stillness is judged by how far a piece has
// gone, since its speed never stays near 0 in a pile.
#include "sim/rubble/chunks.h"

static const float still_metres = 0.02F;
static const float still_seconds = 0.4F; // for a piece of a metre; a larger one tips more slowly

// After this long awake, twice as much movement counts as still; and so on.
static const float patience_seconds = 2;

// After this long awake, the ground takes a share of a piece's spin each second, which grows by the
// rate. A ring would otherwise roll and rock for as long as a wheel.
static const float rolling_seconds = 3;
static const float tiring_rate = 1;

// A piece keeps its place, and no client hears of it, unless its ghost drops so far within the
// time.
static const float trial_metres = 0.03F;
static const float trial_seconds = 3;

// A piece that is pushed down more steeply than this does not lie on what pushes it.
static const float bearing_normal_y = 0.5F;

static void put_to_rest(rp_world *world, rp_piece *piece) {
    world->rubble->is_quiet = true;
    rp_piece_rest(world->ruin, piece, rp_piece_resting_pose(world->ruin, piece));
    world->rubble->is_quiet = false;
}

void rp_rubble_rest_orphans(rp_world *world) {
    RP_EACH_CHUNK (chunk, world, RP_CHUNK_ORPHANED) {
        if (chunk->worth > 0) {
            put_to_rest(world, chunk->piece);
        }
        rp_chunk_turn(world, chunk, chunk->worth > 0 ? RP_CHUNK_STIRRED : RP_CHUNK_WAITING);
    }
}

static void stir_within(rp_world *world, const rp_wreck *wreck, rp_box box) {
    for (uint32_t index = 0; index < wreck->pieces.count; index++) {
        rp_piece *piece = wreck->pieces.items[index];
        if (piece->is_resting && rp_boxes_meet(box, piece->box)) {
            rp_rubble_stir(world, piece);
        }
    }
}

void rp_rubble_stir_changed(rp_world *world) {
    for (uint32_t change = 0; change < world->rubble->changed_count; change++) {
        rp_box box = rp_box_grow(world->rubble->changed[change], RP_NEIGHBOUR_METRES);
        rp_probe probe = rp_probe_of_box(box);
        const rp_wreck *wreck;
        for (uint32_t cursor = 0; rp_rubble_tree_next(world->ruin, &probe, &cursor, &wreck);) {
            stir_within(world, wreck, box);
        }
    }
}

// No point of it has moved further from its still pose.
static float drift_of(const rp_chunk *chunk) {
    rp_rigid_pose from = chunk->still_pose;
    rp_quat turn =
        rp_quat_multiply(rp_rigid_pose_of(chunk->body).rotation, rp_quat_inverse(from.rotation));
    rp_vec3 centre =
        rp_vec3_add(from.position, rp_quat_rotate(from.rotation, chunk->piece->mass.centre));
    float chord = 2 * rp_vec3_length((rp_vec3){turn.x, turn.y, turn.z});
    return rp_vec3_distance(centre, rp_rigid_centre(chunk->body)) + chord * chunk->reach;
}

static float seconds_since(const rp_world *world, uint32_t tick) {
    return (float)(world->stage.tick - tick) / (float)world->stage.tick_rate;
}

static float tolerance_of(const rp_world *world, const rp_chunk *chunk) {
    return still_metres * (1 + seconds_since(world, chunk->woken_tick) / patience_seconds);
}

// It must also be slow for a moment, or it could come to rest while it was tipping off an edge.
static bool has_been_still(const rp_world *world, const rp_chunk *chunk) {
    float seconds = still_seconds * sqrtf(rp_max(chunk->reach, 1));
    float speed = rp_vec3_length(rp_rigid_velocity(chunk->body)) +
                  rp_vec3_length(rp_rigid_spin(chunk->body)) * chunk->reach;
    return chunk->is_touching && seconds_since(world, chunk->still_tick) >= seconds &&
           speed * still_seconds <= tolerance_of(world, chunk);
}

float rp_chunk_weariness(const rp_world *world, const rp_chunk *chunk) {
    return tiring_rate * rp_max(seconds_since(world, chunk->woken_tick) - rolling_seconds, 0);
}

static void tire(const rp_world *world, const rp_chunk *chunk) {
    float weariness = rp_chunk_weariness(world, chunk);
    if (weariness > 0 && chunk->is_touching) {
        float kept = 1 / (1 + weariness / (float)world->stage.tick_rate);
        rp_rigid_set_velocity(chunk->body, rp_rigid_velocity(chunk->body),
                              rp_vec3_scale(rp_rigid_spin(chunk->body), kept));
    }
}

static void leave_load(rp_world *world, rp_chunk *chunk) {
    if (chunk->bears_rubble) {
        rp_rubble_note_change(world, chunk->load_box);
        chunk->bears_rubble = rp_boxes_meet(chunk->load_box, chunk->piece->box);
    }
}

// Returns whether it has moved on.
static bool watch(const rp_world *world, rp_chunk *chunk) {
    bool has_moved = drift_of(chunk) > tolerance_of(world, chunk);
    if (has_moved) {
        chunk->still_pose = rp_rigid_pose_of(chunk->body);
        chunk->still_tick = world->stage.tick;
    }
    chunk->is_sleepy = has_been_still(world, chunk);
    return has_moved;
}

static void watch_moving(rp_world *world, rp_chunk *chunk) {
    tire(world, chunk);
    if (watch(world, chunk)) {
        leave_load(world, chunk);
    }
}

static void watch_trial(rp_world *world, rp_chunk *chunk) {
    if (rp_piece_centre(chunk->piece).y - rp_rigid_centre(chunk->body).y > trial_metres) {
        rp_chunk_wake(world, chunk);
        return;
    }
    watch(world, chunk);
    chunk->is_sleepy |= seconds_since(world, chunk->woken_tick) > trial_seconds;
}

void rp_chunk_load(rp_chunk *bearer) {
    bearer->load_box =
        rp_box_join(bearer->bears_rubble ? bearer->load_box : RP_NO_BOX, bearer->piece->box);
    bearer->bears_rubble = true;
}

// To a ghost, a moving piece is scenery. NULL for what is not loose.
static rp_chunk *chunk_met(const rp_world *world, const rp_rigid_contact *contact) {
    if (contact->part == RP_NO_PART) {
        return rp_chunk_of(contact->other);
    }
    const rp_piece *piece = rp_ruin_piece_of(world->ruin, contact->site, contact->part);
    return piece != NULL && !piece->is_resting ? piece->keeper : NULL;
}

static void find_bearers(const rp_world *world) {
    uint32_t count;
    const rp_rigid_contact *contacts = rp_physics_contacts(world->physics, &count);
    for (uint32_t index = 0; index < count; index++) {
        rp_chunk *first = rp_chunk_of(contacts[index].body);
        rp_chunk *second = chunk_met(world, &contacts[index]);
        if (first == NULL || second == NULL || !(first->is_sleepy || second->is_sleepy)) {
            continue;
        }
        if (first->is_sleepy && contacts[index].normal.y > -bearing_normal_y) {
            rp_chunk_load(second);
        }
        if (second->is_sleepy && contacts[index].normal.y < bearing_normal_y) {
            rp_chunk_load(first);
        }
    }
}

// Waking a clump may take any chunk out of the list.
static void drop_unheld_clumps(rp_world *world) {
    const rp_chunk_list *trials = &world->rubble->lists[RP_CHUNK_ON_TRIAL];
    for (const rp_chunk *chunk = trials->first; chunk != NULL;) {
        bool has_dropped = chunk->is_sleepy && rp_clump_drop_if_unheld(world, chunk->piece);
        chunk = has_dropped ? trials->first : chunk->next;
    }
}

static void retire_sleepy(rp_world *world, rp_chunk_state state) {
    RP_EACH_CHUNK (chunk, world, state) {
        if (!chunk->is_sleepy) {
            continue;
        }
        rp_piece *piece = chunk->piece;
        // At rest it is met as its true parts, so what lay on a hull around several is tried again.
        chunk->bears_rubble &= !piece->is_resting && piece->part_count > chunk->hull_count;
        rp_chunk_destroy(world, chunk);
        if (!piece->is_resting) {
            put_to_rest(world, piece);
            if (!rp_clump_drop_if_unheld(world, piece)) {
                rp_rubble_free_buried(world, piece);
            }
        }
    }
}

void rp_rubble_settle(rp_world *world) {
    RP_EACH_CHUNK (chunk, world, RP_CHUNK_ON_TRIAL) {
        watch_trial(world, chunk);
    }
    RP_EACH_CHUNK (chunk, world, RP_CHUNK_MOVING) {
        watch_moving(world, chunk);
    }
    find_bearers(world);
    drop_unheld_clumps(world);
    retire_sleepy(world, RP_CHUNK_ON_TRIAL);
    retire_sleepy(world, RP_CHUNK_MOVING);
}
