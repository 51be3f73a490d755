// Pushes bodies apart by weight. Footprints are sorted into a grid afresh in each tick, and each
// looks at a bounded number of neighbours, so the cost is linear however they are packed.
#include "sim/crowd.h"

#include "character/movement.h"
#include "combat/damage_reactions.h"
#include "sim/service.h"

// A body's room on the ground.
typedef struct {
    float x, z;
    float radius;
    float bottom, top;
    float weight;
    float push_x, push_z;
    float pressure;       // the lengths of those pushes, added up
    float greatest_share; // of any overlap that it has to undo
    uint32_t cell;
    uint16_t slot;
    uint16_t obstacle; // the slot plus 1 of a body ahead that it touches, or 0
    bool is_fast;      // enough to bump into one
} rp_footprint;

// The grid's rows follow one another in one ring of cells, which far places share.
typedef struct rp_crowd {
    uint32_t count;
    float cell_size;
    uint32_t cell_count;    // a power of two
    uint32_t row_length;    // odd, so that a column visits every cell
    uint32_t *starts;       // of each cell among the sorted, and then their count
    uint32_t *places;       // of each of the unsorted among the sorted
    rp_footprint *unsorted; // in order of slot
    rp_footprint *sorted;
} rp_crowd;

enum { HORDE_BODIES = 512, LEAST_CELLS = 64, MOST_TRIED_IN_CELL = 6 };

// Metres a second for each of two equal bodies: enough to hold off a run, and too little to fling.
static const float push_speed = 8;

// An overlap below this is left alone, so that a crowd comes to rest.
static const float slack = 0.005F;

// Pushes that cancel out, by this much of its radius, bring a body to a stand.
static const float jamming_squeeze = 0.5F;

// A body this many times as heavy as another is not moved by it, so its client is not corrected.
static const float overwhelming_weight = 10;

static uint32_t cells_for(uint32_t count) {
    uint32_t cells = LEAST_CELLS;
    while (cells < 2 * count) {
        cells *= 4;
    }
    return cells;
}

static void create(rp_world *world) {
    rp_arena *arena = &world->pool.arena;
    world->crowd = RP_ARENA_NEW(arena, rp_crowd, 1);
    world->crowd->starts = RP_ARENA_NEW(arena, uint32_t, cells_for(world->slot_count) + 1);
    world->crowd->places = RP_ARENA_NEW(arena, uint32_t, world->slot_count);
    world->crowd->unsorted = RP_ARENA_NEW(arena, rp_footprint, world->slot_count);
    world->crowd->sorted = RP_ARENA_NEW(arena, rp_footprint, world->slot_count);
}

static rp_footprint footprint_of(const rp_game *game, const rp_state *state, uint32_t slot) {
    rp_capsule capsule = rp_body_capsule(game, state);
    rp_vec3 velocity = rp_body_of(state)->motion.velocity;
    return (rp_footprint){.x = capsule.feet.x,
                          .z = capsule.feet.z,
                          .radius = capsule.radius,
                          .bottom = capsule.feet.y,
                          .top = capsule.feet.y + capsule.height,
                          .weight = rp_pawn_of(game, state)->weight,
                          .slot = (uint16_t)slot,
                          .is_fast = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z) >
                                     game->damage->slowest_bump};
}

// A cell is as wide as the bodies of the thinnest eighth, to within a pawn.
static float cell_size_for(const rp_game *game, const uint16_t *counts, uint32_t total) {
    float best = FLT_MAX;
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        float radius = game->pawns[pawn].walker.radius;
        uint32_t covered = 0;
        for (uint32_t other = 0; counts[pawn] > 0 && other < game->pawn_names.list.count; other++) {
            covered += game->pawns[other].walker.radius <= radius ? counts[other] : 0;
        }
        best = 8 * covered >= total ? rp_min(best, radius) : best;
    }
    return 2 * best;
}

static void measure(rp_world *world) {
    const rp_game *game = world->surroundings.game;
    rp_crowd *crowd = world->crowd;
    uint16_t counts[RP_MAX_PAWNS] = {0};
    crowd->count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_state *state = world->stage.actors[slot].state;
        rp_stage_prefetch_ahead(&world->stage, slot, RP_BODY_PREFETCH_BYTES);
        if (state != NULL && rp_body_is_tangible(game, state) && !rp_body_of(state)->is_fallen) {
            crowd->unsorted[crowd->count++] = footprint_of(game, state, slot);
            counts[rp_body_of(state)->pawn]++;
        }
    }
    crowd->cell_size = cell_size_for(game, counts, crowd->count);
    crowd->cell_count = cells_for(crowd->count);
    crowd->row_length = (uint32_t)sqrtf((float)crowd->cell_count) + 1;
}

