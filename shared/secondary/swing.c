// Takes fixed steps between the moments of two frames.
#include "secondary/swing.h"

#include "anim/solver_math.h"

static const float fine_step_seconds = 1.0F / 120;
static const float coarse_step_seconds = 1.0F / 40;

// Of a longer frame, only this much is simulated.
static const float longest_frame_seconds = 0.2F;

// A correction can change a velocity at once, and no cloth should crack like a whip for that.
static const float greatest_acceleration = 80;
static const float greatest_speed = 20; // past the actor
static const float greatest_airspeed = 40;
static const float furthest_ground_metres = 100;

// An anchor that goes further in one frame has been cut to another pose.
static const float leap_metres = 0.3F;
static const float leap_speed = 15;
static const float leap_angle = 45 * RP_RADIANS_PER_DEGREE;
static const float leap_angular_speed = 25;
static const float greatest_leap_angle = 110 * RP_RADIANS_PER_DEGREE;

// It sleeps after being this slow for this long, until something changes by as much as these.
static const float calm_speed = 0.002F;
static const float drowsy_seconds = 0.5F;
static const float waking_metres = 0.001F;
static const float waking_speed = 0.01F;

static rp_vec3_row *create_rows(rp_arena *arena, const rp_outfit *outfit) {
    return RP_ARENA_NEW(arena, rp_vec3_row, outfit->row_count);
}

static rp_swing_moment create_moment(rp_arena *arena, const rp_outfit *outfit) {
    return (rp_swing_moment){.goals = create_rows(arena, outfit),
                             .collider_ends =
                                 RP_ARENA_NEW(arena, rp_vec3, (size_t)2 * outfit->collider_count),
                             .anchors = RP_ARENA_NEW(arena, rp_matrix, outfit->anchors.count)};
}

static void forget_notifies(rp_swing *swing) {
    for (uint32_t index = 0; index < swing->outfit->cloth_count; index++) {
        swing->strengths[index].wanted = swing->outfit->cloths[index].strength;
    }
}

rp_swing *rp_swing_create(rp_arena *arena, const rp_outfit *outfit) {
    rp_swing *swing = RP_ARENA_NEW(arena, rp_swing, 1);
    *swing =
        (rp_swing){.outfit = outfit,
                   .ways = RP_ARENA_NEW(arena, rp_swing_way, outfit->particle_count),
                   .strengths = RP_ARENA_NEW(arena, rp_swing_strength, outfit->cloth_count),
                   .earlier = create_moment(arena, outfit),
                   .latest = create_moment(arena, outfit),
                   .places = create_rows(arena, outfit),
                   .velocities = create_rows(arena, outfit),
                   .goals = create_rows(arena, outfit),
                   .next_places = create_rows(arena, outfit),
                   .next_goals = create_rows(arena, outfit),
                   .colliders = RP_ARENA_NEW(arena, rp_placed_collider, outfit->collider_count),
                   .inverse_anchors = RP_ARENA_NEW(arena, rp_matrix, outfit->anchors.count)};
    forget_notifies(swing);
    return swing;
}

void rp_swing_notify(rp_swing *swing, uint16_t tag) {
    for (uint32_t index = 0; index < swing->outfit->cloth_count; index++) {
        const rp_cloth *cloth = &swing->outfit->cloths[index];
        for (uint32_t notify = 0; notify < cloth->notify_count; notify++) {
            if (cloth->notifies[notify].tag == tag) {
                swing->strengths[index].wanted = cloth->notifies[notify].strength;
            }
        }
    }
}

// Returns whether any has changed.
static bool ease_strengths(rp_swing *swing, float seconds) {
    bool has_changed = false;
    for (uint32_t index = 0; index < swing->outfit->cloth_count; index++) {
        rp_swing_strength *strength = &swing->strengths[index];
        float most = swing->is_laid_out ? seconds / swing->outfit->cloths[index].blend_seconds : 1;
        has_changed |= strength->present != strength->wanted;
        strength->present =
            rp_clamp(strength->wanted, strength->present - most, strength->present + most);
    }
    forget_notifies(swing);
    return has_changed;
}

