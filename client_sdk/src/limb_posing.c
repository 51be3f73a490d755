// Poses an actor that is a ragdoll, from the pose that was shown until it has blended into getting
// up. The hips are placed in the world, so nothing depends on where actor space goes meanwhile.
#include "destruction/solids.h"
#include "src/ragdolls.h"
#include "src/rotation.h"
#include "src/ruin_display.h"
#include "src/stagecraft.h"

// In which the hips that were shown join those that are sent, unless they are too far apart.
static const float joining_seconds = 0.25F;
static const float teleport_metres = 3;

static const float sampling_seconds = 1.0F / 120;

// As it gets up.
static const float rising_strength = 0.6F;
static const float waking_seconds = 0.35F;
static const float gathering_part = 0.4F; // of the blend, before which the limbs move by themselves

struct rp_collapse {
    enum { STANDING, LIMP, RISING } stage;
    double since; // on the frontend's clock, as is the next
    double posed_at;
    rp_limp_body *limp;
    rp_pose *held;     // that it fell in, which the bones without a body keep
    rp_level ruins;    // as the frontend shows them
    rp_placing driven; // where the hips are told to be
    rp_placing yield;  // from there to where the limbs let them be
    rp_placing hips;   // as they are shown

    // While it is limp.
    rp_placing lead; // from the hips that were sent to those that were shown, as it fell
    bool shows_rest; // the pose is that of limbs at rest

    // While it rises.
    rp_placing lay;
    float progress;
    rp_quat hips_gap; // these are from the clip, with signs that never flip
    rp_quat *bone_gaps;
};

static rp_placing placing_of(const rp_actor_info *info) {
    return (rp_placing){rp_vec3_of(info->position), rp_shown_rotation(info)};
}

static rp_placing offset_between(rp_placing from, rp_placing to) {
    return (rp_placing){rp_vec3_subtract(to.place, from.place),
                        rp_quat_multiply(to.rotation, rp_quat_inverse(from.rotation))};
}

static rp_placing offset_by(rp_placing placing, rp_placing offset, float part) {
    return (rp_placing){rp_vec3_along(placing.place, offset.place, part),
                        rp_quat_multiply(rp_quat_part(offset.rotation, part), placing.rotation)};
}

static bool is_limp(const rp_ragdoll_view *view) {
    return view->phase != RP_FALL_NONE && view->phase != RP_FALL_GETTING_UP;
}

static const rp_ragdoll_body *hips_body(const rp_posed_actor *posed) {
    return &posed->troupe->rig.ragdoll->bodies[0];
}

static rp_placing hips_in_world(const rp_posed_actor *posed, rp_placing actor) {
    const rp_ragdoll_body *body = hips_body(posed);
    const rp_matrix *bone = &posed->matrices[body->bone];
    return (rp_placing){rp_vec3_add(actor.place, rp_quat_rotate(actor.rotation, bone->origin)),
                        rp_quat_multiply(actor.rotation, rp_ragdoll_body_rotation(body, bone))};
}

static void begin_puppet(rp_puppet *puppet, rp_posed_actor *posed, rp_pose *pose) {
    puppet->rig = &posed->troupe->rig;
    puppet->subtrees = posed->troupe->subtrees;
    puppet->pose = pose;
    puppet->matrices = posed->matrices;
    rp_puppet_begin(puppet, false);
}

static void place_hips(rp_posed_actor *posed, rp_placing actor) {
    const rp_ragdoll_body *body = hips_body(posed);
    rp_placing hips = posed->collapse->hips;
    rp_puppet puppet;
    begin_puppet(&puppet, posed, posed->pose);
    rp_quat to_actor = rp_quat_inverse(actor.rotation);
    rp_matrix bone = *rp_puppet_matrix(&puppet, body->bone);
    rp_vec3 place = rp_quat_rotate(to_actor, rp_vec3_subtract(hips.place, actor.place));
    rp_quat back = rp_quat_inverse(rp_ragdoll_body_rotation(body, &bone));
    rp_puppet_shift(&puppet, body->bone, rp_vec3_subtract(place, bone.origin));
    rp_puppet_turn(&puppet, body->bone,
                   rp_quat_multiply(rp_quat_multiply(to_actor, hips.rotation), back));
    rp_puppet_finish(&puppet);
}