// Counted from beyond the world's edge, so that it is never negative.
static uint32_t band_of(const rp_crowd *crowd, float coordinate) {
    const double edge = 4.0 * RP_MAX_COORDINATE_METRES;
    return (uint32_t)(((double)coordinate + edge) / (double)crowd->cell_size);
}

static void sort(rp_crowd *crowd) {
    memset(crowd->starts, 0, (crowd->cell_count + 1) * sizeof(uint32_t));
    for (uint32_t index = 0; index < crowd->count; index++) {
        rp_footprint *footprint = &crowd->unsorted[index];
        uint32_t cell =
            band_of(crowd, footprint->z) * crowd->row_length + band_of(crowd, footprint->x);
        footprint->cell = cell & (crowd->cell_count - 1);
        crowd->starts[footprint->cell]++;
    }
    uint32_t *starts = crowd->starts;
    for (uint32_t cell = 0, total = 0, last = crowd->cell_count; cell <= last; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }
    for (uint32_t index = crowd->count; index-- > 0;) {
        crowd->places[index] = --crowd->starts[crowd->unsorted[index].cell];
        crowd->sorted[crowd->places[index]] = crowd->unsorted[index];
    }
}

// How much of their overlap the first undoes.
static float share_of(const rp_footprint *first, const rp_footprint *second) {
    if (first->weight >= overwhelming_weight * second->weight) {
        return 0;
    }
    if (second->weight >= overwhelming_weight * first->weight) {
        return 1;
    }
    return second->weight / (first->weight + second->weight);
}

static void push(const rp_world *world, rp_footprint *footprint, const rp_footprint *other,
                 rp_vec3 apart, float distance, float share) {
    footprint->push_x += apart.x * distance * share;
    footprint->push_z += apart.z * distance * share;
    footprint->pressure += distance * share;
    footprint->greatest_share = rp_max(footprint->greatest_share, share);
    if (footprint->is_fast && footprint->obstacle == 0) {
        rp_vec3 velocity = rp_body_of(world->stage.actors[footprint->slot].state)->motion.velocity;
        footprint->obstacle = rp_vec3_dot(velocity, apart) < 0 ? (uint16_t)(other->slot + 1) : 0;
    }
}

static inline void separate(const rp_world *world, rp_footprint *first, rp_footprint *second) {
    rp_vec3 offset = {second->x - first->x, 0, second->z - first->z};
    float room = first->radius + second->radius;
    float squared = offset.x * offset.x + offset.z * offset.z;
    if (squared >= (room - slack) * (room - slack) || second->bottom >= first->top ||
        first->bottom >= second->top) {
        return;
    }
    float distance = sqrtf(squared);
    rp_vec3 apart = distance > 1e-4F ? rp_vec3_scale(offset, 1 / distance)
                                     : rp_vec3_facing((float)second->slot, 0);
    float share = share_of(first, second);
    push(world, first, second, rp_vec3_scale(apart, -1), room - distance, share);
    push(world, second, first, apart, room - distance, 1 - share);
}

static bool is_wide(const rp_crowd *crowd, const rp_footprint *footprint) {
    return 2 * footprint->radius > crowd->cell_size;
}

// A pair with a wide body in it is that body's business, or the wider's, or else the earlier's.
static void separate_wide(const rp_world *world, rp_footprint *wide, uint32_t from, uint32_t to) {
    for (rp_footprint *other = &world->crowd->sorted[from]; from < to; from++, other++) {
        if (other->radius < wide->radius || (other->radius == wide->radius && other > wide)) {
            separate(world, wide, other);
        }
    }
}

static void visit_wide(const rp_world *world, rp_footprint *wide) {
    const rp_crowd *crowd = world->crowd;
    uint32_t reach = (uint32_t)(2 * wide->radius / crowd->cell_size) + 1;
    uint32_t span = 2 * reach + 1;
    if (span >= crowd->row_length - 2) {
        separate_wide(world, wide, 0, crowd->count);
        return;
    }
    for (uint32_t row = 0; row < span; row++) {
        uint32_t first =
            (wide->cell + (row - reach) * crowd->row_length - reach) & (crowd->cell_count - 1);
        uint32_t end = rp_min_u32(first + span, crowd->cell_count);
        separate_wide(world, wide, crowd->starts[first], crowd->starts[end]);
        separate_wide(world, wide, 0, crowd->starts[first + span - end]);
    }
}

static inline void separate_narrow(const rp_world *world, rp_footprint *narrow, uint32_t from,
                                   uint32_t to) {
    const rp_crowd *crowd = world->crowd;
    for (to = rp_min_u32(to, from + MOST_TRIED_IN_CELL); from < to; from++) {
        if (!is_wide(crowd, &crowd->sorted[from])) {
            separate(world, narrow, &crowd->sorted[from]);
        }
    }
}

