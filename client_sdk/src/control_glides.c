// The player's own body is shown ahead of the server and the others behind it, so at a handover
// both bodies jump in time. Each glides from where it was shown.
#include "src/rotation.h"

static const double glide_seconds = 0.4;

static rp_vec3 left_of(const rp_play *play, const rp_glide *glide) {
    float passed = rp_clamp((float)((play->now - glide->began_at) / glide_seconds), 0, 1);
    return rp_vec3_scale(glide->jump, 1 - passed * passed * (3 - 2 * passed));
}

static void move_shown(rp_actor_info *info, rp_vec3 way) {
    info->position = rp_vector_of(rp_vec3_add(rp_vec3_of(info->position), way));
    info->aim_origin = rp_vector_of(rp_vec3_add(rp_vec3_of(info->aim_origin), way));
}

static void seat(const rp_play *play, rp_actor_id vehicle, rp_actor_info *rider) {
    rp_actor_info carrier;
    if (rp_shown_facts(play, vehicle) == NULL || rp_shown_ride(play, vehicle).vehicle != 0) {
        return;
    }
    rp_shown_actor(play, vehicle, &carrier);
    const rp_vessel *vessel = play->wire.game->pawns[rp_id_number(play, carrier.pawn)].vessel;
    rp_quat rotation = rp_shown_rotation(&carrier);
    rp_vec3 place =
        rp_vec3_add(rp_vec3_of(carrier.position),
                    rp_quat_rotate(rotation, vessel != NULL ? vessel->seat : (rp_vec3){0}));
    move_shown(rider, rp_vec3_subtract(place, rp_vec3_of(rider->position)));
    rider->velocity = carrier.velocity;
    rider->is_stowed = true;
}

// A placement is too coarse for a body that moves in step with the camera.
static void place_stand_in(const rp_prediction *prediction, rp_actor_info *info) {
    const rp_motion *motion = &rp_body_of(prediction->companion.state)->motion;
    rp_vec3 place =
        rp_vec3_blend(prediction->earlier_positions[1], motion->position, prediction->fraction);
    move_shown(info, rp_vec3_subtract(place, rp_vec3_of(info->position)));
    info->velocity = rp_vector_of(motion->velocity);
}

void rp_control_adjust(const rp_play *play, rp_actor_info *info) {
    const rp_possession_rules *rules = play->wire.game->possession;
    if (rules == NULL) {
        return;
    }
    if (info->id == play->control.stand_in && info->id == play->prediction.companion.id) {
        place_stand_in(&play->prediction, info);
    }
    rp_actor_id vehicle = rules->has_boarding ? rp_shown_ride(play, info->id).vehicle : 0;
    if (vehicle != 0) {
        seat(play, vehicle, info);
    }
    for (uint32_t index = 0; index < RP_GLIDES; index++) {
        if (play->control.glides[index].actor == info->id) {
            move_shown(info, left_of(play, &play->control.glides[index]));
        }
    }
}

static rp_vec3 eye_of_own_body(const rp_play *play) {
    rp_actor_info own;
    rp_shown_actor(play, play->prediction.actor.id, &own);
    return rp_vec3_of(own.aim_origin);
}

rp_vec3 rp_control_anchor(const rp_play *play) {
    const rp_glide *glide = &play->control.anchor;
    rp_vec3 eye = eye_of_own_body(play);
    return glide->actor == play->prediction.actor.id ? rp_vec3_add(eye, left_of(play, glide)) : eye;
}

rp_handover_scene rp_control_scene(const rp_play *play, const rp_state_pair *told) {
    rp_actor_id ids[] = {play->prediction.actor.id, play->prediction.companion.id,
                         told != NULL ? told->body.id : 0, told != NULL ? told->companion.id : 0};
    rp_handover_scene scene = {.stand_in = play->control.stand_in,
                               .anchor = rp_control_anchor(play)};
    for (size_t index = 0; index < RP_COUNT_OF(ids); index++) {
        rp_actor_info shown;
        if (ids[index] != 0 && rp_shown_actor(play, ids[index], &shown)) {
            scene.bodies[index].id = ids[index];
            scene.bodies[index].position = rp_vec3_of(shown.position);
        }
    }
    return scene;
}

// In place of the actor's last glide, or else of the oldest.
static void glide_from(rp_play *play, rp_actor_id actor, rp_vec3 shown) {
    rp_glide *glides = play->control.glides;
    rp_glide *glide = glides;
    for (uint32_t index = 1; index < RP_GLIDES && glide->actor != actor; index++) {
        bool is_better = glides[index].actor == actor || glides[index].began_at < glide->began_at;
        glide = is_better ? &glides[index] : glide;
    }
    *glide = (rp_glide){0};
    rp_actor_info now;
    if (rp_shown_actor(play, actor, &now)) {
        *glide = (rp_glide){actor, rp_vec3_subtract(shown, rp_vec3_of(now.position)), play->now};
    }
}

// False if the scene does not have it.
static bool glide_from_scene(rp_play *play, const rp_handover_scene *scene, rp_actor_id actor) {
    for (size_t index = 0; actor != 0 && index < RP_COUNT_OF(scene->bodies); index++) {
        if (scene->bodies[index].id == actor) {
            glide_from(play, actor, scene->bodies[index].position);
            return true;
        }
    }
    return false;
}

// A body that was not there before, such as a spirit, comes out of the old one.
static void glide_own_body(rp_play *play, const rp_handover_scene *before) {
    const rp_actor *own = &play->prediction.actor;
    if (!glide_from_scene(play, before, own->id)) {
        float aim_height = rp_pawn_of(play->wire.game, own->state)->aim_height;
        glide_from(play, own->id, rp_vec3_subtract(before->anchor, (rp_vec3){0, aim_height, 0}));
    }
    play->control.anchor =
        (rp_glide){own->id, rp_vec3_subtract(before->anchor, eye_of_own_body(play)), play->now};
}

// A rider's seat is the same whoever shows it, so its glide goes on.
static void glide_unless_seated(rp_play *play, const rp_handover_scene *before, rp_actor_id actor) {
    if (actor != 0 && actor != play->prediction.actor.id &&
        rp_shown_ride(play, actor).vehicle == 0) {
        glide_from_scene(play, before, actor);
    }
}

// The player's body goes first, since a rider is shown on it.
void rp_control_hide_jumps(rp_play *play, const rp_handover_scene *before, bool has_handed_over) {
    if (has_handed_over) {
        glide_own_body(play, before);
        glide_from_scene(play, before, before->bodies[0].id);
    }
    glide_unless_seated(play, before, before->stand_in);
    glide_unless_seated(play, before, play->control.stand_in);
}
