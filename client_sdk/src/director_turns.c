// Asks the frontend to turn its own camera, and so the player's aim, to whom a scene faces.
#include "anim/solver_math.h"
#include "src/client.h"
#include "src/director.h"

// A scene that is only just due holds from the next update on, so the tag itself is asked for.
static bool is_due(const rp_inner_director *director, const rp_camera_scene *scene) {
    return scene->cause == RP_SCENE_WHILE
               ? rp_client_has_tag(director->client, director->body, scene->tag)
               : scene->occasion.holds;
}

void rp_director_hear_turn(rp_inner_director *director, const rp_camera_scene *scene,
                           const rp_cue_event *cue) {
    bool begins = cue->phase == RP_CUE_EXECUTED || cue->phase == RP_CUE_ADDED;
    if (scene->faces != 0 && begins && cue->source == director->body &&
        cue->target != director->body &&
        rp_client_tag_matches(director->client, cue->tag, scene->faces) &&
        is_due(director, scene)) {
        director->turn = (rp_facing_turn){.actor = cue->target, .seconds = scene->turn_seconds};
    }
}

// The camera is taken to swing round the body, with its line of sight as far to the side, and as
// high where it passes the body, as now. Gives what is to be added to its yaw, as x, and its pitch.
static rp_vec3 angles_left(const rp_director_view *play, rp_vec3 feet, rp_vec3 goal) {
    rp_vec3 ahead = rp_vec3_facing(play->yaw, 0);
    rp_vec3 eye = rp_vec3_subtract(rp_vec3_of(play->eye), feet);
    float aside = rp_vec3_dot(eye, rp_vec3_cross(RP_UP, ahead));
    float height = eye.y - rp_vec3_dot(eye, ahead) * tanf(play->pitch);
    rp_vec3 way = rp_vec3_subtract(goal, feet);
    float depth = sqrtf(rp_max(way.x * way.x + way.z * way.z - aside * aside, 0));
    float yaw = atan2f(way.x, way.z) - atan2f(aside, depth);
    return (rp_vec3){remainderf(yaw - play->yaw, 2 * RP_PI),
                     atan2f(way.y - height, depth) - play->pitch, 0};
}

void rp_director_turn(rp_inner_director *director, const rp_actor_info *body, float frame_seconds,
                      const rp_director_view *play, rp_director_view *shown) {
    rp_facing_turn *turn = &director->turn;
    rp_actor_info faced;
    if (turn->actor == 0 || rp_client_actor(director->client, turn->actor, &faced) != RP_OK) {
        turn->actor = 0;
        return;
    }
    float done = rp_ease_between(turn->progress, 0, 1);
    turn->progress += turn->seconds > 0 ? frame_seconds / turn->seconds : 1;
    float left = 1 - rp_ease_between(turn->progress, 0, 1);
    float share = 1 - left / (1 - done);
    rp_vec3 chest = rp_vec3_along(rp_vec3_of(faced.position), RP_UP, RP_CHEST_SHARE * faced.height);
    rp_vec3 angles = angles_left(play, rp_vec3_of(body->position), chest);
    shown->turn_yaw = share * angles.x;
    shown->turn_pitch = share * angles.y;
    turn->actor = left > 0 ? turn->actor : 0;
}
