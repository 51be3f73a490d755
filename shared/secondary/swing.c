// Takes fixed steps between the moments of two frames.
#include "secondary/swing.h"

#include "anim/solver_math.h"
#include "secondary/constraints.h"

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

static uint32_t point_count_of(const rp_outfit *outfit) {
    return outfit->particle_count + 2 * outfit->collider_count;
}

static rp_swing_moment create_moment(rp_arena *arena, const rp_outfit *outfit) {
    return (rp_swing_moment){.points = RP_ARENA_NEW(arena, rp_vec3, point_count_of(outfit)),
                             .anchors = RP_ARENA_NEW(arena, rp_matrix, outfit->strand_count)};
}

static void forget_notifies(rp_swing *swing) {
    for (uint32_t index = 0; index < swing->outfit->cloth_count; index++) {
        swing->strengths[index].wanted = swing->outfit->cloths[index].strength;
    }
}

rp_swing *rp_swing_create(rp_arena *arena, const rp_outfit *outfit) {
    rp_swing *swing = RP_ARENA_NEW(arena, rp_swing, 1);
    swing->outfit = outfit;
    swing->particles = RP_ARENA_NEW(arena, rp_swing_particle, outfit->particle_count);
    swing->strengths = RP_ARENA_NEW(arena, rp_swing_strength, outfit->cloth_count);
    swing->earlier = create_moment(arena, outfit);
    swing->latest = create_moment(arena, outfit);
    swing->goals = RP_ARENA_NEW(arena, rp_vec3, point_count_of(outfit));
    swing->places = RP_ARENA_NEW(arena, rp_vec3, outfit->particle_count);
    for (uint32_t index = 0; index < outfit->strand_count; index++) {
        const rp_strand *strand = &outfit->strands[index];
        for (uint32_t depth = 0; depth < strand->count; depth++) {
            swing->particles[strand->first + depth].anchor = strand->anchor;
        }
    }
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

static rp_vec3 turned_point(const rp_matrix *turn, const rp_matrix *matrices, rp_bone_point point) {
    return rp_matrix_direction(turn, rp_matrix_point(&matrices[point.bone], point.offset));
}

static void take_moment(rp_swing *swing, const rp_matrix *matrices, const rp_swing_frame *frame) {
    const rp_outfit *outfit = swing->outfit;
    rp_swing_moment *moment = &swing->latest;
    rp_matrix turn = rp_matrix_of(
        &(rp_transform){.rotation = rp_quat_normalize(frame->rotation), .scale = {1, 1, 1}});
    rp_vec3 *point = moment->points;
    for (uint32_t index = 0; index < outfit->particle_count; index++) {
        *point++ = turned_point(&turn, matrices, outfit->particles[index].point);
    }
    for (uint32_t index = 0; index < outfit->collider_count; index++) {
        *point++ = turned_point(&turn, matrices, outfit->colliders[index].ends[0]);
        *point++ = turned_point(&turn, matrices, outfit->colliders[index].ends[1]);
    }
    for (uint32_t index = 0; index < outfit->strand_count; index++) {
        moment->anchors[index] =
            rp_matrix_multiply(&turn, &matrices[outfit->strands[index].anchor]);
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

static bool is_undisturbed(const rp_swing *swing) {
    const rp_swing_moment *earlier = &swing->earlier;
    const rp_swing_moment *latest = &swing->latest;
    for (uint32_t index = 0; index < point_count_of(swing->outfit); index++) {
        if (!is_within(earlier->points[index], latest->points[index], waking_metres)) {
            return false;
        }
    }
    return is_within(swing->felt_velocity, latest->velocity, waking_speed) &&
           is_within(earlier->wind, latest->wind, waking_speed) &&
           fabsf(earlier->ground - latest->ground) <= waking_metres;
}

static bool has_turned(rp_vec3 before, rp_vec3 after, float cosine) {
    return rp_vec3_dot(before, after) <
           cosine * sqrtf(rp_vec3_dot(before, before) * rp_vec3_dot(after, after));
}

static bool has_leapt(const rp_swing *swing, float seconds) {
    float cosine = rp_cos(rp_min(leap_angle + leap_angular_speed * seconds, greatest_leap_angle));
    for (uint32_t index = 0; index < swing->outfit->strand_count; index++) {
        const rp_matrix *before = &swing->earlier.anchors[index];
        const rp_matrix *after = &swing->latest.anchors[index];
        if (!is_within(before->origin, after->origin, leap_metres + leap_speed * seconds) ||
            has_turned(before->x, after->x, cosine) || has_turned(before->y, after->y, cosine)) {
            return true;
        }
    }
    return false;
}

// Stands the cloth still at the latest moment: in the shape that it has, or else in the pose's.
static void lay_out(rp_swing *swing) {
    const rp_outfit *outfit = swing->outfit;
    const rp_vec3 *goals = swing->latest.points;
    rp_obstacles obstacles = {0};
    rp_obstacles_place(&obstacles, outfit, goals + outfit->particle_count, swing->latest.ground);
    memcpy(swing->places, goals, outfit->particle_count * sizeof *goals);
    for (uint32_t number = 0; number < outfit->strand_count; number++) {
        const rp_strand *strand = &outfit->strands[number];
        for (uint32_t index = strand->first + 1U;
             swing->is_laid_out && index < strand->first + strand->count; index++) {
            rp_vec3 way = rp_matrix_direction(&swing->latest.anchors[number],
                                              swing->particles[index].ways[1]);
            swing->places[index] = rp_vec3_add(swing->places[index - 1], way);
        }
        rp_strand_confine(outfit, strand, &obstacles, goals, swing->places);
    }
    for (uint32_t index = 0; index < outfit->particle_count; index++) {
        swing->particles[index].place = swing->places[index];
        swing->particles[index].velocity = (rp_vec3){0};
        swing->particles[index].goal = goals[index];
    }
    swing->felt_velocity = swing->latest.velocity;
    swing->unspent_seconds = 0;
    swing->calm_seconds = 0;
}

typedef struct {
    float seconds;
    rp_vec3 jolt; // the change of the actor's velocity
    rp_vec3 air;  // its velocity past the actor
} step;

// Damping and drag are implicit, so that no rate of them is unstable.
static void move_freely(rp_swing *swing, const rp_strand *strand, const step *taken) {
    const rp_cloth *cloth = &swing->outfit->cloths[strand->cloth];
    rp_vec3 kick = rp_vec3_scale(taken->jolt, -cloth->inertia);
    kick.y -= cloth->gravity * taken->seconds;
    swing->places[strand->first] = swing->goals[strand->first];
    for (uint32_t index = strand->first + 1U; index < strand->first + strand->count; index++) {
        const rp_particle *settings = &swing->outfit->particles[index];
        const rp_swing_particle *particle = &swing->particles[index];
        rp_vec3 velocity = rp_vec3_add(particle->velocity, kick);
        velocity = rp_vec3_along(velocity, rp_vec3_subtract(particle->goal, particle->place),
                                 settings->stiffness * taken->seconds);
        velocity = rp_vec3_along(velocity, rp_vec3_subtract(swing->goals[index], particle->goal),
                                 settings->damping);
        velocity = rp_vec3_along(velocity, taken->air, settings->drag * taken->seconds);
        float resistance = 1 + (settings->damping + settings->drag) * taken->seconds;
        swing->places[index] =
            rp_vec3_along(particle->place, velocity, taken->seconds / resistance);
    }
}

static void finish_step(rp_swing *swing, float seconds) {
    float rate = 1 / seconds;
    float fastest_square = 0;
    for (uint32_t index = 0; index < swing->outfit->particle_count; index++) {
        rp_swing_particle *particle = &swing->particles[index];
        rp_vec3 velocity =
            rp_vec3_scale(rp_vec3_subtract(swing->places[index], particle->place), rate);
        float square = rp_vec3_dot(velocity, velocity);
        fastest_square = rp_max(fastest_square, square);
        particle->velocity = square > greatest_speed * greatest_speed
                                 ? rp_vec3_at_most(velocity, greatest_speed)
                                 : velocity;
        particle->place = swing->places[index];
        particle->goal = swing->goals[index];
    }
    bool is_calm = fastest_square < calm_speed * calm_speed;
    swing->calm_seconds = is_calm ? swing->calm_seconds + seconds : 0;
}

// The step ends that part of the way from the earlier moment to the latest.
static void take_step(rp_swing *swing, rp_obstacles *obstacles, float seconds, float part) {
    const rp_outfit *outfit = swing->outfit;
    const rp_swing_moment *earlier = &swing->earlier;
    const rp_swing_moment *latest = &swing->latest;
    for (uint32_t index = 0; index < point_count_of(outfit); index++) {
        swing->goals[index] = rp_vec3_blend(earlier->points[index], latest->points[index], part);
    }
    rp_obstacles_place(obstacles, outfit, swing->goals + outfit->particle_count,
                       earlier->ground + (latest->ground - earlier->ground) * part);

    rp_vec3 velocity = rp_vec3_blend(earlier->velocity, latest->velocity, part);
    step taken = {.seconds = seconds,
                  .jolt = rp_vec3_at_most(rp_vec3_subtract(velocity, swing->felt_velocity),
                                          greatest_acceleration * seconds)};
    swing->felt_velocity = rp_vec3_add(swing->felt_velocity, taken.jolt);
    rp_vec3 wind = rp_vec3_blend(earlier->wind, latest->wind, part);
    taken.air = rp_vec3_at_most(rp_vec3_subtract(wind, swing->felt_velocity), greatest_airspeed);

    for (uint32_t index = 0; index < outfit->strand_count; index++) {
        move_freely(swing, &outfit->strands[index], &taken);
        rp_strand_tension(&outfit->strands[index], swing->goals, swing->places);
    }
    rp_cross_links_solve(outfit, obstacles, swing->places);
    for (uint32_t index = 0; index < outfit->strand_count; index++) {
        rp_strand_confine(outfit, &outfit->strands[index], obstacles, swing->goals, swing->places);
    }
    finish_step(swing, seconds);
}

// After a cut there is no earlier moment to come from, and the steps are taken at the latest.
static void take_steps(rp_swing *swing, rp_obstacles *obstacles, float frame_seconds,
                       float step_seconds) {
    const float rounding_seconds = 1e-5F;
    swing->unspent_seconds += frame_seconds;
    while (swing->unspent_seconds > step_seconds - rounding_seconds) {
        swing->unspent_seconds -= step_seconds;
        take_step(swing, obstacles, step_seconds,
                  rp_clamp(1 - swing->unspent_seconds / frame_seconds, 0, 1));
    }
}

// Carries the particles on over the time since the last step, and confines them by the latest
// moment, so that the constraints hold in what is shown. False if that gives no numbers.
static bool show(rp_swing *swing, rp_obstacles *obstacles) {
    const rp_outfit *outfit = swing->outfit;
    const rp_vec3 *goals = swing->latest.points;
    rp_vec3 *places = swing->places;
    rp_obstacles_place(obstacles, outfit, goals + outfit->particle_count, swing->latest.ground);
    rp_vec3 sum = {0};
    for (uint32_t number = 0; number < outfit->strand_count; number++) {
        const rp_strand *strand = &outfit->strands[number];
        uint32_t end = strand->first + strand->count;
        places[strand->first] = goals[strand->first];
        for (uint32_t index = strand->first + 1U; index < end; index++) {
            const rp_swing_particle *particle = &swing->particles[index];
            rp_vec3 free =
                rp_vec3_along(particle->place, particle->velocity, swing->unspent_seconds);
            places[index] =
                rp_vec3_blend(goals[index], free, swing->strengths[strand->cloth].present);
        }
        rp_strand_confine(outfit, strand, obstacles, goals, places);
        rp_matrix inverse = rp_matrix_inverse(&swing->latest.anchors[number]);
        for (uint32_t index = strand->first + 1U; index < end; index++) {
            rp_vec3 *ways = swing->particles[index].ways;
            ways[1] =
                rp_matrix_direction(&inverse, rp_vec3_subtract(places[index], places[index - 1]));
            ways[0] = swing->is_laid_out ? ways[0] : ways[1];
            sum = rp_vec3_add(sum, rp_vec3_add(ways[1], swing->particles[index].velocity));
        }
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
        swing->particles[index].ways[0] = swing->particles[index].ways[1];
    }
    take_moment(swing, matrices, frame);
    bool is_asleep = swing->calm_seconds >= drowsy_seconds && !is_retuned && is_undisturbed(swing);
    if (swing->is_laid_out && !frame->is_cut && (seconds == 0 || is_asleep)) {
        return;
    }
    if (!swing->is_laid_out || frame->is_cut || frame->seconds > longest_frame_seconds ||
        has_leapt(swing, seconds)) {
        lay_out(swing);
        keep_moment(swing);
        take_moment(swing, matrices, frame);
    }
    rp_obstacles obstacles = {0};
    take_steps(swing, &obstacles, seconds,
               frame->is_coarse ? coarse_step_seconds : fine_step_seconds);
    swing->is_laid_out = show(swing, &obstacles);
    keep_moment(swing);
}