static rp_vec3 sane(rp_vec3 vector) {
    return rp_vec3_is_finite(vector) ? vector : (rp_vec3){0};
}

static RP_ALWAYS_INLINE rp_vec3 turned_point(const rp_matrix *turn, const rp_matrix *matrices,
                                             rp_bone_point point) {
    return rp_matrix_direction(turn, rp_matrix_point(&matrices[point.bone], point.offset));
}

static void take_moment(rp_swing *swing, const rp_matrix *matrices, const rp_swing_frame *frame) {
    const rp_outfit *outfit = swing->outfit;
    rp_swing_moment *moment = &swing->latest;
    rp_matrix turn = rp_matrix_of(
        &(rp_transform){.rotation = rp_quat_normalize(frame->rotation), .scale = {1, 1, 1}});
    for (uint32_t index = 0; index < outfit->particle_count; index++) {
        const rp_particle *particle = &outfit->particles[index];
        rp_slot_set(moment->goals, particle->slot, turned_point(&turn, matrices, particle->point));
    }
    for (uint32_t index = 0; index < 2 * outfit->collider_count; index++) {
        moment->collider_ends[index] =
            turned_point(&turn, matrices, outfit->colliders[index / 2].ends[index % 2]);
    }
    for (uint32_t index = 0; index < outfit->anchors.count; index++) {
        moment->anchors[index] = rp_matrix_multiply(&turn, &matrices[outfit->anchors.items[index]]);
    }
    moment->velocity = sane(frame->velocity);
    moment->wind = sane(frame->wind);
    moment->ground =
        rp_clamp(rp_finite(frame->ground), -furthest_ground_metres, furthest_ground_metres);
}

static bool is_within(rp_vec3 first, rp_vec3 second, float distance) {
    rp_vec3 gap = rp_vec3_subtract(first, second);
    return rp_vec3_dot(gap, gap) <= distance * distance;
}

// Of any goal or collider, between the two moments.
static float greatest_travel(const rp_swing *swing) {
    const rp_swing_moment *earlier = &swing->earlier;
    const rp_swing_moment *latest = &swing->latest;
    rp_floats squares = rp_floats_all(0);
    for (uint32_t row = 0; row < swing->outfit->row_count; row++) {
        rp_vec3s travel = rp_rows_between(&earlier->goals[row], &latest->goals[row]);
        squares = rp_floats_max(rp_vec3s_dot(travel, travel), squares);
    }
    float lanes[RP_FLOATS];
    rp_floats_store(lanes, squares);
    float square = 0;
    for (uint32_t lane = 0; lane < RP_FLOATS; lane++) {
        square = rp_max(lanes[lane], square);
    }
    for (uint32_t index = 0; index < 2 * swing->outfit->collider_count; index++) {
        rp_vec3 travel =
            rp_vec3_subtract(latest->collider_ends[index], earlier->collider_ends[index]);
        square = rp_max(rp_vec3_dot(travel, travel), square);
    }
    return sqrtf(square);
}

static bool is_undisturbed(const rp_swing *swing) {
    const rp_swing_moment *earlier = &swing->earlier;
    const rp_swing_moment *latest = &swing->latest;
    return greatest_travel(swing) <= waking_metres &&
           is_within(swing->felt_velocity, latest->velocity, waking_speed) &&
           is_within(earlier->wind, latest->wind, waking_speed) &&
           fabsf(earlier->ground - latest->ground) <= waking_metres;
}

static bool has_turned(rp_vec3 before, rp_vec3 after, float cosine) {
    return rp_vec3_dot(before, after) <
           cosine * sqrtf(rp_vec3_dot(before, before) * rp_vec3_dot(after, after));
}

