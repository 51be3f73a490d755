// Moves a limp body through time, in steps that do not depend on frames, and lets it come to rest.
#include "base/hash.h"
#include "character/attitude.h"
#include "ragdoll/limbs_parts.h"

enum { MOST_ROUNDS = 6, STEPS_IN_SURVEY = 4 };

// One that is posed seldom is far away or over the budget, and takes the longer step.
static const float short_step = 1.0F / 240;
static const float long_step = 1.0F / 120;
static const float seldom_seconds = 1.0F / 20;

// After a longer wait or a longer move, it is laid out afresh at the hips' new place.
static const float longest_wait_seconds = 0.3F;
static const float teleport_speed = 100;
static const float laying_seconds = 0.75F;

// A step goes over the constraints again while a joint is further apart.
static const float joined_metres = 0.004F;

static const float ground_friction = 0.7F;
static const float powered_friction = 0.2F; // feet that follow a clip must be able to slide
static const float hips_rate = 15;          // at which they get back the rotation that they yielded
static const float slack_speed = 3;         // radians a second
static const float alert_seconds = 0.2F;
static const float most_speed = 20; // against the hips
static const float most_spin = 40;

// Once the hips lie still, the air thickens until the limbs do too.
static const float still_metres = 0.003F;
static const float still_radians = 0.01F;
static const float thickening_from_seconds = 0.5F;
static const float restless_seconds = 2;
static const float thickest_drag = 80;
static const float calm_speed = 0.03F;
static const float calm_enough_seconds = 0.15F;
static const float watch_period_seconds = 0.2F;

// One stretch of steps, in which the hips go from one placing to another.
typedef struct {
    const rp_limp_drive *drive;
    rp_placing from;
    float seconds;
    float elapsed; // since `from`; it starts below 0 by what was owed
    float step;
    rp_vec3 hips_velocity;
} stretch;

static float drag_of(const rp_limp_body *limp) {
    return thickest_drag *
           rp_ease_between(limp->still_seconds, thickening_from_seconds, restless_seconds);
}

static void drive_hips(rp_limp_body *limp, const stretch *time) {
    const rp_placing *to = &time->drive->hips;
    float fraction = rp_clamp(time->elapsed / time->seconds, 0, 1);
    rp_quat wanted = rp_rotation_blend(time->from.rotation, to->rotation, fraction);
    rp_solver_body *hips = &limp->parts[0].rigid;
    rp_quat turn = rp_quat_multiply(wanted, rp_quat_inverse(limp->stepped_turn));
    hips->rotation =
        rp_rotation_blend(rp_quat_multiply(turn, hips->rotation), wanted, hips_rate * time->step);
    hips->place = rp_vec3_blend(rp_vec3_subtract(time->from.place, limp->origin),
                                rp_vec3_subtract(to->place, limp->origin), fraction);
    limp->stepped_turn = wanted;
}

static void coast(rp_limp_body *limp, const stretch *time) {
    float kept = 1 / (1 + drag_of(limp) * time->step);
    limp->parts[0].before = limp->parts[0].rigid;
    drive_hips(limp, time);
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        part->before = part->rigid;
        part->velocity.y -= time->drive->gravity * time->step;
        part->rigid.place = rp_vec3_along(part->rigid.place, part->velocity, kept * time->step);
        rp_solver_body_turn(&part->rigid, rp_vec3_scale(part->spin, kept * time->step));
        part->slack = rp_max(part->slack - slack_speed * time->step, 0);
    }
}

static void take_velocities(rp_limp_body *limp, const stretch *time) {
    for (uint32_t index = 0; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        rp_vec3 move = rp_vec3_subtract(part->rigid.place, part->before.place);
        rp_vec3 own = rp_vec3_subtract(rp_vec3_scale(move, 1 / time->step), time->hips_velocity);
        rp_quat turn =
            rp_quat_multiply(part->rigid.rotation, rp_quat_inverse(part->before.rotation));
        part->velocity = rp_vec3_add(time->hips_velocity, rp_vec3_at_most(own, most_speed));
        part->spin = rp_vec3_at_most(rp_vec3_scale(rp_small_turn(turn), 1 / time->step), most_spin);
    }
}

