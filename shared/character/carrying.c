// Root motion, and its warping. Each tick measures afresh what is left to go, so a warp makes up
// for whatever the level has held the body back by.
#include "character/animator.h"
#include "character/attitude.h"

typedef struct {
    const rp_clip *clip;
    rp_quat turn;
    rp_vec3 position;
    int64_t reached;
} journey;

static rp_vec3 authored(const journey *way, int64_t from, int64_t to) {
    rp_vec3 travel = rp_vec3_subtract(rp_clip_root(way->clip, (double)to).offset,
                                      rp_clip_root(way->clip, (double)from).offset);
    return rp_quat_rotate(way->turn, travel);
}

static void follow(journey *way, int64_t until) {
    if (until > way->reached) {
        way->position = rp_vec3_add(way->position, authored(way, way->reached, until));
        way->reached = until;
    }
}

// The warp goes with the clip's own motion, so that feet that stand still stay so.
static float share_of(float step, float rest, float share_of_time) {
    return rest > 0.001F ? rp_min(step / rest, 1) : share_of_time;
}

static float level_length(rp_vec3 vector) {
    return sqrtf(vector.x * vector.x + vector.z * vector.z);
}

static void warp(journey *way, int64_t until, int64_t end, rp_vec3 goal) {
    if (until == end) {
        way->position = goal;
    } else {
        rp_vec3 step = authored(way, way->reached, until);
        rp_vec3 rest = authored(way, way->reached, end);
        rp_vec3 lack = rp_vec3_subtract(rp_vec3_subtract(goal, way->position), rest);
        float of_time = (float)(until - way->reached) / (float)(end - way->reached);
        float across = share_of(level_length(step), level_length(rest), of_time);
        float upwards = share_of(fabsf(step.y), fabsf(rest.y), of_time);
        rp_vec3 extra = {lack.x * across, lack.y * upwards, lack.z * across};
        way->position = rp_vec3_add(way->position, rp_vec3_add(step, extra));
    }
    way->reached = until;
}

static void follow_warps(journey *way, int64_t until, const rp_course *course) {
    for (uint32_t index = 0; index < way->clip->window_count; index++) {
        const rp_window *window = &way->clip->windows[index];
        if (window->warp != RP_WARP_NONE && window->from < until && window->to > way->reached) {
            follow(way, window->from);
            warp(way, window->to < until ? window->to : until, window->to,
                 course->points[window->warp == RP_WARP_LANDING]);
        }
    }
}

rp_root_mode rp_root_motion(const rp_performer *performer, rp_vec3 *displacement) {
    rp_animator *animator = rp_animator_of(performer->actor->state);
    const rp_segment *segment = rp_playing(animator, 0);
    const rp_clip *clip = rp_segment_clip(performer->rig, segment);
    if (segment->state < RP_STATE_ACTION || clip->root_mode == RP_ROOT_IN_PLACE) {
        return RP_ROOT_IN_PLACE;
    }
    const rp_body *body = rp_body_of(performer->actor->state);
    const rp_game *game = rp_stage_game(performer->stage);
    bool is_planted = (segment->flags & RP_SEGMENT_PLANTED) != 0 &&
                      !rp_pawn_has_attitude(rp_pawn_of(game, performer->actor->state));
    float heading = is_planted ? rp_angle_radians((uint16_t)animator->course.heading)
                               : rp_body_heading(game, performer->actor->state);
    int64_t until = rp_track_position(performer, 0);
    int64_t reached = until - (int32_t)((uint32_t)until - animator->moved_to);
    // A body that faces its aim does not turn with the root.
    float turned = rp_clip_root(clip, is_planted ? segment->entry : (double)reached).yaw;
    journey way = {.clip = clip,
                   .turn = rp_quat_about((rp_vec3){0, 1, 0}, heading - turned),
                   .position = body->motion.position,
                   .reached = reached};
    if ((animator->tracks[0].terms.flags & RP_PLAY_WARPS) != 0 && until > way.reached) {
        follow_warps(&way, until, &animator->course);
    }
    follow(&way, until);
    animator->moved_to = (uint32_t)until;
    *displacement = rp_vec3_subtract(way.position, body->motion.position);
    return clip->root_mode;
}