// What the clips alone give, in the workbench's scratch space.
static const rp_matrix *clip_bones(const rp_play *play, rp_posed_actor *posed,
                                   const rp_pose_source *moment, float earlier_seconds) {
    rp_rig bare = posed->troupe->rig;
    bare.control = NULL;
    uint32_t tick_rate = play->wire.tick_rate;
    return rp_poser_matrices(posed->bench->poser,
                             &(rp_playback){&bare, &moment->timeline, tick_rate},
                             moment->time - (double)earlier_seconds * tick_rate, &moment->stance);
}

static rp_placing driven_hips(const rp_collapse *collapse, const rp_ragdoll_view *view,
                              double now) {
    float left = rp_fade((float)(now - collapse->since) / joining_seconds);
    return offset_by((rp_placing){view->place, view->rotation}, collapse->lead, left);
}

// The newest ruin is ahead of what is seen, and its moving pieces are not solid.
static const rp_level *shown_level(const rp_play *play, rp_collapse *collapse) {
    if (play->intake.display == NULL) {
        return play->surroundings.level;
    }
    collapse->ruins = rp_ruin_level_at(play->intake.display->ruin, RP_PRESENT);
    return &collapse->ruins;
}

static rp_limp_drive drive_of(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                              const rp_ragdoll_view *view) {
    return (rp_limp_drive){.hips = driven_hips(posed->collapse, view, play->now),
                           .velocity = rp_vec3_of(info->velocity),
                           .gravity = view->gravity,
                           .level = shown_level(play, posed->collapse),
                           .strength = view->strength,
                           .goal =
                               view->strength > 0 ? clip_bones(play, posed, &posed->last, 0) : NULL,
                           .has_reflexes = true,
                           .wound = view->wound};
}

static rp_collapse *collapse_of(rp_posed_actor *posed) {
    if (posed->collapse == NULL) {
        const rp_rig *rig = &posed->troupe->rig;
        posed->collapse = RP_ARENA_NEW(&posed->arena, rp_collapse, 1);
        posed->collapse->limp = rp_limp_create(&posed->arena, rig);
        posed->collapse->held = rp_pose_create(&posed->arena, &rig->model->skeleton);
        posed->collapse->bone_gaps =
            RP_ARENA_NEW(&posed->arena, rp_quat, rig->model->skeleton.bone_count);
    }
    return posed->collapse;
}

static void begin_limp(rp_posed_actor *posed, rp_placing actor, double since) {
    rp_collapse *collapse = collapse_of(posed);
    collapse->stage = LIMP;
    collapse->since = since;
    collapse->posed_at = since;
    collapse->lead = (rp_placing){.rotation = RP_NO_ROTATION};
    collapse->shows_rest = false;
    rp_pose_copy(collapse->held, posed->pose);
    rp_limp_take_pose(collapse->limp, posed->matrices, actor);
}

// Goes on from the last frame, with the motion that the clips had then.
static void fall_in_view(const rp_play *play, rp_posed_actor *posed, const rp_ragdoll_view *view) {
    const rp_last_frame *frame = &posed->last_frame;
    rp_placing shown = hips_in_world(posed, frame->actor);
    begin_limp(posed, frame->actor, frame->at);

    rp_collapse *collapse = posed->collapse;
    size_t bytes = posed->troupe->rig.model->skeleton.bone_count * sizeof(rp_matrix);
    memcpy(posed->matrices, clip_bones(play, posed, &posed->last, sampling_seconds), bytes);
    rp_limp_take_motion(collapse->limp, posed->matrices, clip_bones(play, posed, &posed->last, 0),
                        sampling_seconds, frame->actor.rotation, frame->velocity);

    rp_vec3 expected = rp_vec3_along(shown.place, frame->velocity, (float)(play->now - frame->at));
    if (rp_vec3_distance(expected, view->place) < teleport_metres) {
        collapse->lead = offset_between((rp_placing){view->place, view->rotation},
                                        (rp_placing){expected, shown.rotation});
    }
}

