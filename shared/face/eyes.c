#include "face/eyes.h"

#include "base/hash.h"
#include "face/ramp.h"

#define DEGREES RP_RADIANS_PER_DEGREE

// Each beat has one saccade, in one of its first steps. In talk, each spell has one look away.
enum { STEPS_IN_BEAT = 12, STARTING_STEPS = 8, BEATS_IN_SPELL = 7 };

// What random numbers are drawn for.
enum { FOR_TIMING = 1, FOR_POINT, FOR_SPELL, FOR_TREMOR, FOR_REFLEX };

// The main sequence.
static const float least_saccade_seconds = 0.021F;
static const float saccade_seconds_a_radian = 0.0022F / DEGREES;

// Half a step under 150 ms, so that rounding has no say.
static const double refractory_seconds = 0.125;

static const float pursuit_gain = 0.93F;
static const float fastest_pursuit = 60 * DEGREES;
static const float tolerated_slip = 2 * DEGREES;
static const float tolerated_turn = 9 * DEGREES;
static const float widest_view = 100 * DEGREES;
static const float refocusing_seconds = 0.2F;
static const float resting_nearness = 0.1F;

static rp_eye_angles sum_of(rp_eye_angles first, rp_eye_angles second) {
    return (rp_eye_angles){first.yaw + second.yaw, first.pitch + second.pitch};
}

static rp_eye_angles scaled(rp_eye_angles bearing, float factor) {
    return (rp_eye_angles){bearing.yaw * factor, bearing.pitch * factor};
}

static rp_eye_angles way_between(rp_eye_angles from, rp_eye_angles to) {
    return (rp_eye_angles){rp_wrap_angle(to.yaw - from.yaw), to.pitch - from.pitch};
}

static float size_of(rp_eye_angles way) {
    return sqrtf(way.yaw * way.yaw + way.pitch * way.pitch);
}

static uint32_t generator_for(const rp_eyes *eyes, uint32_t purpose, int64_t number) {
    return rp_hash_pair(rp_hash_pair(eyes->seed, purpose), (uint32_t)number);
}

static float random_between(uint32_t *generator, float least, float most) {
    return least + (most - least) * rp_random_fraction(generator);
}

static rp_eye_angles random_way(uint32_t *generator, float size) {
    float angle = random_between(generator, -RP_PI, RP_PI);
    return (rp_eye_angles){size * rp_cos(angle), size * rp_sin(angle)};
}

