// How chunks come and go, and pass from one state to another.
#include "sim/rubble/chunks.h"

// Stands in for the edges that keep a real lump from rolling far.
static const float spin_drag = 0.2F;

// To the physics, a friction of 0 asks for the usual one.
static const float least_friction = 0.001F;

// A push that would give a resting piece less is lost to friction.
static const float least_waking_speed = 0.3F;

static void enlist(rp_world *world, rp_chunk *chunk, rp_chunk_state state) {
    rp_chunk_list *list = &world->rubble->lists[state];
    chunk->state = state;
    chunk->previous = list->last;
    chunk->next = NULL;
    *(list->last != NULL ? &list->last->next : &list->first) = chunk;
    list->last = chunk;
    list->count++;
    list->hull_count += chunk->hull_count;
}

static void unlist(rp_world *world, const rp_chunk *chunk) {
    rp_chunk_list *list = &world->rubble->lists[chunk->state];
    *(chunk->previous != NULL ? &chunk->previous->next : &list->first) = chunk->next;
    *(chunk->next != NULL ? &chunk->next->previous : &list->last) = chunk->previous;
    list->count--;
    list->hull_count -= chunk->hull_count;
}

void rp_chunk_turn(rp_world *world, rp_chunk *chunk, rp_chunk_state state) {
    unlist(world, chunk);
    enlist(world, chunk, state);
}

static float worth_of(const rp_ruin *ruin, const rp_piece *piece) {
    const rp_material *material = rp_material_of(ruin, piece->site, piece->parts[0]);
    if (material->explosion.strike != NULL) {
        return FLT_MAX;
    }
    return rp_material_is_debris(material, piece->mass.volume) ? 0 : piece->mass.kilograms;
}

static float reach_of(const rp_piece *piece) {
    rp_vec3 below = rp_vec3_subtract(piece->mass.centre, piece->own_box.lowest);
    rp_vec3 above = rp_vec3_subtract(piece->own_box.highest, piece->mass.centre);
    return rp_vec3_length(
        (rp_vec3){rp_max(below.x, above.x), rp_max(below.y, above.y), rp_max(below.z, above.z)});
}

rp_chunk *rp_chunk_create(rp_world *world, rp_piece *piece, rp_chunk_state state) {
    rp_chunk *chunk = rp_pool_take(&world->rubble->pool, sizeof *chunk);
    *chunk =
        (rp_chunk){.piece = piece, .worth = worth_of(world->ruin, piece), .reach = reach_of(piece)};
    piece->keeper = chunk;
    enlist(world, chunk, state);
    return chunk;
}

static void take_body(rp_world *world, rp_chunk *chunk) {
    if (chunk->bears_rubble) {
        rp_rubble_note_change(world, chunk->load_box);
    }
    if (chunk->body != NULL) {
        rp_rigid_remove(world->physics, chunk->body);
    }
    chunk->body = NULL;
}

void rp_chunk_destroy(rp_world *world, rp_chunk *chunk) {
    take_body(world, chunk);
    unlist(world, chunk);
    chunk->piece->keeper = NULL;
    rp_pool_give_back(&world->rubble->pool, chunk);
}

void rp_chunk_crumble(rp_world *world, rp_chunk *chunk) {
    const rp_piece *piece = chunk->piece;
    rp_culprit culprit = rp_breaking_piece_culprit(world, piece);
    take_body(world, chunk);
    rp_chunk_turn(world, chunk, RP_CHUNK_DOOMED);
    for (uint32_t index = 0; index < piece->part_count; index++) {
        rp_breaking_break(world, (rp_break){RP_BREAK_CRUMBLE, piece->site, piece->parts[index]},
                          culprit);
    }
}

// What lies on it is stirred only once it really moves, or two pieces could wake each other for
// ever.
void rp_chunk_wake(rp_world *world, rp_chunk *chunk) {
    take_body(world, chunk);
    rp_chunk_turn(world, chunk, RP_CHUNK_WAITING);
    chunk->bears_rubble = true;
    chunk->load_box = chunk->piece->box;
    world->rubble->is_quiet = true;
    rp_piece_move(world->ruin, chunk->piece, chunk->piece->pose);
    world->rubble->is_quiet = false;
}

static void begin_watch(const rp_world *world, rp_chunk *chunk) {
    chunk->woken_tick = world->stage.tick;
    chunk->still_tick = world->stage.tick;
}

