// Places a shot's eye, and scores its view.
#include "character/capsule.h"
#include "src/client.h"
#include "src/director.h"

static const float clearance_metres = 0.25F;
static const float least_share_in_sight = 0.5F;
static const float repeat_factor = 0.7F;
static const float noticed_metres = 30;
static const float stand_in_metres = 4;

static rp_vec3 in_frame(const rp_anchor_frame *frame, rp_vec3 point, float turn) {
    float yaw = frame->yaw + turn;
    float up = point.y * cosf(frame->pitch) + point.z * sinf(frame->pitch);
    float ahead = point.z * cosf(frame->pitch) - point.y * sinf(frame->pitch);
    return rp_vec3_add(frame->origin, (rp_vec3){point.x * cosf(yaw) + ahead * sinf(yaw), up,
                                                ahead * cosf(yaw) - point.x * sinf(yaw)});
}

static float yaw_of(rp_vec3 way) {
    return atan2f(way.x, way.z);
}

static float pitch_of(rp_vec3 way) {
    return atan2f(way.y, hypotf(way.x, way.z));
}

// That which is wanted if it is in view; else the nearest, or NULL.
static const rp_actor_info *find_other(const rp_film_set *set, const rp_actor_info *body,
                                       rp_actor_id wanted) {
    const rp_actor_info *nearest = NULL;
    float least_metres = noticed_metres;
    for (const rp_actor_info *actor = set->actors; actor < set->actors + set->actor_count;
         actor++) {
        float metres = rp_vec3_distance(rp_vec3_of(actor->position), rp_vec3_of(body->position));
        if (actor != body && actor->id == wanted) {
            return actor;
        }
        if (actor != body && !actor->is_dead && !actor->is_stowed && metres < least_metres) {
            nearest = actor;
            least_metres = metres;
        }
    }
    return nearest;
}

static rp_anchor_frame frame_of(const rp_actor_info *actor) {
    return (rp_anchor_frame){rp_vec3_of(actor->position), actor->yaw, 0, actor->height,
                             actor->radius};
}

void rp_film_set_place(rp_film_set *set, const rp_actor_info *body,
                       const rp_scene_occasion *occasion) {
    const rp_actor_info *other = find_other(set, body, occasion->other);
    rp_anchor_frame near = frame_of(body);
    rp_anchor_frame far = frame_of(other != NULL ? other : body);
    if (other == NULL) {
        far.origin = in_frame(&near, (rp_vec3){0, 0, stand_in_metres}, 0);
    }
    far.yaw = yaw_of(rp_vec3_subtract(far.origin, near.origin));
    set->body = body->id;
    set->other = other != NULL ? other->id : 0;
    set->frames[RP_ANCHOR_BODY] = near;
    set->frames[RP_ANCHOR_OTHER] = far;
    set->frames[RP_ANCHOR_BETWEEN] = (rp_anchor_frame){rp_vec3_blend(near.origin, far.origin, 0.5F),
                                                       far.yaw, 0, near.height, near.radius};
    set->frames[RP_ANCHOR_PROJECTILE] = (rp_anchor_frame){
        occasion->projectile, yaw_of(occasion->flight), pitch_of(occasion->flight), 0, 0};
    // One that has ended in a wall is filmed from just before it.
    set->frames[RP_ANCHOR_PROJECTILE].origin =
        in_frame(&set->frames[RP_ANCHOR_PROJECTILE],
                 (rp_vec3){0, 0, occasion->holds ? 0 : -2 * clearance_metres}, 0);
    set->frames[RP_ANCHOR_PLAY] =
        (rp_anchor_frame){rp_vec3_of(set->play->eye), set->play->yaw, set->play->pitch, 0, 0};
}

rp_vec3 rp_eye_reach(const rp_client *client, rp_vec3 start, rp_vec3 end) {
    return rp_vec3_blend(
        start, end,
        rp_client_trace(client, rp_vector_of(start), rp_vector_of(end), clearance_metres));
}

static bool is_hidden_by(const rp_film_set *set, const rp_actor_info *actor, rp_vec3 eye,
                         rp_vec3 point) {
    rp_capsule capsule = {
        .feet = rp_vec3_of(actor->position), .radius = actor->radius, .height = actor->height};
    return actor->id != set->body && actor->id != set->other && !actor->is_dead &&
           !actor->is_stowed && rp_capsule_trace(&capsule, eye, point, 0) < 1;
}