static bool has_leapt(const rp_swing *swing, float seconds) {
    float cosine = rp_cos(rp_min(leap_angle + leap_angular_speed * seconds, greatest_leap_angle));
    for (uint32_t index = 0; index < swing->outfit->anchors.count; index++) {
        const rp_matrix *before = &swing->earlier.anchors[index];
        const rp_matrix *after = &swing->latest.anchors[index];
        if (!is_within(before->origin, after->origin, leap_metres + leap_speed * seconds) ||
            has_turned(before->x, after->x, cosine) || has_turned(before->y, after->y, cosine)) {
            return true;
        }
    }
    return false;
}

// That part of the way from one moment to the latest. Its places are still to be filled in.
static rp_cloth_scene scene_at(rp_swing *swing, const rp_swing_moment *from, float part) {
    const rp_outfit *outfit = swing->outfit;
    const rp_swing_moment *to = &swing->latest;
    for (uint32_t row = 0; row < outfit->row_count; row++) {
        rp_vec3s_store(&swing->next_goals[row],
                       rp_vec3s_blend(rp_vec3s_load(&from->goals[row]),
                                      rp_vec3s_load(&to->goals[row]), rp_floats_all(part)));
    }
    for (size_t index = 0; index < outfit->collider_count; index++) {
        const rp_vec3 *before = &from->collider_ends[2 * index];
        const rp_vec3 *after = &to->collider_ends[2 * index];
        rp_vec3 start = rp_vec3_blend(before[0], after[0], part);
        rp_vec3 axis = rp_vec3_subtract(rp_vec3_blend(before[1], after[1], part), start);
        swing->colliders[index] = (rp_placed_collider){
            start, axis, 1 / (rp_vec3_dot(axis, axis) + 1e-12F), outfit->colliders[index].radius};
    }
    return (rp_cloth_scene){outfit, swing->next_goals, swing->next_places, swing->colliders,
                            from->ground + (to->ground - from->ground) * part};
}

// Stands the cloth still at the latest moment: in the shape that it has, or else in the pose's.
static void lay_out(rp_swing *swing) {
    const rp_outfit *outfit = swing->outfit;
    size_t bytes = outfit->row_count * sizeof(rp_vec3_row);
    rp_cloth_scene scene = scene_at(swing, &swing->latest, 1);
    memcpy(scene.places, scene.goals, bytes);
    for (uint32_t index = 0; swing->is_laid_out && index < outfit->particle_count; index++) {
        const rp_particle *particle = &outfit->particles[index];
        if (!particle->is_root) {
            rp_vec3 way = rp_matrix_direction(&swing->latest.anchors[particle->anchor],
                                              swing->ways[index].latest);
            rp_slot_set(scene.places, particle->slot,
                        rp_vec3_add(rp_slot_get(scene.places, particle->slot - RP_FLOATS), way));
        }
    }
    rp_confine_strands(&scene);
    memcpy(swing->places, scene.places, bytes);
    memcpy(swing->goals, scene.goals, bytes);
    memset(swing->velocities, 0, bytes);
    swing->felt_velocity = swing->latest.velocity;
    swing->unspent_seconds = 0;
    swing->calm_seconds = 0;
}

typedef struct {
    float seconds;
    float pose_speed; // of its fastest goal or collider
    rp_vec3 jolt;     // the change of the actor's velocity
    rp_vec3 air;      // its velocity past the actor
} step;

