#include "character/crawl.h"

#include "character/mover.h"
#include "character/surface.h"

enum { MAX_TURNS = 4 };

// A part of a move is short enough to roll at most 27 degrees round an edge.
static const float part_radii = 0.5F;

// Of two surfaces that are as near as each other, this favours the one that it is on.
static const float loyalty_metres = 2e-4F;

// The cosine of 0.1 degrees.
static const float same_normal = 0.9999985F;

static bool is_floor(rp_vec3 normal) {
    return normal.y > RP_FLOOR_NORMAL_Y;
}

static rp_vec3 wall_of(const rp_grip *grip) {
    return (rp_vec3){grip->wall_x, 0, grip->wall_z};
}

static void set_wall(rp_grip *grip, rp_vec3 direction) {
    rp_vec3 level = rp_vec3_normalize((rp_vec3){direction.x, 0, direction.z});
    grip->wall_x = level.x;
    grip->wall_z = level.z;
}

void rp_grip_steer(rp_grip *grip, rp_vec3 intent) {
    bool goes_on = rp_vec3_dot(intent, wall_of(grip)) > 0;
    if (is_floor(grip->normal)) {
        grip->is_from_ceiling = false;
        grip->came_down = false;
        set_wall(grip, intent);
    } else if (!rp_is_ceiling(grip->normal)) {
        grip->is_from_ceiling = grip->is_from_ceiling && goes_on;
        grip->came_down = rp_vec3_dot(intent, grip->normal) > 0;
        set_wall(grip, rp_vec3_scale(grip->normal, grip->came_down ? 1 : -1));
    } else if (grip->is_from_ceiling || !goes_on) {
        grip->is_from_ceiling = true;
        set_wall(grip, intent);
    }
}

// Folded up a wall and on to the ceiling, a pace is mirrored in that wall.
static rp_vec3 mirror(const rp_grip *grip, rp_vec3 pace) {
    if (grip->is_from_ceiling || !rp_is_ceiling(grip->normal)) {
        return pace;
    }
    return rp_vec3_along(pace, wall_of(grip), -2 * rp_vec3_dot(pace, wall_of(grip)));
}

static bool folds_from_ceiling(const rp_grip *grip) {
    return rp_is_ceiling(grip->normal) || (grip->is_from_ceiling && !is_floor(grip->normal));
}

rp_vec3 rp_grip_fold(const rp_grip *grip, rp_vec3 pace) {
    return rp_onto_surface(mirror(grip, pace), grip->normal, folds_from_ceiling(grip));
}

rp_vec3 rp_grip_unfold(const rp_grip *grip, rp_vec3 along) {
    return mirror(grip, rp_off_surface(along, grip->normal, folds_from_ceiling(grip)));
}

static rp_pill ball_of(const rp_mover *mover) {
    rp_pill ball = {.base = mover->position, .radius = mover->walker->radius};
    ball.base.y += ball.radius;
    return ball;
}

// The common case, where nothing nearby is in the way and it ends on the plane that it is on.
static bool cross_open_face(rp_mover *mover, rp_vec3 normal, rp_vec3 move) {
    rp_pill ball = ball_of(mover);
    rp_vec3 end = rp_vec3_add(ball.base, move);
    float reach = ball.radius + RP_OVERLAP_METRES;
    rp_box box = rp_box_join((rp_box){ball.base, ball.base}, (rp_box){end, end});
    rp_level_gather(mover->level, rp_box_grow(box, reach), &mover->nearby);
    float gap = FLT_MAX;
    for (uint32_t index = 0; index < mover->nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&mover->nearby, index);
        rp_plane_gap plane = rp_facet_plane_gap(facet, &ball);
        float end_gap = plane.gap + rp_vec3_dot(plane.normal, move);
        if (rp_min(plane.gap, end_gap) < -RP_OVERLAP_METRES) {
            if (rp_facet_nearest(facet, &ball).gap < rp_vec3_length(move)) {
                return false;
            }
        } else if (gap == FLT_MAX && end_gap <= RP_OVERLAP_METRES &&
                   rp_vec3_dot(plane.normal, normal) > same_normal && rp_facet_covers(facet, end)) {
            gap = end_gap;
        }
    }
    if (gap != FLT_MAX) {
        mover->position = rp_vec3_along(rp_vec3_add(mover->position, move), normal, -gap);
    }
    return gap != FLT_MAX;
}

