// Checks an animation state that came over the wire: it may be nonsense, but is safe to run.
#include "character/animator.h"

static bool is_sound_track(const rp_animator *animator, const rp_rig *rig, uint32_t layer) {
    const rp_track *track = &animator->tracks[layer];
    if (track->segment == 0 || track->segment > RP_TIMELINE_SEGMENTS) {
        return layer != 0 && memcmp(track, &(rp_track){0}, sizeof *track) == 0;
    }
    const rp_segment *segment = rp_playing(animator, layer);
    if ((segment->flags & RP_SEGMENT_USED) == 0 || segment->layer != layer ||
        segment != rp_timeline_at(&animator->timeline, layer, RP_NEVER)) {
        return false;
    }
    const rp_clip *clip = rp_segment_clip(rig, segment);
    uint32_t tagged = 0;
    for (uint32_t index = 0; clip != NULL && index < clip->window_count; index++) {
        tagged |= (uint32_t)(clip->windows[index].tag != RP_NONE) << index;
    }
    return (track->open_windows & ~tagged) == 0 && track->pace >= 0 && track->pace <= 1e7F;
}

static bool is_sound_course(const rp_course *course) {
    const float limit = 4 * RP_MAX_COORDINATE_METRES;
    return rp_vec3_length(course->points[0]) <= limit && rp_vec3_length(course->points[1]) <= limit;
}

// Of locomotion, only the standing still of a body that has fallen ever has to wait.
static bool is_sound_request(const rp_request *request, const rp_rig *rig, uint32_t clip_count) {
    rp_timeline alone = {{request->segment}};
    alone.segments[0].flags |= RP_SEGMENT_USED;
    bool is_standing = request->segment.state == RP_STATE_IDLE && request->segment.layer == 0;
    return (request->segment.state >= RP_STATE_ACTION || is_standing) &&
           rp_timeline_is_sound(&alone, rig, clip_count) && is_sound_course(&request->course);
}

bool rp_animator_is_sound(const rp_animator *animator, const rp_rig *rig, uint32_t clip_count) {
    bool is_sound = rp_timeline_is_sound(&animator->timeline, rig, clip_count) &&
                    animator->request_count <= RP_MAX_REQUESTS &&
                    is_sound_course(&animator->course);
    for (uint32_t layer = 0; is_sound && layer < RP_MAX_LAYERS; layer++) {
        is_sound = is_sound_track(animator, rig, layer);
    }
    for (uint32_t index = 0; is_sound && index < animator->request_count; index++) {
        is_sound = is_sound_request(&animator->requests[index], rig, clip_count);
    }
    return is_sound;
}