// Damping and drag are implicit, so that no rate of them is unstable.
static void move_freely(rp_swing *swing, uint32_t index, const step *taken) {
    const rp_particle_row *row = &swing->outfit->rows[index];
    float seconds = taken->seconds;
    rp_vec3s place = rp_vec3s_load(&swing->places[index]);
    rp_vec3s goal = rp_vec3s_load(&swing->goals[index]);
    rp_vec3s next_goal = rp_vec3s_load(&swing->next_goals[index]);
    rp_floats damping = rp_floats_load(row->damping);
    rp_floats drag = rp_floats_load(row->drag) * seconds;
    rp_vec3s velocity = rp_vec3s_load(&swing->velocities[index]);
    velocity.y -= rp_floats_load(row->gravity) * seconds;
    velocity = rp_vec3s_along(velocity, rp_vec3s_all(taken->jolt), -rp_floats_load(row->inertia));
    velocity = rp_vec3s_along(velocity, rp_vec3s_subtract(goal, place),
                              rp_floats_load(row->stiffness) * seconds);
    velocity = rp_vec3s_along(velocity, rp_vec3s_subtract(next_goal, goal), damping);
    velocity = rp_vec3s_along(velocity, rp_vec3s_all(taken->air), drag);
    place = rp_vec3s_along(place, velocity, seconds / (1 + damping * seconds + drag));
    rp_vec3s_store(&swing->next_places[index],
                   rp_vec3s_choose(rp_floats_load(row->presence) > 0, place, next_goal));
}

// A particle that slips round a collider is moved far at once. So that this flings nothing, being
// confined adds no more to its speed than the fastest part of the pose has.
static void confine_and_finish(rp_swing *swing, const rp_cloth_scene *scene, const step *taken) {
    float seconds = taken->seconds;
    for (uint32_t row = 0; row < swing->outfit->row_count; row++) {
        rp_vec3s_store(&swing->velocities[row],
                       rp_rows_between(&swing->places[row], &scene->places[row]));
    }
    rp_confine_strands(scene);
    rp_floats_mask stirs = {0};
    for (uint32_t row = 0; row < swing->outfit->row_count; row++) {
        rp_floats free_speed = rp_vec3s_length(rp_vec3s_load(&swing->velocities[row])) / seconds;
        rp_floats limit =
            rp_floats_min(free_speed + taken->pose_speed, rp_floats_all(greatest_speed));
        rp_vec3s travel = rp_rows_between(&swing->places[row], &scene->places[row]);
        rp_floats distance = rp_vec3s_length(travel);
        stirs |= distance > calm_speed * seconds;
        rp_floats rate = rp_floats_min(limit / distance, rp_floats_all(1 / seconds));
        rp_vec3s_store(&swing->velocities[row], rp_vec3s_scale(travel, rate));
        swing->places[row] = swing->next_places[row];
        swing->goals[row] = swing->next_goals[row];
    }
    swing->calm_seconds = rp_floats_bits(stirs) == 0 ? swing->calm_seconds + seconds : 0;
}

// The step ends that part of the way from the earlier moment to the latest.
static void take_step(rp_swing *swing, step taken, float part) {
    const rp_swing_moment *earlier = &swing->earlier;
    const rp_swing_moment *latest = &swing->latest;
    rp_vec3 velocity = rp_vec3_blend(earlier->velocity, latest->velocity, part);
    taken.jolt = rp_vec3_at_most(rp_vec3_subtract(velocity, swing->felt_velocity),
                                 greatest_acceleration * taken.seconds);
    swing->felt_velocity = rp_vec3_add(swing->felt_velocity, taken.jolt);
    rp_vec3 wind = rp_vec3_blend(earlier->wind, latest->wind, part);
    taken.air = rp_vec3_at_most(rp_vec3_subtract(wind, swing->felt_velocity), greatest_airspeed);

    rp_cloth_scene scene = scene_at(swing, earlier, part);
    for (uint32_t row = 0; row < swing->outfit->row_count; row++) {
        move_freely(swing, row, &taken);
    }
    rp_solve_tension(&scene);
    rp_solve_links(&scene);
    confine_and_finish(swing, &scene, &taken);
}