static void step(rp_limp_body *limp, const stretch *time, const rp_limb_survey *survey) {
    float friction = ground_friction + (powered_friction - ground_friction) * time->drive->strength;
    rp_limp_damp_joints(limp, time->step);
    coast(limp, time);
    rp_limp_pull(limp, time->drive, time->step);
    rp_limp_keep_apart(limp, survey, time->step);
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        rp_limp_keep_joints(limp);
        rp_limp_keep_out(limp, survey, friction, time->step);
        if (rp_limp_is_joined(limp, joined_metres)) {
            break;
        }
    }
    take_velocities(limp, time);
    limp->alertness = rp_min(limp->alertness + time->step / alert_seconds, 1);
}

// Of any point of any part, against a frame of that velocity.
static float top_speed(const rp_limp_body *limp, rp_vec3 velocity) {
    float top = 0;
    for (uint32_t index = 0; index < limp->part_count; index++) {
        const rp_limp_part *part = &limp->parts[index];
        top = rp_max(top, rp_vec3_distance(part->velocity, velocity) +
                              rp_vec3_length(part->spin) * part->reach);
    }
    return top;
}

static void move_origin(rp_limp_body *limp, rp_vec3 origin) {
    rp_vec3 shift = rp_vec3_subtract(origin, limp->origin);
    for (uint32_t index = 0; index < limp->part_count; index++) {
        limp->parts[index].rigid.place = rp_vec3_subtract(limp->parts[index].rigid.place, shift);
    }
    limp->origin = origin;
}

static void look_around(const rp_limp_body *limp, const stretch *time, rp_limb_survey *survey) {
    const float least_margin = 0.02F;
    float seconds = STEPS_IN_SURVEY * time->step;
    float margin = least_margin + seconds * top_speed(limp, time->hips_velocity);
    rp_limp_survey_pairs(limp, margin, survey);
    rp_limp_survey_level(limp, time->drive->level,
                         margin + seconds * rp_vec3_length(time->hips_velocity), survey);
}

// What starts a fall throws the whole body, but only the hips show it. So at first the limbs get
// part of any change in the hips' velocity, and are dragged along for the rest.
static void share_throw(rp_limp_body *limp, const stretch *time) {
    const float most_shared = 0.35F;
    float share = most_shared * rp_ease_between(limp->alertness, 1, 0.5F);
    rp_vec3 change = rp_vec3_subtract(time->hips_velocity, limp->hips_velocity);
    change.y += time->drive->gravity * time->seconds;
    for (uint32_t index = 1; index < limp->part_count; index++) {
        limp->parts[index].velocity = rp_vec3_along(limp->parts[index].velocity, change, share);
    }
    limp->hips_velocity = time->hips_velocity;
}

static void simulate(rp_limp_body *limp, const rp_limp_drive *drive, float seconds) {
    rp_vec3 move = rp_vec3_subtract(drive->hips.place, limp->hips.place);
    stretch time = {.drive = drive,
                    .from = limp->hips,
                    .seconds = seconds,
                    .elapsed = -limp->owed_seconds,
                    .step = seconds > seldom_seconds ? long_step : short_step,
                    .hips_velocity =
                        rp_vec3_at_most(rp_vec3_scale(move, 1 / seconds), teleport_speed)};
    move_origin(limp, limp->hips.place);
    share_throw(limp, &time);
    rp_limp_set_goals(limp, drive);
    rp_limb_survey survey;
    for (uint32_t count = 0; time.elapsed + time.step <= seconds; count++) {
        if (count % STEPS_IN_SURVEY == 0) {
            look_around(limp, &time, &survey);
        }
        time.elapsed += time.step;
        step(limp, &time, &survey);
        limp->still_seconds += time.step;
    }
    limp->owed_seconds = seconds - time.elapsed;
    limp->hips = drive->hips;
}

// Takes the body as it is to the hips, and lets it sink into place there.
static void settle_at(rp_limp_body *limp, const rp_limp_drive *drive) {
    rp_quat turn =
        rp_quat_multiply(drive->hips.rotation, rp_quat_inverse(limp->parts[0].rigid.rotation));
    for (uint32_t index = 0; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        part->rigid.rotation = rp_quat_normalize(rp_quat_multiply(turn, part->rigid.rotation));
        part->velocity = (rp_vec3){0};
        part->spin = (rp_vec3){0};
    }
    limp->parts[0].rigid.place = (rp_vec3){0};
    rp_limp_close_joints(limp);
    limp->origin = drive->hips.place;
    limp->hips = drive->hips;
    limp->stepped_turn = drive->hips.rotation;
    limp->still_seconds = thickening_from_seconds;
    limp->alertness = 1;
    simulate(limp, drive, laying_seconds);
    for (uint32_t index = 0; index < limp->part_count; index++) {
        limp->parts[index].velocity = rp_vec3_add(limp->parts[index].velocity, drive->velocity);
    }
}