static int64_t quotient_below(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

static int64_t first_step_of(const rp_eyes *eyes, int64_t beat) {
    return beat * STEPS_IN_BEAT + generator_for(eyes, FOR_TIMING, beat) % STARTING_STEPS;
}

// Most are near the middle, and more to the sides than up or down.
static rp_eye_angles point_in_scene(uint32_t generator, rp_eye_angles lead) {
    float reach = rp_random_fraction(&generator);
    rp_eye_angles point = random_way(&generator, (1 + 14 * reach * reach) * DEGREES);
    point.pitch /= 2;
    return scaled(point, 1 - rp_ramp(size_of(lead), 0, tolerated_turn));
}

// One eye, the other, or the mouth.
static rp_eye_angles point_in_face(uint32_t generator, float nearness) {
    static const rp_eye_angles metres[] = {{0.032F, 0}, {-0.032F, 0}, {0, -0.07F}};
    return scaled(metres[rp_random_below(&generator, 3)], nearness);
}

// Zero while it keeps eye contact, which a speaker does for 41% of the time and a listener for 75%.
static rp_eye_angles aversion_of(const rp_eyes *eyes, rp_talk talk, int64_t beat) {
    static const float shares_away[] = {[RP_TALK_LISTENING] = 0.25F, [RP_TALK_SPEAKING] = 0.59F};
    int64_t spell = quotient_below(beat, BEATS_IN_SPELL);
    uint32_t generator = generator_for(eyes, FOR_SPELL, spell);
    float beats = shares_away[talk] * BEATS_IN_SPELL * random_between(&generator, 0.6F, 1.4F);
    int64_t count = (int64_t)(beats + rp_random_fraction(&generator));
    int64_t first = rp_random_below(&generator, (uint32_t)(BEATS_IN_SPELL - count + 1));
    int64_t place = beat - spell * BEATS_IN_SPELL - first;
    float size = random_between(&generator, 12, 22) * DEGREES;
    return place >= 0 && place < count ? random_way(&generator, size) : (rp_eye_angles){0};
}

// The lesser of the target's last two moves sets the pace, so that a leap is left to a saccade.
static void pursue(rp_eyes *eyes, const rp_eye_causes *causes, double seconds) {
    bool is_same = causes->target != 0 && causes->target == eyes->seen_target;
    rp_eye_angles way =
        is_same ? way_between(eyes->seen, causes->focus.bearing) : (rp_eye_angles){0};
    rp_eye_angles lesser = size_of(way) < size_of(eyes->seen_way) ? way : eyes->seen_way;
    float furthest = fastest_pursuit / RP_EYE_STEPS_IN_SECOND;
    eyes->pursued = sum_of(eyes->pursued, eyes->target != 0 ? eyes->pace : (rp_eye_angles){0});
    eyes->pace =
        scaled(lesser, rp_min(pursuit_gain, furthest / rp_max(size_of(lesser), FLT_EPSILON)));
    eyes->seen = causes->focus.bearing;
    eyes->seen_way = way;
    eyes->seen_target = causes->target;
    eyes->stepped_at = seconds;
}

// A larger saccade takes longer to slow down than to speed up.
static float part_left(float amplitude, float elapsed) {
    float part =
        rp_clamp(elapsed / (least_saccade_seconds + saccade_seconds_a_radian * amplitude), 0, 1);
    float skew = rp_min(amplitude / (120 * DEGREES), 0.4F);
    return 1 - rp_ramp(part + skew * part * (1 - part), 0, 1);
}

rp_glance rp_eyes_glance(const rp_eyes *eyes, double seconds) {
    rp_focus seen = eyes->anchor;
    float steps =
        eyes->target != 0 ? (float)(seconds - eyes->stepped_at) * RP_EYE_STEPS_IN_SECOND : 0;
    seen.bearing =
        sum_of(seen.bearing, sum_of(eyes->pursued, scaled(eyes->pace, rp_clamp(steps, 0, 1))));
    float left = part_left(size_of(eyes->way_back), (float)(seconds - eyes->left_at));
    seen.bearing = sum_of(sum_of(seen.bearing, eyes->offset), scaled(eyes->way_back, left));
    seen.bearing.yaw = rp_wrap_angle(seen.bearing.yaw);
    float focusing = (float)(seconds - eyes->fixed_at);
    seen.nearness += eyes->refocus * (1 - rp_ramp(focusing, 0, refocusing_seconds));
    return (rp_glance){seen, left > 0 && size_of(eyes->way_back) > 0};
}

// One moment of the grid.
typedef struct {

    const rp_eye_causes *causes;
    int64_t step;
    int64_t beat; // the last whose saccade has begun
    double seconds;
    uint32_t target; // if it can be seen
    rp_focus anchor;
} decision;

static void choose_anchor(decision *now) {
    const rp_eye_causes *causes = now->causes;
    rp_eye_angles ahead = sum_of(causes->heading, causes->lead);
    bool is_seen = causes->target != 0 &&

                   fabsf(way_between(ahead, causes->focus.bearing).yaw) < widest_view;
    now->target = is_seen ? causes->target : 0;
    now->anchor = is_seen ? causes->focus : (rp_focus){ahead, resting_nearness};
}

static bool has_lost_anchor(const rp_eyes *eyes, const decision *now) {
    if (now->target != eyes->target) {
        return true;
    }
    rp_eye_angles way = way_between(eyes->anchor.bearing, now->anchor.bearing);
    return size_of(way_between(eyes->pursued, way)) >
           (now->target != 0 ? tolerated_slip : tolerated_turn);
}

static rp_eye_angles offset_for(const rp_eyes *eyes, const decision *now) {
    uint32_t generator = generator_for(eyes, FOR_POINT, now->beat);
    if (now->target == 0) {
        return point_in_scene(generator, now->causes->lead);
    }
    return sum_of(point_in_face(generator, now->anchor.nearness),
                  aversion_of(eyes, now->causes->talk, now->beat));
}

// One blink is over before the next.
static void blink(rp_eyes *eyes, double seconds, float depth) {
    const double least_gap_seconds = 0.275;
    if (eyes->blink_depth == 0 || seconds - eyes->blinked_at > least_gap_seconds) {
        eyes->blinked_at = seconds;
        eyes->blink_depth = depth;
    }
}

// The chance rises from none at 20 degrees to certainty at 40.
static void blink_with_shift(rp_eyes *eyes, const decision *now) {
    uint32_t generator = generator_for(eyes, FOR_REFLEX, now->step);
    if (size_of(eyes->way_back) > random_between(&generator, 20, 40) * DEGREES) {
        blink(eyes, now->seconds, random_between(&generator, 0.5F, 1));
    }
}

static void fix(rp_eyes *eyes, const decision *now) {
    rp_eye_angles offset = offset_for(eyes, now);
    rp_focus goal = {sum_of(now->anchor.bearing, offset), now->anchor.nearness};
    rp_focus from = eyes->is_open ? rp_eyes_glance(eyes, now->seconds).focus : goal;
    eyes->is_open = true;
    eyes->target = now->target;
    eyes->anchor = now->anchor;
    eyes->offset = offset;
    eyes->pursued = (rp_eye_angles){0};
    eyes->fixed_at = now->seconds;
    eyes->refocus = from.nearness - goal.nearness;
    eyes->way_back = way_between(goal.bearing, from.bearing);
    eyes->left_at = now->seconds;
    blink_with_shift(eyes, now);
}

static void make_microsaccade(rp_eyes *eyes, const decision *now) {
    if (!rp_eyes_glance(eyes, now->seconds).is_in_saccade) {
        uint32_t generator = generator_for(eyes, FOR_TREMOR, now->step);
        float size = random_between(&generator, 0.15F, 0.7F) * DEGREES;
        rp_eye_angles way = random_way(&generator, size);
        eyes->offset = sum_of(eyes->offset, way);
        eyes->way_back = scaled(way, -1);
        eyes->left_at = now->seconds;
    }
}

void rp_eyes_step(rp_eyes *eyes, const rp_eye_causes *causes, int64_t step) {
    decision now = {.causes = causes,
                    .step = step,
                    .beat = quotient_below(step, STEPS_IN_BEAT),
                    .seconds = (double)step / RP_EYE_STEPS_IN_SECOND};
    now.beat -= step < first_step_of(eyes, now.beat);
    int64_t last = first_step_of(eyes, now.beat);
    int64_t next = first_step_of(eyes, now.beat + 1);
    if (causes->is_hit) {
        blink(eyes, now.seconds, 1);
    }
    pursue(eyes, causes, now.seconds);
    choose_anchor(&now);
    bool is_free = now.seconds - eyes->fixed_at > refractory_seconds && step + 1 < next;
    if (step == last || !eyes->is_open || (is_free && has_lost_anchor(eyes, &now))) {
        fix(eyes, &now);
    } else if (is_free && step == last + (next - last + 1) / 2) {
        make_microsaccade(eyes, &now);
    }
}