// Half of the cells around it: those in the other half come to it.
static void visit_narrow(const rp_world *world, uint32_t index) {
    const rp_crowd *crowd = world->crowd;
    rp_footprint *narrow = &crowd->sorted[index];
    uint32_t row = crowd->row_length;
    const uint32_t offsets[] = {1, row - 1, row, row + 1};
    separate_narrow(world, narrow, index + 1, crowd->starts[narrow->cell + 1]);
    for (size_t side = 0; side < RP_COUNT_OF(offsets); side++) {
        uint32_t cell = (narrow->cell + offsets[side]) & (crowd->cell_count - 1);
        separate_narrow(world, narrow, crowd->starts[cell], crowd->starts[cell + 1]);
    }
}

// Of two that run at each other, the faster is the runner.
static void bump(rp_world *world, const rp_footprint *footprint) {
    rp_actor *runner = &world->stage.actors[footprint->slot];
    rp_actor *other = &world->stage.actors[footprint->obstacle - 1];
    const rp_motion *own = &rp_body_of(runner->state)->motion;
    const rp_motion *others = &rp_body_of(other->state)->motion;
    rp_vec3 towards = rp_vec3_normalize(
        (rp_vec3){others->position.x - own->position.x, 0, others->position.z - own->position.z});
    float speed = rp_vec3_dot(own->velocity, towards);
    float oncoming = -rp_vec3_dot(others->velocity, towards);
    if (speed >= oncoming && speed + oncoming > 0) {
        rp_react_to_bump(&world->stage, runner, other, towards, speed + oncoming);
    }
}

// A body that is squeezed from several sides gives up its last step. Otherwise each rank of a
// horde would press on the one before it, until they all stood on one spot.
static rp_vec3 step_back(const rp_world *world, const rp_footprint *footprint, float squeeze) {
    const rp_state *state = world->stage.actors[footprint->slot].state;
    rp_vec3 velocity = rp_body_of(state)->motion.velocity;
    float part = rp_min(squeeze / (jamming_squeeze * footprint->radius), 1);
    return rp_vec3_scale((rp_vec3){velocity.x, 0, velocity.z},
                         -part * rp_own_tick_seconds(&world->stage, state));
}

// A shove costs as much as a step. In a horde, a body without a player gets one in every other
// tick.
static uint32_t ticks_between_shoves(const rp_world *world, uint32_t slot) {
    return world->crowd->count >= HORDE_BODIES && world->pilots[slot] == 0 ? 2 : 1;
}

static void shove(rp_world *world, const rp_footprint *footprint) {
    uint32_t ticks = ticks_between_shoves(world, footprint->slot);
    if (footprint->pressure == 0 || (world->stage.tick + footprint->slot) % ticks != 0) {
        return;
    }
    rp_vec3 net = {footprint->push_x, 0, footprint->push_z};
    float length = rp_vec3_length(net);
    float allowed =
        push_speed * rp_max(2 * footprint->greatest_share, 1) / (float)world->stage.tick_rate;
    allowed *= (float)ticks;
    rp_vec3 back = step_back(world, footprint, footprint->pressure - length);
    rp_vec3 displacement = rp_vec3_along(rp_vec3_scale(back, (float)ticks), net,
                                         length > allowed ? allowed / length : 1);
    rp_character_shove(&world->stage, &world->stage.actors[footprint->slot], displacement);
}

static void push_apart(rp_world *world) {
    rp_crowd *crowd = world->crowd;
    measure(world);
    if (crowd->count < 2) {
        return;
    }
    sort(crowd);
    for (uint32_t index = 0; index < crowd->count; index++) {
        if (is_wide(crowd, &crowd->sorted[index])) {
            visit_wide(world, &crowd->sorted[index]);
        } else {
            visit_narrow(world, index);
        }
    }
    for (uint32_t index = 0; index < crowd->count; index++) {
        if (crowd->sorted[index].obstacle != 0) {
            bump(world, &crowd->sorted[index]);
        }
    }
    for (uint32_t index = 0; index < crowd->count; index++) {
        rp_stage_prefetch_ahead(&world->stage, crowd->unsorted[index].slot, RP_BODY_PREFETCH_BYTES);
        shove(world, &crowd->sorted[crowd->places[index]]);
    }
}

bool rp_crowd_has_pushed(const rp_world *world, uint32_t slot) {
    const rp_crowd *crowd = world->crowd;
    for (uint32_t index = 0; crowd->count >= 2 && index < crowd->count; index++) {
        if (crowd->sorted[index].slot == slot) {
            return crowd->sorted[index].pressure > 0;
        }
    }
    return false;
}

const rp_service rp_crowd_service = {
    .create = create, .after_step = push_apart, .phase = RP_WORK_MOVEMENT};