// Goes onto a surface that it has run into, and returns its velocity. If that would lead straight
// back, it follows the crease instead, on whichever of the two takes it on faster.
static rp_vec3 meet(rp_grip *grip, rp_vec3 normal, rp_vec3 pace) {
    rp_grip next = *grip;
    next.normal = normal;
    grip->is_from_ceiling = grip->is_from_ceiling && !is_floor(normal);
    next.is_from_ceiling = grip->is_from_ceiling;
    rp_vec3 onwards = rp_grip_fold(&next, pace);
    if (rp_vec3_dot(onwards, grip->normal) >= 0) {
        *grip = next;
        return onwards;
    }
    rp_vec3 crease = rp_vec3_normalize(rp_vec3_cross(grip->normal, normal));
    float speed = rp_vec3_dot(rp_grip_fold(grip, pace), crease);
    float next_speed = rp_vec3_dot(onwards, crease);
    if (speed * next_speed >= 0 && fabsf(next_speed) > fabsf(speed)) {
        *grip = next;
        speed = next_speed;
    }
    return rp_vec3_scale(crease, speed);
}

// Closes the gap to the nearest surface. Nothing else can be in the way of that.
static bool cling(rp_mover *mover, rp_grip *grip, float reach) {
    rp_pill ball = ball_of(mover);
    rp_contact nearest = {.gap = FLT_MAX};
    float best = reach;
    for (uint32_t index = 0; index < mover->nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&mover->nearby, index);
        if (rp_facet_plane_gap(facet, &ball).gap - loyalty_metres >= best) {
            continue;
        }
        rp_contact contact = rp_facet_nearest(facet, &ball);
        float score = contact.gap - loyalty_metres * rp_vec3_dot(contact.normal, grip->normal);
        if (score < best) {
            best = score;
            nearest = contact;
        }
    }
    if (nearest.gap == FLT_MAX) {
        return false;
    }
    mover->position = rp_vec3_along(mover->position, nearest.normal, -rp_max(nearest.gap, 0));
    grip->normal = nearest.normal;
    return true;
}

// Returns whether it still has a grip.
static bool crawl_part(rp_mover *mover, rp_grip *grip, rp_vec3 pace, float seconds) {
    float reach = rp_vec3_length(pace) * seconds + mover->walker->radius / 16;
    rp_mover_prepare(mover, 2 * reach, 2 * reach, 2 * reach);
    rp_vec3 velocity = rp_grip_fold(grip, pace);
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        rp_hit hit = rp_mover_sweep(mover, rp_vec3_scale(velocity, seconds));
        if (hit.fraction == 1) {
            break;
        }
        seconds *= 1 - hit.fraction;
        velocity = meet(grip, hit.normal, pace);
    }
    return cling(mover, grip, reach);
}

void rp_crawl(rp_motion *motion, rp_grip *grip, const rp_walker *ball, const rp_level *level,
              float seconds) {
    rp_vec3 pace = motion->velocity;
    float radii = rp_vec3_length(pace) * seconds / ball->radius;
    if (radii > RP_MAX_CRAWL_RADII) {
        seconds *= RP_MAX_CRAWL_RADII / radii;
        radii = RP_MAX_CRAWL_RADII;
    }
    rp_mover mover;
    rp_mover_begin(&mover, ball, level, motion->position, pace);
    if (cross_open_face(&mover, grip->normal, rp_vec3_scale(rp_grip_fold(grip, pace), seconds))) {
        motion->position = mover.position;
        return;
    }
    uint32_t parts = 1 + (uint32_t)(radii / part_radii);
    for (uint32_t part = 0; part < parts && motion->is_grounded; part++) {
        motion->is_grounded = crawl_part(&mover, grip, pace, seconds / (float)parts);
    }
    if (!motion->is_grounded) {
        motion->velocity = rp_grip_fold(grip, pace);
    } else if (rp_vec3_distance(mover.position, motion->position) < radii * ball->radius / 100) {
        motion->velocity = (rp_vec3){0};
    }
    motion->position = mover.position;
}

void rp_crawl_fall(rp_motion *motion, rp_grip *grip, const rp_walker *ball, const rp_level *level,
                   float seconds) {
    rp_vec3 move = rp_vec3_scale(motion->velocity, seconds);
    move.y = rp_walker_fall(ball, &motion->velocity.y, seconds);
    rp_mover mover;
    rp_mover_begin(&mover, ball, level, motion->position, motion->velocity);
    rp_mover_prepare(&mover, rp_sideways_length(move), rp_max(-move.y, 0), rp_max(move.y, 0));
    rp_hit hit = rp_mover_sweep(&mover, move);
    motion->position = mover.position;
    if (hit.fraction < 1) {
        *grip = (rp_grip){.normal = hit.normal, .is_from_ceiling = rp_is_ceiling(hit.normal)};
        motion->velocity.y = 0;
        motion->velocity = is_floor(hit.normal) ? motion->velocity : (rp_vec3){0};
        motion->is_grounded = true;
    }
}
