#include "legs.h"

static const float pi = (float)M_PI;
static const float turn_radians_per_second = 9;
static const float deepest_drop = 4;
static const float shooting_gap = 8;

rp_legs rp_legs_start(const rp_actor_info *body) {
    return (rp_legs){.course = body->yaw,
                     .heading = body->yaw,
                     .wanted_yaw = body->yaw,
                     .yaw = body->yaw,
                     .side = 1,
                     .reviewed_position = body->position};
}

static rp_vector ahead(rp_vector from, float yaw, float distance) {
    return (rp_vector){from.x + sinf(yaw) * distance, from.y, from.z + cosf(yaw) * distance};
}

static float bearing(rp_vector from, rp_vector to) {
    return atan2f(to.x - from.x, to.z - from.z);
}

// Steps and slopes pass beneath the hips, and walls do not.
static rp_vector hips_of(const rp_actor_info *body) {
    return rp_raised(body->position, 0.45F * body->height);
}

static float free_fraction(const rp_senses *senses, float yaw, float distance) {
    rp_vector hips = hips_of(&senses->self);
    return rp_client_trace(senses->client, hips, ahead(hips, yaw, distance),
                           0.6F * senses->self.radius);
}

static bool can_walk(const rp_senses *senses, float yaw) {
    float distance = senses->self.radius + 0.7F;
    rp_vector next = ahead(hips_of(&senses->self), yaw, 2 * distance);
    return free_fraction(senses, yaw, distance) == 1 &&
           (!senses->self.is_grounded ||
            rp_client_trace(senses->client, next, rp_raised(next, -deepest_drop), 0) < 1 ||
            free_fraction(senses, yaw, 2 * distance) < 1);
}

// Always turning to one side follows a wall to its end, where trying both would dither.
static float way_around(const rp_legs *legs, const rp_senses *senses, float wanted) {
    for (int eighths = 0; eighths < 8; eighths++) {
        float yaw = wanted + legs->side * (float)eighths * pi / 4;
        if (can_walk(senses, yaw)) {
            return yaw;
        }
    }
    return wanted;
}

// Of only two courses, and by a short look ahead: a longer one draws every bot to the middle.
void rp_legs_set_out(rp_legs *legs, const rp_senses *senses) {
    const float distance = 6;
    float first = rp_dice_between(senses->dice, -pi, pi);
    float second = rp_dice_between(senses->dice, -pi, pi);
    bool is_first_freer =
        free_fraction(senses, first, distance) >= free_fraction(senses, second, distance);
    legs->course = is_first_freer ? first : second;
}

void rp_legs_head_for(rp_legs *legs, const rp_senses *senses, rp_vector place) {
    legs->course = bearing(senses->self.position, place);
}

static void review_progress(rp_legs *legs, const rp_senses *senses) {
    bool is_stuck = rp_level_distance(legs->reviewed_position, senses->self.position) < 1;
    if (is_stuck) {
        rp_legs_set_out(legs, senses);
    }
    if (is_stuck || rp_dice_roll(senses->dice) % 3 == 0) {
        legs->side = -legs->side;
    }
    if (rp_dice_roll(senses->dice) % 6 == 0) {
        legs->backs_off_until = senses->now + 0.4;
    }
    legs->reviewed_position = senses->self.position;
    legs->next_review_at = senses->now + 1;
}

static void roam(rp_legs *legs, const rp_senses *senses) {
    float wanted = legs->course + rp_dice_between(senses->dice, -0.15F, 0.15F);
    legs->course = remainderf(way_around(legs, senses, wanted), 2 * pi);
    legs->heading = legs->course;
    legs->wanted_yaw = legs->course;
    legs->wanted_pitch = rp_dice_between(senses->dice, -0.05F, 0.05F);
}

// It weaves in from afar, circles within reach, and backs off before the bodies touch, or
// now and then for a moment.
// A weapon reaches further.
static void close_in(rp_legs *legs, const rp_senses *senses) {
    float gap = rp_gap_to_foe(senses) - (rp_gear_is_armed(&senses->gear) ? shooting_gap : 0);
    float swerve = fminf(fmaxf(2.4F - gap, 0.25F), 2.4F);
    swerve = gap < 2 && senses->now < legs->backs_off_until ? 2.8F : swerve;
    float wanted = bearing(senses->self.position, senses->foe.position) + legs->side * swerve;
    legs->heading = way_around(legs, senses, wanted);
}

void rp_legs_decide(rp_legs *legs, const rp_senses *senses) {
    legs->is_aiming = senses->has_mark;
    legs->has_hull = senses->self.movement == RP_MOVEMENT_TANK;
    legs->hull_yaw = senses->self.facing;
    if (senses->now >= legs->next_review_at) {
        review_progress(legs, senses);
    }
    if (senses->foe.id == 0) {
        roam(legs, senses);
    } else {
        close_in(legs, senses);
    }
}

// Easing would leave an aim trailing behind its mark.
static float turned(const rp_legs *legs, float angle, float wanted, float seconds) {
    float most = turn_radians_per_second * seconds;
    float change =
        remainderf(wanted - angle, 2 * pi) * (legs->is_aiming ? 1 : fminf(20 * seconds, 1));
    return remainderf(angle + fminf(fmaxf(change, -most), most), 2 * pi);
}

rp_input rp_legs_steer(rp_legs *legs, float seconds) {
    legs->yaw = turned(legs, legs->yaw, legs->wanted_yaw, seconds);
    legs->pitch = turned(legs, legs->pitch, legs->wanted_pitch, seconds);
    float turn = legs->heading - (legs->has_hull ? legs->hull_yaw : legs->yaw);
    return (rp_input){
        .forward = cosf(turn), .right = -sinf(turn), .yaw = legs->yaw, .pitch = legs->pitch};
}