void rp_chunk_give_body(rp_world *world, rp_chunk *chunk, uint32_t most_hulls) {
    rp_pool *pool = &world->rubble->pool;
    const rp_piece *piece = chunk->piece;
    const rp_material *material = rp_material_of(world->ruin, piece->site, piece->parts[0]);
    rp_hulls *hulls = rp_pool_take(pool, sizeof *hulls);
    rp_hulls_fit(hulls, rp_ruin_structure(world->ruin, piece->site), piece, most_hulls, pool);
    rp_rigid_options options = {.shapes = hulls->shapes,
                                .shape_count = hulls->count,
                                .mass = piece->mass,
                                .pose = piece->pose,
                                .velocity = piece->velocity,
                                .spin = piece->spin,
                                .friction = rp_max(material->friction, least_friction),
                                .spin_drag = spin_drag,
                                .collision_class = RP_CLASS_PIECE,
                                .forgives_overlaps = true,
                                .ghost_of = piece->is_resting ? piece : NULL,
                                .owner = chunk};
    chunk->body = rp_rigid_add(world->physics, &options);
    if (chunk->body != NULL) {
        unlist(world, chunk);
        chunk->hull_count = hulls->count;
        chunk->still_pose = piece->pose;
        begin_watch(world, chunk);
        enlist(world, chunk, piece->is_resting ? RP_CHUNK_ON_TRIAL : RP_CHUNK_MOVING);
    }
    rp_pool_give_back(pool, hulls);
}

rp_chunk *rp_chunk_of(const rp_rigid *body) {
    return body != NULL && rp_rigid_class(body) == RP_CLASS_PIECE ? rp_rigid_owner(body) : NULL;
}

void rp_chunk_tell_piece(rp_world *world, const rp_chunk *chunk) {
    rp_piece_move(world->ruin, chunk->piece, rp_rigid_pose_of(chunk->body));
    chunk->piece->velocity = rp_rigid_velocity(chunk->body);
    chunk->piece->spin = rp_rigid_spin(chunk->body);
}

// The tensor is inverted at the scale of its trace, so that any size is as exact as any other.
rp_vec3 rp_piece_spin_from(const rp_piece *piece, rp_vec3 moment) {
    const rp_inertia_tensor *inertia = &piece->mass.inertia;
    float scale = 1 / (inertia->xx + inertia->yy + inertia->zz);
    rp_matrix tensor = {rp_vec3_scale((rp_vec3){inertia->xx, inertia->xy, inertia->xz}, scale),
                        rp_vec3_scale((rp_vec3){inertia->xy, inertia->yy, inertia->yz}, scale),
                        rp_vec3_scale((rp_vec3){inertia->xz, inertia->yz, inertia->zz}, scale),
                        {0, 0, 0}};
    rp_matrix inverse = rp_matrix_inverse(&tensor);
    rp_vec3 own = rp_matrix_direction(&inverse, rp_direction_into(moment, &piece->placement));
    return rp_matrix_direction(&piece->placement, rp_vec3_scale(own, scale));
}

void rp_chunk_push(rp_chunk *chunk, rp_vec3 impulse, rp_vec3 place) {
    rp_piece *piece = chunk->piece;
    if (chunk->body != NULL) {
        rp_rigid_push(chunk->body, impulse, place);
        piece->velocity = rp_rigid_velocity(chunk->body);
        piece->spin = rp_rigid_spin(chunk->body);
        return;
    }
    rp_vec3 moment = rp_vec3_cross(rp_vec3_subtract(place, rp_piece_centre(piece)), impulse);
    piece->velocity = rp_vec3_along(piece->velocity, impulse, 1 / piece->mass.kilograms);
    piece->spin = rp_vec3_add(piece->spin, rp_piece_spin_from(piece, moment));
}

bool rp_rubble_push(rp_world *world, rp_piece *piece, rp_vec3 impulse, rp_vec3 place) {
    rp_chunk *chunk = piece->keeper;
    bool is_weak = rp_vec3_length(impulse) < least_waking_speed * piece->mass.kilograms;
    bool is_at_rest = piece->is_resting || (chunk != NULL && chunk->state == RP_CHUNK_ORPHANED);
    if ((is_weak && is_at_rest) || (chunk != NULL && chunk->state == RP_CHUNK_DOOMED)) {
        return false;
    }
    chunk = chunk != NULL ? chunk : rp_chunk_create(world, piece, RP_CHUNK_WAITING);
    if (is_at_rest) {
        rp_chunk_wake(world, chunk);
    }
    if (!is_weak) {
        begin_watch(world, chunk);
    }
    rp_chunk_push(chunk, impulse, place);
    return true;
}

void rp_rubble_stir(rp_world *world, rp_piece *piece) {
    rp_chunk *chunk = piece->keeper;
    if (chunk == NULL) {
        rp_chunk_create(world, piece, RP_CHUNK_STIRRED);
    } else if (chunk->state == RP_CHUNK_ON_TRIAL) {
        begin_watch(world, chunk);
    }
}

void rp_rubble_note_change(rp_world *world, rp_box box) {
    rp_rubble *rubble = world->rubble;
    if (!rubble->is_quiet) {
        rp_boxes_add(rubble->changed, &rubble->changed_count, RP_MAX_CHANGED_BOXES, box);
    }
}
