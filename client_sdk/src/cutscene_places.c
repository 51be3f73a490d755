// Where a cutscene has its roles, and all that is placed in the world or on them.
#include "src/cutscene.h"

static rp_matrix rigid(rp_vec3 position, rp_quat rotation) {
    return rp_matrix_of(&(rp_transform){position, rotation, {1, 1, 1}});
}

static rp_quat rotation_of_angles(rp_vec3 angles) {
    rp_quat facing =
        rp_quat_multiply(rp_quat_about(RP_UP, angles.x), rp_quat_about(RP_LEFT, -angles.y));
    return rp_quat_multiply(facing, rp_quat_about(RP_FORWARD, angles.z));
}

static rp_quat turn_of(const rp_cutscene_moment *moment, const rp_cutscene_track *track,
                       rp_vec3 position) {
    if (rp_track_find(track, RP_SET_ROTATION) != NULL) {
        rp_quat rotation =
            rp_quat_of_curve(rp_track_at(track, RP_SET_ROTATION, moment->held_frame));
        bool looks_back = track->kind == RP_TRACK_CAMERA || track->kind == RP_TRACK_LIGHT;
        return looks_back ? rp_quat_multiply(rotation, (rp_quat){0, 1, 0, 0}) : rotation;
    }
    if (rp_track_find(track, RP_SET_TOWARDS) != NULL) {
        rp_eye_angles way = rp_eye_angles_of(
            rp_vec3_subtract(rp_moment_vector(moment, track, RP_SET_TOWARDS), position));
        return rotation_of_angles((rp_vec3){way.yaw, way.pitch, 0});
    }
    return rotation_of_angles(
        rp_vec3_scale(rp_moment_vector(moment, track, RP_SET_ANGLES), RP_RADIANS_PER_DEGREE));
}

// A bone's scale is left out, so that a place on it is in metres.
rp_matrix rp_moment_carrier(const rp_cutscene_moment *moment, const rp_cutscene_track *track) {
    uint32_t role = rp_track_named_role(track);
    if (role == RP_NO_NAME) {
        return moment->origin;
    }
    const rp_performer *carrier = rp_moment_performer(moment, role);
    uint16_t bone = rp_performer_bone(carrier, rp_track_text(track, RP_SET_BONE));
    if (bone == RP_NO_BONE) {
        return carrier->feet;
    }
    rp_matrix matrix = rp_matrix_multiply(&carrier->placement, &carrier->matrices[bone]);
    return rigid(matrix.origin, rp_matrix_decompose(&matrix).rotation);
}

rp_matrix rp_moment_place(const rp_cutscene_moment *moment, const rp_cutscene_track *track) {
    rp_vec3 position = rp_moment_vector(moment, track, RP_SET_POSITION);
    rp_matrix local = rigid(position, turn_of(moment, track, position));
    rp_matrix carrier = rp_moment_carrier(moment, track);
    return rp_matrix_multiply(&carrier, &local);
}

// A key's time is a rounded float, which its own frame must not fall short of.
static const double key_allowance = 1 + 2e-7;

float rp_moment_motion_seconds(const rp_cutscene_moment *moment, const rp_cut_part *part) {
    const rp_cutscene_track *track = part->tracks[RP_TRACK_ANIMATION];
    const rp_track_setting *motion = track->settings[RP_SET_MOTION];
    bool is_delivered = motion->is_in_cut && track->settings[RP_SET_CLIP] == NULL &&
                        track->settings[RP_SET_SOURCE_FIRST] == NULL;
    double first = is_delivered ? moment->loaded->cut->source_first
                                : rp_track_constant(track, RP_SET_SOURCE_FIRST);
    double played =
        (moment->held_frame - motion->first_frame) * rp_track_constant(track, RP_SET_SPEED);
    double seconds = (first + played) / moment->cutscene->screenplay->rate * key_allowance;
    double length = part->motion.source->clips[part->motion.clip].seconds;
    if (rp_track_constant(track, RP_SET_LOOP) != 0 && length > 0) {
        seconds -= floor(seconds / length) * length;
    }
    return (float)seconds;
}

// By its lowest bone, since a root such as the hips also sinks in a crouch.
static float rise_of(const rp_performer *performer, uint16_t root) {
    const rp_skeleton *skeleton = &performer->opened->model->skeleton;
    float lowest = performer->matrices[root].origin.y;
    float lowest_at_rest = performer->rest[root].origin.y;
    for (uint32_t bone = root + 1U;
         bone < skeleton->bone_count && skeleton->bones[bone].parent - (uint32_t)root < bone - root;
         bone++) {
        lowest = rp_min(lowest, performer->matrices[bone].origin.y);
        lowest_at_rest = rp_min(lowest_at_rest, performer->rest[bone].origin.y);
    }
    return lowest - lowest_at_rest;
}

static rp_matrix feet_of(const rp_performer *performer, const rp_fitted_motion *motion) {
    rp_matrix travel = RP_IDENTITY;
    if (motion->keys != NULL && performer->opened->shown.bone_count > 0) {
        const rp_matrix *rest = &performer->rest[motion->root];
        const rp_matrix *root = &performer->matrices[motion->root];
        rp_matrix from_rest = rp_matrix_inverse(rest);
        travel = rp_matrix_multiply(root, &from_rest);
        travel.origin = rp_vec3_subtract(root->origin, rest->origin);
        travel.origin.y = rise_of(performer, motion->root);
    }
    travel = rp_matrix_multiply(&performer->placement, &travel);
    // Its sides stay level when it leans forward or lies down.
    return rigid(travel.origin, rp_quat_about(RP_UP, rp_atan2(-travel.x.z, travel.x.x)));
}

// The reader has refused roles that carry one another.
rp_performer *rp_moment_performer(const rp_cutscene_moment *moment, uint32_t role) {
    rp_performer *performer = &moment->cutscene->performers[role];
    if (performer->is_placed) {
        return performer;
    }
    const rp_cut_part *part = &moment->loaded->parts[role];
    const rp_cutscene_track *transform = part->tracks[RP_TRACK_TRANSFORM];
    float scale = rp_moment_number(moment, transform, RP_SET_SCALE);
    rp_matrix place = rp_moment_place(moment, transform);
    performer->placement = (rp_matrix){rp_vec3_scale(place.x, scale), rp_vec3_scale(place.y, scale),
                                       rp_vec3_scale(place.z, scale), place.origin};
    if (part->motion.keys != NULL) {
        rp_pose_sample(performer->pose, part->motion.keys, rp_moment_motion_seconds(moment, part));
    } else if (performer->pose != NULL) {
        rp_pose_rest(performer->pose);
    }
    if (performer->pose != NULL) {
        rp_pose_to_model(performer->pose, &RP_IDENTITY, performer->matrices);
    }
    performer->feet = feet_of(performer, &part->motion);
    performer->is_placed = true;
    return performer;
}
