#include "sim/ragdolls/standing_room.h"

#include "anim/solver_math.h"

enum { SEARCH_RINGS = 4, SEARCH_WAYS = 8 };

static const float clearance = 0.002F;
static const float ground_gap = 0.02F;

typedef struct {
    const rp_walker *walker;
    const rp_level *level;
    rp_vec3 hips;
    float lowest; // that the feet may be
} search;

static rp_vec3 raised(rp_vec3 point, float height) {
    return rp_vec3_along(point, RP_UP, height);
}

static bool is_clear(const search *self, rp_vec3 from, rp_vec3 to, float radius) {
    return rp_level_trace(self->level, from, to, radius) == 1;
}

// Lowers the capsule from the height of the hips, that far to their side.
static bool fit(const search *self, rp_vec3 aside, rp_vec3 *feet) {
    float radius = self->walker->radius + clearance;
    rp_vec3 start = raised(rp_vec3_add(self->hips, aside), radius);
    rp_vec3 end = {start.x, self->lowest + radius, start.z};
    float fraction = rp_level_trace(self->level, start, end, radius);
    rp_vec3 bottom = raised(rp_vec3_blend(start, end, fraction), clearance);
    rp_vec3 top = raised(bottom, self->walker->height - 2 * self->walker->radius);
    if (fraction == 0 || !is_clear(self, bottom, top, self->walker->radius) ||
        !is_clear(self, self->hips, start, 0)) {
        return false;
    }
    *feet = raised(bottom, -self->walker->radius);
    return true;
}

static rp_vec3 glide(const search *self, rp_vec3 feet, rp_vec3 move) {
    rp_motion motion = {.position = feet, .velocity = move};
    rp_motion_glide(&motion, self->walker, self->level, 1);
    return motion.position;
}

static rp_vec3 slide_nearer(const search *self, rp_vec3 feet) {
    rp_vec3 move = rp_vec3_subtract(self->hips, feet);
    move.y = rp_max(self->lowest - feet.y, 0);
    feet = glide(self, feet, move);
    return glide(self, feet, (rp_vec3){0, rp_min(self->lowest - feet.y, 0), 0});
}

static bool is_beside_hips(const search *self, rp_vec3 feet) {
    float radius = self->walker->radius;
    return rp_vec3_length(rp_vec3_level(rp_vec3_subtract(feet, self->hips))) < 1.5F * radius &&
           feet.y < self->hips.y + radius && is_clear(self, self->hips, raised(feet, radius), 0);
}

// Of the places in the nearest ring that has any, the nearest to where it is.
static rp_vec3 look_around(const search *self, rp_vec3 feet) {
    rp_vec3 best = feet;
    float least = FLT_MAX;
    for (uint32_t ring = 1; ring <= SEARCH_RINGS && least == FLT_MAX; ring++) {
        float distance = 0.75F * self->walker->radius * (float)ring;
        if (is_clear(self, self->hips, raised(feet, self->walker->radius), 0) &&
            rp_vec3_distance(feet, self->hips) <= distance) {
            return feet;
        }
        for (uint32_t way = 0; way < SEARCH_WAYS; way++) {
            rp_vec3 aside = rp_vec3_facing(2 * RP_PI * (float)way / SEARCH_WAYS, 0);
            rp_vec3 found;
            if (fit(self, rp_vec3_scale(aside, distance), &found) &&
                rp_vec3_distance(found, feet) < least) {
                least = rp_vec3_distance(found, feet);
                best = found;
            }
        }
    }
    return best;
}

void rp_stand_by_hips(rp_motion *motion, const rp_pawn *pawn, const rp_level *level, rp_vec3 hips,
                      float deepest) {
    float lowest = rp_clamp(deepest, hips.y - pawn->rig->resting_hips.y, hips.y - ground_gap);
    search self = {&pawn->walker, level, hips, lowest};
    if (level == NULL) {
        motion->position = (rp_vec3){hips.x, self.lowest > ground_gap ? self.lowest : 0, hips.z};
        motion->is_grounded = motion->position.y == 0;
        return;
    }
    rp_vec3 feet;
    if (!fit(&self, (rp_vec3){0}, &feet)) {
        feet = slide_nearer(&self, motion->position);
        feet = is_beside_hips(&self, feet) ? feet : look_around(&self, feet);
    }
    rp_vec3 bottom = raised(feet, pawn->walker.radius);
    motion->position = feet;
    motion->is_grounded =
        !is_clear(&self, bottom, raised(bottom, -2 * ground_gap), pawn->walker.radius - ground_gap);
}

bool rp_has_standing_room(const rp_pawn *pawn, const rp_level *level, rp_vec3 feet) {
    const rp_walker *walker = &pawn->walker;
    return rp_level_trace(level, raised(feet, walker->radius),
                          raised(feet, walker->height - walker->radius),
                          walker->radius - ground_gap) == 1;
}