static void wake(rp_limp_body *limp, rp_placing hips) {
    limp->is_resting = false;
    limp->still_hips = hips;
    limp->still_seconds = 0;
    limp->calm_seconds = 0;
}

// Each joint is part of the way to its middle, so that no two bodies lie alike, and none at
// attention.
void rp_limp_lay_out(rp_limp_body *limp, const rp_limp_drive *drive, uint32_t seed) {
    for (uint32_t index = 1; drive->strength <= 0 && index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        rp_quat bend = rp_quat_part(part->range.middle, 0.6F * rp_random_fraction(&seed));
        rp_vec3 sideways = {0, 0, part->range.swing_sine * (rp_random_fraction(&seed) - 0.5F)};
        bend = rp_quat_multiply(rp_quat_from_vector(sideways), bend);
        part->rigid.rotation = rp_quat_multiply(limp->parts[part->parent].rigid.rotation, bend);
    }
    wake(limp, drive->hips);
    settle_at(limp, drive);
}

static bool is_stirred(const rp_limp_body *limp, const rp_limp_drive *drive) {
    rp_quat turn =
        rp_quat_multiply(drive->hips.rotation, rp_quat_inverse(limp->still_hips.rotation));
    return drive->strength > 0 || rp_vec3_length(rp_small_turn(turn)) > still_radians ||
           rp_vec3_distance(drive->hips.place, limp->still_hips.place) > still_metres;
}

static bool has_bed_changed(rp_limp_body *limp, const rp_level *level, float seconds) {
    limp->watch_seconds += seconds;
    if (limp->watch_seconds < watch_period_seconds) {
        return false;
    }
    limp->watch_seconds = 0;
    return rp_limp_bed(limp, level) != limp->bed;
}

static void rest_if_calm(rp_limp_body *limp, const rp_level *level, float seconds) {
    bool is_calm = top_speed(limp, (rp_vec3){0}) < calm_speed;
    limp->calm_seconds = is_calm ? limp->calm_seconds + seconds : 0;
    if (limp->still_seconds < restless_seconds &&
        rp_min(limp->calm_seconds, limp->still_seconds) < calm_enough_seconds) {
        return;
    }
    for (uint32_t index = 0; index < limp->part_count; index++) {
        limp->parts[index].velocity = (rp_vec3){0};
        limp->parts[index].spin = (rp_vec3){0};
    }
    limp->is_resting = true;
    limp->bed = rp_limp_bed(limp, level);
}

void rp_limp_advance(rp_limp_body *limp, const rp_limp_drive *drive, float seconds) {
    if (!(seconds > 0)) {
        return;
    }
    if (is_stirred(limp, drive) ||
        (limp->is_resting && has_bed_changed(limp, drive->level, seconds))) {
        wake(limp, drive->hips);
    }
    if (limp->is_resting) {
        limp->hips = drive->hips;
        return;
    }
    float metres = rp_vec3_distance(drive->hips.place, limp->hips.place);
    if (seconds > longest_wait_seconds || metres > limp->reach + teleport_speed * seconds) {
        settle_at(limp, drive);
    } else {
        simulate(limp, drive, seconds);
        rest_if_calm(limp, drive->level, seconds);
    }
}

void rp_limp_push(rp_limp_body *limp, rp_vec3 place, rp_vec3 impulse) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        rp_vec3 centre = rp_vec3_add(limp->origin, part->rigid.place);
        float reaches = rp_vec3_distance(centre, place) / part->reach;
        part->velocity = rp_vec3_along(part->velocity, rp_vec3_at_most(impulse, most_speed),
                                       1 / (1 + reaches * reaches));
    }
    wake(limp, limp->hips);
}

bool rp_limp_is_resting(const rp_limp_body *limp) {
    return limp->is_resting;
}
