// A role as it is drawn: its morphs, its cloth and its matrices.
#include "src/cutscene.h"
#include "src/matrices.h"

// Cloth that starts afresh has this long to come to hang, before the frame that shows it.
enum { SETTLING_STEPS = 15 };
static const float settling_step_seconds = 1.0F / 30;
static const float teleport_metres = 3;

static void weigh_by_motion(const rp_cutscene_moment *moment, const rp_cut_part *part,
                            rp_performer *performer) {
    const rp_art_model *model = &performer->opened->shown;
    const rp_fitted_motion *motion = &part->motion;
    rp_art_morph_weights(model, RP_AT_REST, 0, performer->weights, model->morph_count);
    if (motion->source == NULL) {
        return;
    }
    rp_art_morph_weights(motion->source, motion->clip, rp_moment_motion_seconds(moment, part),
                         motion->weights, motion->source->morph_count);
    for (uint32_t morph = 0; morph < model->morph_count; morph++) {
        if (motion->morphs[morph] != RP_NO_NAME) {
            performer->weights[morph] = motion->weights[motion->morphs[morph]];
        }
    }
}

// The two targets on either side of the time share the weight.
static void weigh_sequence(const rp_cutscene_moment *moment, const rp_cutscene_track *track,
                           float *weights, uint32_t count) {
    const rp_track_setting *start = track->settings[RP_SET_FRAME];
    double first = (start != NULL ? start->first_frame : track->first_frame) +
                   (double)rp_track_constant(track, RP_SET_FRAME);
    double reached = fmax(moment->held_frame - first, 0) / rp_track_constant(track, RP_SET_STEP);
    reached = rp_track_constant(track, RP_SET_LOOP) != 0 ? reached : fmin(reached, count - 1);
    uint32_t earlier = (uint32_t)reached;
    float share = (float)(reached - earlier);
    memset(weights, 0, count * sizeof *weights);
    weights[earlier % count] = 1 - share;
    weights[(earlier + 1) % count] += share;
}

static void weigh_by_track(const rp_cutscene_moment *moment, const rp_cutscene_track *track,
                           rp_performer *performer) {
    const rp_art_model *model = &performer->opened->shown;
    const char *node = rp_track_text(track, RP_SET_NODE);
    for (uint32_t index = 0; track->kind == RP_TRACK_VERTICES && index < model->part_count;
         index++) {
        const rp_art_part *part = &model->parts[index];
        if (part->morph_count > 0 && (node[0] == '\0' || strcmp(part->node, node) == 0)) {
            weigh_sequence(moment, track, performer->weights + part->first_morph,
                           part->morph_count);
        }
    }
    for (uint32_t morph = 0; track->kind == RP_TRACK_MORPH && morph < model->morph_count; morph++) {
        const rp_track_setting *weight =
            rp_setting_member(track->settings[RP_SET_WEIGHTS], model->morphs[morph].name);
        if (weight != NULL) {
            performer->weights[morph] = rp_setting_at(weight, moment->held_frame).parts[0];
        }
    }
}

static void swing(const rp_cutscene_moment *moment, const rp_cutscene_track *track,
                  rp_performer *performer, const rp_matrix *matrices) {
    rp_wearer *wearer = performer->wearer;
    const rp_cutscene_frame *shown = moment->shown;
    rp_vec3 place = performer->placement.origin;
    rp_vec3 travel = rp_vec3_subtract(place, performer->worn_place);
    rp_swing_frame frame = {
        .seconds = settling_step_seconds,
        .rotation = rp_matrix_decompose(&performer->placement).rotation,
        .wind = rp_matrix_direction(&moment->origin, moment->cutscene->screenplay->wind),
        .ground = performer->feet.origin.y - place.y};
    wearer->has_cloth = rp_moment_number(moment, track, RP_SET_ON) != 0;
    if (!performer->was_worn || shown->has_jumped ||
        (shown->has_cut && rp_track_constant(track, RP_SET_RESET) != 0)) {
        rp_wearer_reset(wearer);
        for (int step = 0; step < SETTLING_STEPS; step++) {
            rp_wearer_advance(wearer, performer->pose, matrices, &frame);
        }
    } else if (moment->passed_seconds > 0) {
        frame.seconds = moment->passed_seconds;
        frame.is_cut = shown->has_cut || rp_vec3_length(travel) > teleport_metres;
        frame.velocity = frame.is_cut ? wearer->swing->latest.velocity
                                      : rp_vec3_scale(travel, 1 / frame.seconds);
        rp_wearer_advance(wearer, performer->pose, matrices, &frame);
    } else {
        rp_wearer_hold(wearer, performer->pose, matrices, 1);
    }
    performer->worn_place = place;
}

static void show_body(const rp_cutscene_moment *moment, uint32_t role, rp_cutscene_pose *shown) {
    rp_performer *performer = &moment->cutscene->performers[role];
    const rp_cut_part *part = &moment->loaded->parts[role];
    const rp_screenplay_cut *cut = moment->loaded->cut;
    const rp_art_model *model = &performer->opened->shown;
    weigh_by_motion(moment, part, performer);
    rp_moment_face(moment, role);
    for (uint32_t index = 0; index < cut->track_count; index++) {
        if (cut->tracks[index]->role == role) {
            weigh_by_track(moment, cut->tracks[index], performer);
        }
    }
    // The performer's own matrices stay as they are, for whatever is placed on it.
    rp_matrix *matrices = performer->opened->matrices;
    rp_pose_to_model(performer->pose, &RP_IDENTITY, matrices);
    if (performer->wearer != NULL) {
        swing(moment, part->tracks[RP_TRACK_CLOTH], performer, matrices);
        matrices = performer->wearer->matrices;
    }
    for (uint32_t bone = 0; bone < model->bone_count; bone++) {
        performer->bones[bone] = rp_matrix4_of(&matrices[bone]);
    }
    rp_list_skinning(performer->opened->model, matrices, performer->skinning, model->joint_count);
    shown->bones = performer->bones;
    shown->skinning = performer->skinning;
    shown->morph_weights = performer->weights;
    shown->bone_count = model->bone_count;
    shown->joint_count = model->joint_count;
    shown->morph_count = model->morph_count;
}

static bool is_visible(const rp_cutscene_moment *moment, const rp_cut_part *part) {
    const rp_cutscene_track *const *tracks = part->tracks;
    if (tracks[RP_TRACK_VISIBILITY] != NULL) {
        return rp_moment_number(moment, tracks[RP_TRACK_VISIBILITY], RP_SET_VISIBLE) != 0;
    }
    return tracks[RP_TRACK_TRANSFORM] != NULL || tracks[RP_TRACK_ANIMATION] != NULL ||
           tracks[RP_TRACK_VERTICES] != NULL;
}

rp_cutscene_pose rp_moment_pose(const rp_cutscene_moment *moment, uint32_t role) {
    rp_performer *performer = rp_moment_performer(moment, role);
    const rp_matrix *feet = &performer->feet;
    rp_cutscene_pose shown = {.placement = rp_matrix4_of(&performer->placement),
                              .position = rp_vector_of(feet->origin),
                              .yaw = rp_atan2(feet->z.x, feet->z.z),
                              .is_visible = is_visible(moment, &moment->loaded->parts[role])};
    if (shown.is_visible && performer->opened != NULL) {
        show_body(moment, role, &shown);
    }
    performer->was_worn = shown.is_visible;
    return shown;
}
