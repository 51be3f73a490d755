// Makes an actor's face as it is posed, and turns the bones that show it.

#include "src/face.h"
#include "src/rotation.h"

// Between the control rig's leeway and the promised 5 cm.
static const float leeway_metres = 0.0495F;

rp_actor_face *rp_actor_face_of(const rp_play *play, rp_posed_actor *posed) {
    if (rp_rig_face_of(play, posed) == NULL) {
        return NULL;
    }
    if (posed->face == NULL) {
        posed->face = RP_ARENA_NEW(&posed->arena, rp_actor_face, 1);
        posed->face->hit_places =
            RP_ARENA_NEW(&posed->arena, rp_vec3, posed->troupe->rig.hit_bones.count);
    }
    uint32_t edition = play->stagecraft->faces->edition;
    if (posed->face->edition != edition) {
        *posed->face = (rp_actor_face){.edition = edition, .hit_places = posed->face->hit_places};
    }
    return posed->face;
}

// A line that has run its length is kept, since the face takes a moment to settle after it.
static void follow_line(const rp_play *play, rp_actor_face *face) {
    const rp_face_causes *causes = &face->causes;
    rp_saying saying = {0};
    if (causes->line != 0) {
        saying = (rp_saying){play->stagecraft->faces->tracks[rp_id_number(play, causes->line)],
                             causes->line_began, causes->line_began + causes->line_seconds};
    } else if (causes->line_changed_at + 1.0 / play->wire.tick_rate >= face->saying.ends) {
        return;
    }
    if (saying.track != face->saying.track || !face->is_posed ||
        causes->line_changed_at > face->saying_changed_at) {
        face->earlier_saying = face->saying;
        face->saying_changed_at = face->is_posed ? causes->line_changed_at : -INFINITY;
    }
    face->saying = saying;
}

// The face has not been touched for a frame, and most of it is needed only after the body is posed.
void rp_face_begin(const rp_play *play, rp_posed_actor *posed) {
    rp_actor_face *face = rp_actor_face_of(play, posed);
    rp_prefetch(face, sizeof *face);
    rp_face_causes causes;
    rp_face_causes_of(play, posed->id, &causes);
    face->earlier_causes = face->is_posed ? face->causes : causes;
    face->causes = causes;
    follow_line(play, face);
}

void rp_face_note_hit_pose(rp_posed_actor *posed) {
    rp_ids bones = posed->troupe->rig.hit_bones;
    for (uint32_t index = 0; index < bones.count; index++) {
        posed->face->hit_places[index] = posed->matrices[bones.items[index]].origin;
    }
}

static rp_utterance utterance_of(const rp_saying *saying, double now) {
    return (rp_utterance){saying->track, (float)(now - saying->began)};
}

static rp_face_expression express(const rp_rig_face *rig_face, const rp_actor_face *face,
                                  double seconds) {
    double now = face->causes.now;
    rp_face_speech speech = {utterance_of(&face->saying, now),
                             utterance_of(&face->earlier_saying, now),
                             (float)fmin(now - face->saying_changed_at, 1)};
    return rp_face_express(&rig_face->description, &face->memory, &speech, seconds);
}

static rp_head_axes axes_moved(const rp_head_axes *axes, const rp_matrix *matrix) {
    return (rp_head_axes){rp_vec3_normalize(rp_matrix_direction(matrix, axes->left)),
                          rp_vec3_normalize(rp_matrix_direction(matrix, axes->up)),
                          rp_vec3_normalize(rp_matrix_direction(matrix, axes->forward))};
}

// The most that a turn of one bone moves another.
static float furthest_move(const rp_puppet *puppet, uint16_t pivot, float angle, uint16_t bone) {
    return pivot != RP_NO_BONE && rp_is_above(puppet->subtrees, pivot, bone)
               ? angle *
                     rp_vec3_distance(puppet->matrices[pivot].origin, puppet->matrices[bone].origin)
               : 0;
}

// The voice gets what the control rig has left of each hit bone's leeway.
static void gesture(rp_puppet *puppet, const rp_rig_face *rig_face, const rp_actor_face *face) {
    const rp_face_expression *voice = &face->shown.expression;
    rp_vec3 lean = {voice->chest_pitch, 0, 0};
    if (lean.x == 0 && voice->head_pitch == 0 && voice->head_yaw == 0 && voice->head_roll == 0) {
        return;
    }
    rp_head_axes head = axes_moved(&rig_face->head_axes, &puppet->matrices[rig_face->head]);
    rp_vec3 nod =
        rp_matrix_direction(&(rp_matrix){head.left, head.up, head.forward, {0, 0, 0}},
                            (rp_vec3){voice->head_pitch, voice->head_yaw, voice->head_roll});
    float nod_angle = rp_vec3_length(nod);
    float restraint = 1;
    for (uint32_t index = 0; index < puppet->rig->hit_bones.count; index++) {
        uint16_t bone = puppet->rig->hit_bones.items[index];
        float move = furthest_move(puppet, rig_face->head, nod_angle, bone) +
                     furthest_move(puppet, rig_face->chest, fabsf(lean.x), bone);
        if (move == 0) {
            continue;
        }
        float stray = rp_vec3_distance(puppet->matrices[bone].origin, face->hit_places[index]);
        float room = rp_max(leeway_metres - stray, 0);
        restraint = move > room ? rp_min(restraint, room / move) : restraint;
    }
    rp_puppet_turn(puppet, rig_face->head, rp_quat_from_vector(rp_vec3_scale(nod, restraint)));
    if (rig_face->chest != RP_NO_BONE) {
        rp_puppet_turn(puppet, rig_face->chest,
                       rp_quat_from_vector(rp_vec3_scale(lean, restraint)));
    }
    rp_puppet_finish(puppet);
}

