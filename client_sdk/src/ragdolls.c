#include "src/ragdolls.h"

#include "anim/solver_math.h"
#include "riposte/ragdolls.h"
#include "src/client.h"
#include "src/rotation.h"

_Static_assert((int)RP_RAGDOLL_GETTING_UP == (int)RP_FALL_PHASES - 1,
               "the public numbers are those on the wire");

static void show_hips(rp_ragdoll_view *view, const rp_hips *from, const rp_hips *to,
                      float fraction) {
    view->place = rp_vec3_blend(from->offset, to->offset, fraction);
    view->rotation = rp_rotation_blend(from->rotation, to->rotation, fraction);
}

static void show_own_hips(const rp_play *play, const rp_actor_info *info, rp_ragdoll_view *view) {
    const rp_prediction *prediction = &play->prediction;
    const rp_hips *to = &rp_fall_of(play->wire.game, prediction->actor.state)->hips;
    const rp_hips *from = rp_fallen_hips(play->wire.game, rp_earlier_own_state(prediction));
    show_hips(view, from != NULL ? from : to, to, prediction->fraction);
    view->place = rp_vec3_add(rp_vec3_add(view->place, prediction->error.hips.value),
                              rp_vec3_of(info->position));
    view->rotation =
        rp_quat_multiply(rp_quat_from_vector(prediction->error.tumble.value), view->rotation);
}

// From the world's origin.
static rp_hips hips_of(const rp_placement *placement) {
    rp_spot spot = placement->spot;
    spot.y += placement->lift;
    return (rp_hips){rp_spot_position(spot), rp_attitude_unpack(placement->attitude)};
}

static void show_other_hips(const rp_play *play, const rp_other *other, rp_ragdoll_view *view) {
    const rp_sample *next = rp_next_sample(play, other);
    rp_hips from = hips_of(&other->shown.placement);
    if (next == NULL || (next->entity.placement.flags & RP_PLACED_FALLEN) == 0) {
        show_hips(view, &from, &from, 0);
        return;
    }
    rp_hips to = hips_of(&next->entity.placement);
    double passed = play->others.tick / play->wire.interval - other->shown_number;
    show_hips(view, &from, &to,
              rp_clamp((float)(passed / (next->number - other->shown_number)), 0, 1));
}

// The pose of the clips is worth following only once most of its own transition is over.
static float getting_up_strength(const rp_play *play, const rp_actor_info *info,
                                 const rp_ragdoll_view *view) {
    rp_playback playback;
    double time;
    if (!rp_shown_playback(play, info->id, &playback, &time)) {
        return 1;
    }
    const rp_segment *segment = rp_timeline_at(playback.timeline, 0, time);
    float wait = segment != NULL ? 0.7F * rp_segment_blend_seconds(playback.rig, segment) : 0;
    return rp_ease_between(view->seconds, wait, wait + view->model->blend_seconds);
}

bool rp_shown_ragdoll(const rp_play *play, const rp_actor_info *info, rp_ragdoll_view *view) {
    *view = (rp_ragdoll_view){.rotation = RP_NO_ROTATION, .wound = RP_NONE};
    const rp_pawn *pawn = &play->wire.game->pawns[rp_id_number(play, info->pawn)];
    const rp_ragdoll_rules *rules = pawn->ragdoll;
    const rp_facts *facts = rules != NULL ? rp_shown_facts(play, info->id) : NULL;
    const rp_fact *part =
        facts != NULL ? rp_facts_find(facts, RP_FACT_PART, RP_SYSTEM_RAGDOLL) : NULL;
    uint32_t phase = part != NULL ? part->values[RP_PUBLISHED_FALL_PHASE] : RP_FALL_NONE;
    if (phase == RP_FALL_NONE || phase >= RP_FALL_PHASES || info->is_stowed) {
        return false;
    }
    const rp_prediction *prediction = &play->prediction;
    bool is_own = info->id == prediction->actor.id;
    double tick = is_own ? prediction->stage.tick - 1.0 + prediction->fraction : play->others.tick;
    float ticks = (float)fmax(tick - part->values[RP_PUBLISHED_FALL_BEGAN], 0);
    uint32_t wound = part->values[RP_PUBLISHED_FALL_WOUND] - 1;
    view->model = rules->model;
    view->gravity = pawn->walker.gravity;
    view->phase = (rp_fall_phase)phase;
    view->seconds = ticks / (float)play->wire.tick_rate;
    view->wound = wound < rules->model->body_count ? (uint16_t)wound : RP_NONE;
    if (phase == RP_FALL_GETTING_UP) {
        view->strength = getting_up_strength(play, info, view);
        return true;
    }
    if (phase == RP_FALL_POWERED) {
        view->strength = rp_fall_strength(ticks, part->values[RP_PUBLISHED_FALL_FADE_TICKS]);
    }
    if (is_own) {
        show_own_hips(play, info, view);
    } else {
        show_other_hips(play, rp_shown_other(play, info->id), view);
    }
    return true;
}

rp_result rp_inner_client_ragdoll(const rp_inner_client *client, rp_actor_id actor,
                                  rp_ragdoll_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    *info = (rp_ragdoll_info){0};
    rp_actor_info shown;
    if (!rp_shown_actor(client->play, actor, &shown)) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    rp_ragdoll_view view;
    if (rp_shown_ragdoll(client->play, &shown, &view)) {
        info->phase = (rp_ragdoll_phase)view.phase;
        info->seconds = view.seconds;
        info->hips = rp_vector_of(view.place);
        memcpy(info->rotation, &view.rotation, sizeof info->rotation);
        info->strength = view.strength;
        info->has_wound = view.wound != RP_NONE;
        info->wound_bone = info->has_wound ? view.model->bodies[view.wound].bone : 0;
    }
    return RP_OK;
}