static void fall_unseen(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                        const rp_ragdoll_view *view) {
    rp_rig bare = posed->troupe->rig;
    bare.control = NULL;
    rp_poser_pose(posed->bench->poser,
                  &(rp_playback){&bare, &posed->last.timeline, play->wire.tick_rate},
                  posed->last.time, &posed->last.stance, NULL, posed->pose, posed->matrices);
    begin_limp(posed, placing_of(info), play->now);
    rp_limp_drive drive = drive_of(play, posed, info, view);
    rp_limp_lay_out(posed->collapse->limp, &drive, info->id);
}

static void begin_rising(rp_posed_actor *posed) {
    rp_collapse *collapse = posed->collapse;
    collapse->stage = RISING;
    collapse->since = posed->last_frame.at;
    collapse->posed_at = posed->last_frame.at;
    collapse->lay = collapse->driven;
    collapse->progress = 0;
    collapse->hips_gap = RP_NO_ROTATION;
    for (uint32_t bone = 0; bone < posed->troupe->rig.model->skeleton.bone_count; bone++) {
        collapse->bone_gaps[bone] = RP_NO_ROTATION;
    }
    rp_posed_actor_forget_show(posed);
}

static bool is_same_placing(rp_placing first, rp_placing second) {
    return memcmp(&first, &second, sizeof first) == 0;
}

bool rp_collapse_begin(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                       bool is_first) {
    rp_ragdoll_view view;
    if (posed->troupe->rig.ragdoll == NULL) {
        return false;
    }
    rp_shown_ragdoll(play, info, &view);
    rp_collapse *collapse = posed->collapse;
    bool was_limp = collapse != NULL && collapse->stage == LIMP;
    if (is_limp(&view) && is_first) {
        fall_unseen(play, posed, info, &view);
    } else if (is_limp(&view) && !was_limp) {
        fall_in_view(play, posed, &view);
    } else if (!is_limp(&view) && was_limp) {
        begin_rising(posed);
    }
    return is_limp(&view);
}

bool rp_collapse_is_rising(const rp_posed_actor *posed) {
    return posed->collapse != NULL && posed->collapse->stage == RISING;
}

static void take_limbs(rp_posed_actor *posed, const rp_actor_info *info, rp_pose *pose) {
    rp_collapse *collapse = posed->collapse;
    collapse->yield = offset_between(collapse->driven, rp_limp_hips(collapse->limp));
    rp_pose_copy(pose, collapse->held);
    rp_puppet puppet;
    begin_puppet(&puppet, posed, pose);
    rp_limp_turn_bones(collapse->limp, &puppet, rp_shown_rotation(info));
}

bool rp_collapse_pose_limp(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                           rp_pose *pose) {
    rp_collapse *collapse = posed->collapse;
    rp_ragdoll_view view;
    rp_shown_ragdoll(play, info, &view);
    rp_limp_drive drive = drive_of(play, posed, info, &view);
    rp_limp_advance(collapse->limp, &drive, (float)(play->now - collapse->posed_at));
    collapse->posed_at = play->now;
    collapse->driven = drive.hips;
    bool showed_rest = collapse->shows_rest;
    collapse->shows_rest = rp_limp_is_resting(collapse->limp);
    if (showed_rest && collapse->shows_rest) {
        return false;
    }
    take_limbs(posed, info, pose);
    return true;
}

