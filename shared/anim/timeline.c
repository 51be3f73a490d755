#include "anim/timeline.h"

static bool is_on_layer(const rp_segment *segment, uint32_t layer) {
    return ((segment->flags & RP_SEGMENT_USED) != 0) & (segment->layer == layer);
}

const rp_segment *rp_timeline_at(const rp_timeline *timeline, uint32_t layer, double time) {
    if (!(time >= 0)) {
        return NULL;
    }
    // A greater key is a later start, and then an earlier place. Segments are in no order, so a
    // branch on each would often be mispredicted.
    const uint64_t places = 16;
    _Static_assert(RP_TIMELINE_SEGMENTS < 16, "a key has room for every place");
    uint32_t tick = time < UINT32_MAX ? (uint32_t)time : UINT32_MAX;
    uint64_t best = 0;
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *segment = &timeline->segments[index];
        bool has_begun = is_on_layer(segment, layer) & (segment->start <= tick);
        uint64_t key = has_begun * (segment->start * places + RP_TIMELINE_SEGMENTS - index);
        best = key > best ? key : best;
    }
    return best != 0 ? &timeline->segments[RP_TIMELINE_SEGMENTS - best % places] : NULL;
}

const rp_segment *rp_timeline_before(const rp_timeline *timeline, const rp_segment *segment) {
    return rp_timeline_at(timeline, segment->layer, segment->start - 0.5);
}

// RP_NEVER for the last of its layer.
static uint32_t replaced_at(const rp_timeline *timeline, const rp_segment *segment) {
    uint32_t earliest = RP_NEVER;
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *other = &timeline->segments[index];
        bool is_later = is_on_layer(other, segment->layer) & (other->start > segment->start);
        earliest = rp_min_u32(earliest, is_later ? other->start : RP_NEVER);
    }
    return earliest;
}

uint32_t rp_timeline_add(rp_timeline *timeline, rp_segment segment) {
    uint32_t place = 0;
    int64_t oldest = INT64_MAX;
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *held = &timeline->segments[index];
        bool is_same_moment = is_on_layer(held, segment.layer) && held->start == segment.start;
        bool is_used = (held->flags & RP_SEGMENT_USED) != 0;
        int64_t age = is_same_moment ? -2 : is_used ? (int64_t)replaced_at(timeline, held) : -1;
        if (age < oldest) {
            oldest = age;
            place = index;
        }
    }
    segment.flags |= RP_SEGMENT_USED;
    timeline->segments[place] = segment;
    return place;
}

static bool has_sound_section(const rp_segment *segment, const rp_rig *rig, uint32_t clip_count) {
    return segment->section == 0 ||
           (segment->state >= RP_STATE_ACTION && segment->clip < clip_count &&
            segment->section <= rig->clips[segment->clip].section_count);
}

static bool is_sound(const rp_segment *segment, const rp_rig *rig, uint32_t clip_count) {
    if (!has_sound_section(segment, rig, clip_count)) {
        return false;
    }
    if (segment->layer == RP_SWITCH_LAYER) {
        return segment->state == RP_STATE_REST && segment->clip == RP_NONE;
    }
    if (segment->layer >= rig->layer_count || segment->state >= rig->state_count) {
        return false;
    }
    if (segment->state == RP_STATE_MOVE) {
        return segment->clip < rig->pack_count && rig->packs[segment->clip].gait.count > 0;
    }
    return segment->clip == RP_NONE
               ? segment->layer != 0
               : segment->clip < clip_count && rig->clips[segment->clip].rig == rig->number;
}

bool rp_timeline_is_sound(const rp_timeline *timeline, const rp_rig *rig, uint32_t clip_count) {
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *segment = &timeline->segments[index];
        if ((segment->flags & RP_SEGMENT_USED) != 0 && !is_sound(segment, rig, clip_count)) {
            return false;
        }
    }
    return true;
}

const rp_clip *rp_segment_clip(const rp_rig *rig, const rp_segment *segment) {
    if (segment->state == RP_STATE_MOVE) {
        return &rig->clips[rig->packs[segment->clip].gait.items[0]];
    }
    return segment->clip != RP_NONE ? &rig->clips[segment->clip] : NULL;
}

const rp_clip_section *rp_segment_section(const rp_rig *rig, const rp_segment *segment) {
    return segment->section != 0 ? &rig->clips[segment->clip].sections[segment->section - 1] : NULL;
}

int64_t rp_segment_end(const rp_rig *rig, const rp_segment *segment) {
    const rp_clip *clip = rp_segment_clip(rig, segment);
    const rp_clip_section *section = rp_segment_section(rig, segment);
    if (section != NULL) {
        return section->to;
    }
    return clip == NULL || clip->loops ? INT64_MAX : RP_WHOLE_CLIP;
}

float rp_segment_blend_seconds(const rp_rig *rig, const rp_segment *segment) {
    return rig->states[segment->state].blend_seconds;
}

static int64_t floor_to_loop(int64_t position) {
    return position - (position & (RP_WHOLE_CLIP - 1));
}

rp_notify_walk rp_notify_walk_of(const rp_rig *rig, const rp_segment *segment, int64_t after,
                                 int64_t until) {
    const rp_clip *clip = rp_segment_clip(rig, segment);
    if (clip == NULL || clip->notify_count == 0 || until <= after) {
        return (rp_notify_walk){0};
    }
    int64_t shift = segment->state == RP_STATE_MOVE ? clip->phase : 0;
    int64_t earliest = until - RP_MAX_LOOPS_AT_ONCE * RP_WHOLE_CLIP;
    after = (after > earliest ? after : earliest) + shift;
    rp_notify_walk walk = {clip, clip->loops ? floor_to_loop(after) : 0, until + shift, 0};
    while (walk.index < clip->notify_count &&
           walk.loop_start + clip->notifies[walk.index].position <= after) {
        walk.index++;
    }
    return walk;
}

const rp_notify_mark *rp_notify_walk_next(rp_notify_walk *walk) {
    const rp_clip *clip = walk->clip;
    if (clip == NULL || (walk->index == clip->notify_count && !clip->loops)) {
        return NULL;
    }
    if (walk->index == clip->notify_count) {
        walk->index = 0;
        walk->loop_start += RP_WHOLE_CLIP;
    }
    const rp_notify_mark *notify = &clip->notifies[walk->index];
    if (walk->loop_start + notify->position > walk->until) {
        return NULL;
    }
    walk->index++;
    return notify;
}