static void take_steps(rp_swing *swing, float frame_seconds, float step_seconds) {
    const float rounding_seconds = 1e-5F;
    step taken = {.seconds = step_seconds,
                  .pose_speed = greatest_travel(swing) / rp_max(frame_seconds, rounding_seconds)};
    swing->unspent_seconds += frame_seconds;
    while (swing->unspent_seconds > step_seconds - rounding_seconds) {
        swing->unspent_seconds -= step_seconds;
        take_step(swing, taken, rp_clamp(1 - swing->unspent_seconds / frame_seconds, 0, 1));
    }
}

// Carries the particles on over the time since the last step, and confines them by the latest
// moment, so that the constraints hold in what is shown.
static void place_for_show(rp_swing *swing) {
    rp_cloth_scene scene = scene_at(swing, &swing->latest, 1);
    for (uint32_t row = 0; row < swing->outfit->row_count; row++) {
        float strengths[RP_FLOATS];
        for (uint32_t lane = 0; lane < RP_FLOATS; lane++) {
            strengths[lane] = swing->strengths[swing->outfit->rows[row].cloths[lane]].present;
        }
        rp_vec3s swung = rp_vec3s_along(rp_vec3s_load(&swing->places[row]),
                                        rp_vec3s_load(&swing->velocities[row]),
                                        rp_floats_all(swing->unspent_seconds));
        rp_vec3s_store(&scene.places[row], rp_vec3s_blend(rp_vec3s_load(&scene.goals[row]), swung,
                                                          rp_floats_load(strengths)));
    }
    rp_confine_strands(&scene);
}

// From the places for show. False if they are no numbers.
static bool note_ways(rp_swing *swing) {
    const rp_outfit *outfit = swing->outfit;
    for (uint32_t index = 0; index < outfit->anchors.count; index++) {
        swing->inverse_anchors[index] = rp_matrix_inverse(&swing->latest.anchors[index]);
    }
    rp_vec3 sum = {0};
    for (uint32_t index = 0; index < outfit->particle_count; index++) {
        const rp_particle *particle = &outfit->particles[index];
        if (particle->is_root) {
            continue;
        }
        rp_vec3 bone =
            rp_vec3_subtract(rp_slot_get(swing->next_places, particle->slot),
                             rp_slot_get(swing->next_places, particle->slot - RP_FLOATS));
        rp_swing_way *way = &swing->ways[index];
        way->latest = rp_matrix_direction(&swing->inverse_anchors[particle->anchor], bone);
        way->earlier = swing->is_laid_out ? way->earlier : way->latest;
        sum = rp_vec3_add(sum, way->latest);
    }
    return rp_vec3_is_finite(sum);
}

static void keep_moment(rp_swing *swing) {
    rp_swing_moment spare = swing->earlier;
    swing->earlier = swing->latest;
    swing->latest = spare;
}

void rp_swing_advance(rp_swing *swing, const rp_matrix *matrices, const rp_swing_frame *frame) {
    float seconds = rp_clamp(rp_finite(frame->seconds), 0, longest_frame_seconds);
    bool is_retuned = ease_strengths(swing, seconds);
    for (uint32_t index = 0; index < swing->outfit->particle_count; index++) {
        swing->ways[index].earlier = swing->ways[index].latest;
    }
    take_moment(swing, matrices, frame);
    bool is_asleep = swing->calm_seconds >= drowsy_seconds && !is_retuned && is_undisturbed(swing);
    if (swing->is_laid_out && !frame->is_cut && (seconds == 0 || is_asleep)) {
        return;
    }
    if (!swing->is_laid_out || frame->is_cut || frame->seconds > longest_frame_seconds ||
        has_leapt(swing, seconds)) {
        lay_out(swing);
        keep_moment(swing); // there is no earlier one to come from
        take_moment(swing, matrices, frame);
    }
    take_steps(swing, seconds, frame->is_coarse ? coarse_step_seconds : fine_step_seconds);
    place_for_show(swing);
    swing->is_laid_out = note_ways(swing);
    keep_moment(swing);
}