static rp_head_axes head_in_world(const rp_matrix *matrices, const rp_rig_face *rig_face,
                                  const rp_actor_info *info) {
    rp_head_axes axes = axes_moved(&rig_face->head_axes, &matrices[rig_face->head]);
    rp_quat rotation = rp_shown_rotation(info);
    return (rp_head_axes){rp_quat_rotate(rotation, axes.left), rp_quat_rotate(rotation, axes.up),
                          rp_quat_rotate(rotation, axes.forward)};
}

// In the bone's own frame, which may be a mirror.
static rp_quat turn_of(const rp_head_axes *axes, rp_eye_angles bearing) {
    bool is_mirrored = rp_vec3_dot(axes->forward, rp_vec3_cross(axes->left, axes->up)) < 0;
    float sign = is_mirrored ? -1.0F : 1.0F;
    return rp_quat_multiply(rp_quat_about(axes->up, sign * bearing.yaw),
                            rp_quat_about(axes->left, -sign * bearing.pitch));
}

rp_quat rp_face_part_turn(const rp_face_description *description, const rp_visage *face,
                          const rp_face_part *parts, uint32_t index) {
    float drop = face->expression.channels[RP_CHANNEL_JAW_OPEN] * description->jaw_drop;
    return turn_of(&parts[index].axes,
                   index == RP_JAW_PART ? (rp_eye_angles){0, -drop} : face->eyes[index]);
}

// They are turned from rest, so a pose that is not made anew gathers nothing.
static void turn_parts(rp_puppet *puppet, const rp_rig_face *rig_face, const rp_visage *face) {
    for (uint32_t index = 0; index < RP_FACE_PARTS; index++) {
        uint16_t bone = rig_face->parts[index].bone;
        if (bone != RP_NO_BONE) {
            rp_transform transform = rp_pose_get(puppet->pose, bone);
            transform.rotation = rp_quat_multiply(
                puppet->rig->model->skeleton.bones[bone].rest.rotation,
                rp_face_part_turn(&rig_face->description, face, rig_face->parts, index));
            rp_pose_set(puppet->pose, bone, &transform);
            puppet->has_moved = true;
        }
    }
}

static rp_face_part find_worn_part(const rp_outfit *outfit, const char *name) {
    uint16_t bone = name != NULL ? rp_outfit_find_bone(outfit, name) : RP_NO_BONE;
    if (bone == RP_NO_BONE || bone < outfit->rig_bone_count) {
        return (rp_face_part){.bone = RP_NO_BONE};
    }
    return (rp_face_part){name, bone, rp_axes_in_frame(&outfit->rest[bone])};
}

static void turn_worn_parts(const rp_play *play, rp_wearer *wearer, const rp_rig_face *rig_face,
                            rp_actor_face *face) {
    bool is_known = face->outfit == wearer->outfit &&
                    face->removed_outfits == play->stagecraft->removed_outfits;
    face->outfit = wearer->outfit;
    face->removed_outfits = play->stagecraft->removed_outfits;
    for (uint32_t index = 0; index < RP_FACE_PARTS; index++) {
        if (!is_known) {
            face->worn_parts[index] = find_worn_part(wearer->outfit, rig_face->parts[index].name);
        }
        if (face->worn_parts[index].bone != RP_NO_BONE) {
            rp_wearer_turn(
                wearer, face->worn_parts[index].bone,
                rp_face_part_turn(&rig_face->description, &face->shown, face->worn_parts, index));
        }
    }
}

static void apply_overrides(rp_actor_face *face) {
    float *channels = face->shown.expression.channels;
    for (uint32_t channel = 0; channel < RP_CHANNEL_COUNT; channel++) {
        float gap = face->overrides[channel].value - channels[channel];
        channels[channel] += gap * face->overrides[channel].share;
    }
}

void rp_face_finish(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                    rp_pose *pose, bool is_by_clips) {
    const rp_rig_face *rig_face = rp_rig_face_of(play, posed);
    rp_actor_face *face = posed->face;
    rp_face_witness witness = rp_face_witness_of(play, posed, info);
    rp_face_world world = rp_face_world_of(&witness);
    rp_face_recall(&face->memory, &world, face->causes.seed, witness.seconds);
    face->shown.expression = express(rig_face, face, witness.seconds);

    rp_puppet puppet;
    puppet.rig = &posed->troupe->rig;
    puppet.subtrees = posed->troupe->subtrees;
    puppet.pose = pose;
    puppet.matrices = posed->matrices;
    rp_puppet_begin(&puppet, true);
    if (is_by_clips) {
        gesture(&puppet, rig_face, face);
    }
    rp_head_axes head = head_in_world(posed->matrices, rig_face, info);
    rp_face_look(&face->shown, &rig_face->description, &face->memory, &head, witness.seconds);
    apply_overrides(face);
    turn_parts(&puppet, rig_face, &face->shown);
    rp_puppet_finish(&puppet);
    if (rig_face->is_in_outfit && posed->wearer != NULL) {
        turn_worn_parts(play, posed->wearer, rig_face, face);
    }
    face->is_posed = true;
}