static bool is_in_sight(const rp_film_set *set, rp_vec3 eye, rp_vec3 point) {
    for (size_t index = 0; index < set->actor_count; index++) {
        if (is_hidden_by(set, &set->actors[index], eye, point)) {
            return false;
        }
    }
    return rp_client_trace(set->client, rp_vector_of(eye), rp_vector_of(point), 0) == 1;
}

// Head, chest, knees and shoulders, as seen from the eye.
static float share_in_sight(const rp_film_set *set, const rp_anchor_frame *subject, rp_vec3 eye) {
    static const float spots[][2] = {{0, 0.93F}, {0, 0.7F}, {0, 0.3F}, {-0.7F, 0.8F}, {0.7F, 0.8F}};
    const size_t count = sizeof spots / sizeof spots[0];
    rp_anchor_frame facing = {.origin = subject->origin,
                              .yaw = yaw_of(rp_vec3_subtract(eye, subject->origin))};
    float seen = 0;
    for (size_t index = 0; index < count; index++) {
        rp_vec3 spot = {spots[index][0] * subject->radius, spots[index][1] * subject->height, 0};
        seen += (float)is_in_sight(set, eye, in_frame(&facing, spot, 0));
    }
    return seen / (float)count;
}

static rp_vec3 wanted_eye(const rp_film_set *set, const rp_camera_shot *shot, float side,
                          float seconds) {
    rp_vec3 place = rp_vec3_blend(shot->at, shot->to, fminf(seconds / shot->seconds, 1));
    place.x *= side;
    return in_frame(&set->frames[shot->from], place, side * shot->orbit * seconds);
}

static void aim(rp_director_view *viewpoint, const rp_film_set *set, const rp_camera_shot *shot,
                rp_vec3 target) {
    rp_vec3 way = rp_vec3_subtract(target, rp_vec3_of(viewpoint->eye));
    viewpoint->keeps_aim = shot->from == RP_ANCHOR_PLAY;
    viewpoint->yaw = viewpoint->keeps_aim ? set->play->yaw : yaw_of(way);
    viewpoint->pitch = viewpoint->keeps_aim ? set->play->pitch : pitch_of(way);
    viewpoint->field_of_view =
        shot->field_of_view > 0 ? shot->field_of_view : set->play->field_of_view;
}

rp_framed_take rp_take_frame(const rp_film_set *set, const rp_camera_scene *scene, rp_take take,
                             float seconds) {
    const rp_camera_shot *shot = &scene->shots[take / 2];
    const rp_anchor_frame *subject = &set->frames[shot->subject];
    float side = take % 2 == 0 ? 1 : -1;
    bool is_from_play = shot->from == RP_ANCHOR_PLAY;
    rp_vec3 chest = in_frame(subject, (rp_vec3){0, RP_CHEST_SHARE * subject->height, 0}, 0);
    rp_vec3 start = is_from_play ? rp_vec3_of(set->play->eye) : chest;
    rp_vec3 wanted = wanted_eye(set, shot, side, seconds);
    rp_vec3 eye = rp_eye_reach(set->client, start, wanted);
    rp_framed_take framed = {.score = shot->weight,
                             .viewpoint = {.eye = rp_vector_of(eye),
                                           .roll = side * shot->roll,
                                           .focus_metres = rp_vec3_distance(eye, chest),
                                           .blur = shot->blur,
                                           .scene = scene->name,
                                           .shot = take / 2,
                                           .hides_hud = scene->hides_hud}};
    rp_vec3 look = {side * shot->look.x, shot->look.y, shot->look.z};
    aim(&framed.viewpoint, set, shot, shot->has_look ? in_frame(subject, look, 0) : chest);
    if (!is_from_play) {
        float seen = share_in_sight(set, subject, eye);
        float room = rp_vec3_distance(start, eye) / fmaxf(rp_vec3_distance(start, wanted), 1e-3F);
        bool is_usable = seen >= least_share_in_sight &&
                         framed.viewpoint.focus_metres > subject->radius + clearance_metres;
        framed.score *= is_usable ? seen * room : 0;
    }
    return framed;
}

rp_take rp_take_choose(const rp_film_set *set, const rp_camera_scene *scene, rp_take shunned) {
    rp_take best = RP_NO_TAKE;
    float best_score = 0;
    for (rp_take take = 0; take < 2 * scene->shot_count; take++) {
        if (take == shunned || (take % 2 == 1 && !scene->shots[take / 2].has_mirror)) {
            continue;
        }
        float score = rp_take_frame(set, scene, take, 0).score;
        score *= take == scene->last_take ? repeat_factor : 1;
        best = score > best_score ? take : best;
        best_score = fmaxf(score, best_score);
    }
    return best;
}
