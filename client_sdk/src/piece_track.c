#include "src/piece_track.h"

// Beyond this a guess is worse than standing still.
static const float longest_guess_seconds = 0.5F;

static const float catching_up_speed = 3;
static const float shortest_ease_seconds = 0.02F;
static const float longest_ease_seconds = 0.25F;

static rp_quat turned(rp_quat rotation, rp_vec3 turn) {
    return rp_quat_normalize(rp_quat_multiply(rp_quat_from_vector(turn), rotation));
}

static rp_piece_motion flight_at(const rp_piece_track *track, double time) {
    float seconds =
        rp_clamp((float)(time - track->time), -longest_guess_seconds, longest_guess_seconds);
    rp_piece_motion motion = track->goal;
    motion.centre = rp_vec3_along(motion.centre, motion.velocity, seconds);
    motion.centre.y -= motion.fall * seconds * seconds / 2;
    motion.velocity.y -= motion.fall * seconds;
    motion.rotation = turned(motion.rotation, rp_vec3_scale(motion.spin, seconds));
    if (seconds == longest_guess_seconds) {
        motion.velocity = (rp_vec3){0};
        motion.spin = (rp_vec3){0};
    }
    return motion;
}

void rp_piece_track_leave(rp_piece_track *track, const rp_piece_motion *from, double now,
                          float radius) {
    rp_piece_motion flight = flight_at(track, now);
    track->place.value = rp_vec3_subtract(from->centre, flight.centre);
    track->place.rate = rp_vec3_subtract(from->velocity, flight.velocity);
    track->turn.value =
        rp_quat_to_vector(rp_quat_multiply(from->rotation, rp_quat_inverse(flight.rotation)));
    track->turn.rate = rp_vec3_subtract(from->spin, flight.spin);

    // By how much it would miss the goal if it went on as it does.
    float ahead = rp_max((float)(track->time - now), 0);
    float miss =
        rp_vec3_length(rp_vec3_along(track->place.value, track->place.rate, ahead / 2)) +
        rp_vec3_length(rp_vec3_along(track->turn.value, track->turn.rate, ahead / 2)) * radius;
    float ease = rp_clamp(miss / catching_up_speed, shortest_ease_seconds, longest_ease_seconds);
    track->departure = now;
    track->arrival = fmax(track->time, now + ease);
}

// The cubic that begins with the offset's value and rate, and ends at rest at zero.
static struct rp_track_offset eased(const struct rp_track_offset *offset, float span, float done) {
    float left = 1 - done;
    rp_vec3 value = rp_vec3_scale(offset->value, left * left * (1 + 2 * done));
    rp_vec3 rate = rp_vec3_scale(offset->value, -6 * done * left / span);
    return (struct rp_track_offset){rp_vec3_along(value, offset->rate, span * done * left * left),
                                    rp_vec3_along(rate, offset->rate, left * (1 - 3 * done))};
}

rp_piece_motion rp_piece_track_motion(const rp_piece_track *track, double time) {
    rp_piece_motion motion = flight_at(track, time);
    float span = (float)(track->arrival - track->departure);
    if (time >= track->arrival || span <= 0) {
        return motion;
    }
    float done = (float)(time - track->departure) / span;
    struct rp_track_offset place = eased(&track->place, span, done);
    struct rp_track_offset turn = eased(&track->turn, span, done);
    motion.centre = rp_vec3_add(motion.centre, place.value);
    motion.velocity = rp_vec3_add(motion.velocity, place.rate);
    motion.rotation = turned(motion.rotation, turn.value);
    motion.spin = rp_vec3_add(motion.spin, turn.rate);
    return motion;
}