// The shorter way round would change sides, with a jump, as the two pass half a turn apart. So
// once it has begun this keeps to the side of `gap`, which it brings up to date.
static rp_quat blend_rotation(rp_quat from, rp_quat to, rp_quat *gap, float weight) {
    rp_quat near = weight > 0 ? *gap : RP_NO_ROTATION;
    rp_quat turn = rp_quat_multiply(from, rp_quat_inverse(to));
    float agreement = rp_quat_dot(turn, near);
    *gap = agreement < 0 ? (rp_quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
    float left = 1 - weight;
    rp_quat part = {gap->x * left, gap->y * left, gap->z * left, gap->w * left + weight};
    return rp_quat_multiply(rp_quat_normalize(part), to);
}

static void blend_bones(rp_posed_actor *posed, const rp_pose *limbs, float weight) {
    for (uint32_t bone = 0; bone < posed->troupe->rig.model->skeleton.bone_count; bone++) {
        rp_transform from = rp_pose_get(limbs, bone);
        rp_transform to = rp_pose_get(posed->pose, bone);
        rp_transform blended = {
            rp_vec3_blend(from.translation, to.translation, weight),
            blend_rotation(from.rotation, to.rotation, &posed->collapse->bone_gaps[bone], weight),
            rp_vec3_blend(from.scale, to.scale, weight)};
        rp_pose_set(posed->pose, bone, &blended);
    }
}

// A plain blend would swing limbs through the ground. So their own strength first takes them most
// of the way to the clip, and the blend does the rest.
static void gather_limbs(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                         float elapsed) {
    rp_collapse *collapse = posed->collapse;
    float seconds = (float)(play->now - collapse->since);
    const rp_pawn *pawn = &play->wire.game->pawns[rp_id_number(play, info->pawn)];
    rp_limp_drive drive = {.hips = collapse->driven,
                           .gravity = pawn->walker.gravity,
                           .level = shown_level(play, collapse),
                           .strength =
                               rising_strength * rp_ease_between(seconds, 0, waking_seconds),
                           .goal = posed->matrices,
                           .wound = RP_NONE};
    rp_limp_advance(collapse->limp, &drive, elapsed);
    take_limbs(posed, info, posed->goal);
    float weight = rp_ease_between(collapse->progress, gathering_part, 1);
    blend_bones(posed, posed->goal, weight);
    collapse->hips = offset_by(collapse->driven, collapse->yield, 1 - weight);
}

void rp_collapse_rise(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info) {
    rp_collapse *collapse = posed->collapse;
    rp_ragdoll_view view;
    rp_shown_ragdoll(play, info, &view);
    float elapsed = (float)(play->now - collapse->posed_at);
    collapse->posed_at = play->now;
    if (view.phase != RP_FALL_GETTING_UP || view.strength > 0) {
        collapse->progress += elapsed / posed->troupe->rig.ragdoll->blend_seconds;
    }
    rp_placing clip = hips_in_world(posed, placing_of(info));
    rp_placing *lay = &collapse->lay;
    lay->place = rp_vec3_along(lay->place, rp_vec3_of(info->velocity), elapsed);
    if (collapse->progress >= 1 || rp_vec3_distance(lay->place, clip.place) > teleport_metres) {
        collapse->stage = STANDING;
        return;
    }
    float weight = rp_ease_between(collapse->progress, 0, 1);
    collapse->driven =
        (rp_placing){rp_vec3_blend(lay->place, clip.place, weight),
                     blend_rotation(lay->rotation, clip.rotation, &collapse->hips_gap, weight)};
    gather_limbs(play, posed, info, elapsed);
}

void rp_collapse_end_frame(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                           bool has_new_pose) {
    if (posed->troupe->rig.ragdoll == NULL || posed->pose == NULL) {
        return;
    }
    rp_placing actor = placing_of(info);
    bool has_moved = has_new_pose || !is_same_placing(actor, posed->last_frame.actor);
    posed->last_frame = (rp_last_frame){actor, rp_vec3_of(info->velocity), play->now};
    rp_collapse *collapse = posed->collapse;
    if (collapse == NULL || collapse->stage == STANDING) {
        return;
    }
    rp_ragdoll_view view;
    rp_shown_ragdoll(play, info, &view);
    if (collapse->stage == LIMP && is_limp(&view)) {
        collapse->driven = driven_hips(collapse, &view, play->now);
        rp_placing hips = offset_by(collapse->driven, collapse->yield, 1);
        has_moved |= !is_same_placing(hips, collapse->hips);
        collapse->hips = hips;
    }
    if (has_moved) {
        place_hips(posed, actor);
    }
}

bool rp_collapse_push(rp_posed_actor *posed, rp_vec3 place, rp_vec3 impulse) {
    bool is_pushed = posed->collapse != NULL && posed->collapse->stage == LIMP;
    if (is_pushed) {
        rp_limp_push(posed->collapse->limp, place, impulse);
    }
    return is_pushed;
}
