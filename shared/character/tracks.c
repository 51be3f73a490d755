// Plays each layer's present segment. Sending an event or giving a tag can move the actor's state,
// so whatever is read from it is read again afterwards.
#include "anim/matching.h"
#include "base/compiler.h"
#include "base/hash.h"
#include "character/animator.h"

// A gait's entry is as coarse as it is on the wire. The transition hides the rounding.
enum { GAIT_ENTRY_STEP = RP_WHOLE_CLIP / RP_GAIT_ENTRIES };

static rp_animator *animator_of(const rp_performer *performer) {
    return rp_animator_of(performer->actor->state);
}

static int64_t position_at(const rp_performer *performer, uint32_t layer, double time) {
    const rp_animator *animator = animator_of(performer);
    const rp_segment *segment = rp_playing(animator, layer);
    int64_t position = rp_segment_reached(segment, animator->tracks[layer].pace, time);
    int64_t end = rp_segment_end(performer->rig, segment);
    return position < end ? position : end;
}

int64_t rp_track_position(const rp_performer *performer, uint32_t layer) {
    return position_at(performer, layer, rp_performer_time(performer));
}

static int64_t passed_position(const rp_performer *performer, uint32_t layer) {
    return position_at(performer, layer, rp_actor_time(performer->stage, performer->actor));
}

static bool has_next_section(const rp_performer *performer, uint32_t layer) {
    const rp_clip_section *section =
        rp_segment_section(performer->rig, rp_playing(animator_of(performer), layer));
    return section != NULL && section->next != RP_NONE;
}

bool rp_track_has_ended(const rp_performer *performer, uint32_t layer) {
    return (animator_of(performer)->tracks[layer].terms.flags & RP_PLAY_HAS_ENDED) != 0 &&
           !has_next_section(performer, layer);
}

bool rp_track_can_begin(const rp_performer *performer, uint32_t layer) {
    const rp_segment *playing = rp_playing(animator_of(performer), layer);
    return playing == NULL || playing->start < rp_actor_time(performer->stage, performer->actor);
}

static void send_notifies(const rp_performer *performer, uint32_t layer, rp_notify_walk walk) {
    for (const rp_notify_mark *notify; (notify = rp_notify_walk_next(&walk)) != NULL;) {
        rp_track *track = &animator_of(performer)->tracks[layer];
        uint32_t place = (uint32_t)(walk.loop_start + notify->position);
        if (track->terms.run != 0) {
            track->unheard_notifies |= 1U << (notify - walk.clip->notifies);
            rp_actor_wake(performer->actor);
        }
        rp_event_send(
            performer->stage, performer->actor->id,
            &(rp_game_event){.tag = notify->tag,
                             .only_ability = RP_NONE,
                             .cause = rp_hash_pair(track->terms.cause + walk.index, place)});
    }
}

// A window shorter than a tick is open for one.
static uint32_t windows_between(const rp_clip *clip, int64_t after, int64_t position) {
    uint32_t open = 0;
    for (uint32_t index = 0; index < clip->window_count; index++) {
        const rp_window *window = &clip->windows[index];
        int64_t since = position - window->from;
        since = clip->loops ? since & (RP_WHOLE_CLIP - 1) : since;
        bool is_open =
            since >= 0 && (since < window->to - window->from || since < position - after);
        open |= (uint32_t)(is_open && window->tag != RP_NONE) << index;
    }
    return open;
}

static void give_tags(const rp_performer *performer, const rp_clip *clip, uint32_t windows) {
    for (; windows != 0; windows &= windows - 1) {
        rp_actor_add_tag(performer->stage, performer->actor,
                         clip->windows[rp_lowest_bit(windows)].tag);
    }
}

static void take_tags(const rp_performer *performer, const rp_clip *clip, uint32_t windows) {
    for (; windows != 0; windows &= windows - 1) {
        rp_actor_remove_tag(performer->stage, performer->actor,
                            clip->windows[rp_lowest_bit(windows)].tag);
    }
}

static void note_end(const rp_performer *performer, rp_track *track) {
    if ((track->terms.flags & RP_PLAY_HAS_ENDED) == 0) {
        track->terms.flags |= RP_PLAY_HAS_ENDED;
        rp_actor_wake(performer->actor);
    } else if ((track->terms.flags & RP_PLAY_HOLDS) == 0) {
        track->terms.flags |= RP_PLAY_IS_OVER;
    }
}

static void advance(const rp_performer *performer, uint32_t layer) {
    rp_track *track = &animator_of(performer)->tracks[layer];
    const rp_segment *segment = rp_playing(animator_of(performer), layer);
    const rp_clip *clip = segment != NULL ? rp_segment_clip(performer->rig, segment) : NULL;
    if (clip == NULL ||
        (clip->loops && clip->notify_count + clip->window_count == 0 && segment->section == 0)) {
        return;
    }
    int64_t position = passed_position(performer, layer);
    int64_t after = position - (int32_t)((uint32_t)position - track->position);
    bool is_at_end = position == rp_segment_end(performer->rig, segment);
    if (is_at_end) {
        note_end(performer, track);
    }
    // A notify at a section's end belongs to the section that begins there.
    int64_t last = position - is_at_end;
    rp_notify_walk walk = rp_notify_walk_of(performer->rig, segment, after, last);
    int64_t shift = segment->state == RP_STATE_MOVE ? clip->phase : 0;
    uint32_t were_open = track->open_windows;
    uint32_t open = windows_between(clip, after + shift, last + shift);
    track->open_windows = open;
    track->position = (uint32_t)(position > after ? position : after);
    give_tags(performer, clip, open & ~were_open);
    take_tags(performer, clip, were_open & ~open);
    send_notifies(performer, layer, walk);
}

// A section goes on facing as the one before has ended.
static void turn_with_section(const rp_clip *clip, const rp_clip_section *ended, rp_request *next) {
    float turned = rp_clip_root(clip, ended->to).yaw - rp_clip_root(clip, next->segment.entry).yaw;
    if ((next->segment.flags & RP_SEGMENT_PLANTED) != 0) {
        next->course.heading = (uint16_t)(next->course.heading + rp_angle_of(turned));
        next->segment.heading = (uint8_t)((next->course.heading + 128) >> 8);
    }
}

static void go_to_next_section(const rp_performer *performer, uint32_t layer) {
    const rp_animator *animator = animator_of(performer);
    rp_request next = {*rp_playing(animator, layer), animator->tracks[layer].terms,
                       animator->course};
    const rp_clip *clip = rp_segment_clip(performer->rig, &next.segment);
    const rp_clip_section *ended = rp_segment_section(performer->rig, &next.segment);
    turn_with_section(clip, ended, &next);
    next.terms.cause = rp_hash_pair(next.terms.cause, ended->next);
    next.terms.flags &= ~(uint32_t)(RP_PLAY_HAS_ENDED | RP_PLAY_MATCHES);
    next.segment.section = (uint8_t)(ended->next + 1);
    next.segment.entry = (uint16_t)clip->sections[ended->next].from;
    next.segment.flags &= RP_SEGMENT_PLANTED;
    uint32_t unheard = animator->tracks[layer].unheard_notifies;
    rp_track_begin(performer, &next);
    rp_track *track = &animator_of(performer)->tracks[layer];
    track->unheard_notifies |= track->terms.run != 0 ? unheard : 0;
}

void rp_animator_advance(const rp_performer *performer) {
    for (uint32_t layer = 0; layer < performer->rig->layer_count; layer++) {
        uint32_t flags = animator_of(performer)->tracks[layer].terms.flags;
        bool is_at_end = (flags & (RP_PLAY_HAS_ENDED | RP_PLAY_IS_OVER)) == RP_PLAY_HAS_ENDED;
        if (is_at_end && has_next_section(performer, layer) &&
            rp_track_can_begin(performer, layer)) {
            go_to_next_section(performer, layer);
        } else {
            advance(performer, layer);
        }
    }
}

static rp_weighted_clip heaviest(const rp_playback *playback, const rp_segment *segment,
                                 double time) {
    rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
    rp_weighted_clip best = {0};
    for (uint32_t index = rp_segment_clips(playback, segment, time, clips); index-- > 0;) {
        best = clips[index].weight >= best.weight ? clips[index] : best;
    }
    return best;
}

static uint16_t matching_entry(const rp_playback *playback, const rp_segment *before,
                               const rp_segment *segment) {
    const rp_clip *clip = heaviest(playback, segment, segment->start).clip;
    if (clip == NULL || clip->entrances == NULL || before == NULL) {
        return segment->entry;
    }
    rp_weighted_clip source = heaviest(playback, before, segment->start);
    if (source.clip == NULL) {
        return segment->entry;
    }
    uint32_t bin = (uint32_t)(source.seconds / source.clip->seconds * RP_MATCH_BINS + 0.5F);
    bin = source.clip->loops ? bin % RP_MATCH_BINS : rp_min_u32(bin, RP_MATCH_BINS - 1);
    uint32_t entry = rp_matching_entry(playback->rig, clip, source.clip, bin);
    return (uint16_t)(segment->state == RP_STATE_MOVE ? entry - clip->phase : entry);
}

static uint8_t swing_of(const rp_performer *performer, const rp_segment *before,
                        const rp_segment *segment) {
    rp_playback playback = rp_performer_playback(performer);
    float aim = rp_angle_radians(rp_body_of(performer->actor->state)->steering.yaw);
    float swing = rp_wrap_angle(rp_segment_facing(&playback, before, segment->start, aim) -
                                rp_segment_facing(&playback, segment, segment->start, aim));
    return swing > RP_PI / 2    ? RP_SEGMENT_FROM_LEFT
           : swing < -RP_PI / 2 ? RP_SEGMENT_FROM_RIGHT
                                : 0;
}

// If it can, it starts a tick ago, so that it moves the body in the very tick of its request.
static uint32_t start_after(const rp_performer *performer, const rp_segment *before) {
    uint32_t now = rp_actor_time(performer->stage, performer->actor);
    bool has_passed_a_tick = now > 0 && rp_state_time_scale(performer->actor->state) >= 1;
    bool is_taken = before != NULL && before->start + 1 >= now;
    return has_passed_a_tick && !is_taken ? now - 1 : now;
}

// Gives the segment its start and its entry, and returns the position that has been passed already.
static uint32_t place(const rp_performer *performer, const rp_request *request,
                      rp_segment *segment) {
    const rp_animator *animator = animator_of(performer);
    const rp_segment *before = rp_playing(animator, segment->layer);
    rp_playback playback = rp_performer_playback(performer);
    segment->start = start_after(performer, before);
    if (segment->start == rp_actor_time(performer->stage, performer->actor)) {
        segment->flags |= RP_SEGMENT_UNHURRIED;
    }
    if (before != NULL && (segment->flags & RP_SEGMENT_CONTINUES) != 0) {
        segment->entry = (uint16_t)(int64_t)rp_segment_position(&playback, before, segment->start);
    } else if ((request->terms.flags & RP_PLAY_MATCHES) != 0) {
        segment->entry =
            matching_entry(&playback, before != NULL ? before : rp_playing(animator, 0), segment);
    }
    if (segment->state == RP_STATE_MOVE) {
        segment->entry = (uint16_t)((segment->entry + GAIT_ENTRY_STEP / 2) & -GAIT_ENTRY_STEP);
    }
    if (before != NULL && segment->layer == 0) {
        segment->flags |= swing_of(performer, before, segment);
    }
    if ((segment->flags & RP_SEGMENT_CONTINUES) == 0) {
        return segment->entry - 1U;
    }
    // A gait without notifies does not keep its position, and one that slowed is behind it.
    uint32_t passed = (uint32_t)passed_position(performer, 0);
    uint32_t kept = animator->tracks[0].position;
    passed = (int32_t)(kept - passed) > 0 ? kept : passed;
    return segment->entry + (uint32_t)(int16_t)(passed - segment->entry);
}

static void set_switches(const rp_performer *performer, rp_segment segment) {
    rp_timeline *timeline = &animator_of(performer)->timeline;
    segment.start = start_after(performer, rp_timeline_at(timeline, RP_SWITCH_LAYER, RP_NEVER));
    rp_timeline_add(timeline, segment);
    animator_of(performer)->switches = segment.detail;
}

void rp_track_begin(const rp_performer *performer, const rp_request *request) {
    rp_segment segment = request->segment;
    performer->actor->has_news = true;
    if (segment.layer == RP_SWITCH_LAYER) {
        set_switches(performer, segment);
        return;
    }
    rp_animator *animator = animator_of(performer);
    rp_track *track = &animator->tracks[segment.layer];
    rp_track old = *track;
    const rp_segment *before = rp_playing(animator, segment.layer);
    const rp_clip *old_clip = before != NULL ? rp_segment_clip(performer->rig, before) : NULL;
    rp_playback playback = rp_performer_playback(performer);
    uint32_t passed = place(performer, request, &segment);
    *track = (rp_track){.terms = request->terms,
                        .segment = rp_timeline_add(&animator->timeline, segment) + 1,
                        .pace = rp_segment_pace(&playback, &segment),
                        .position = passed};
    if (segment.layer == 0) {
        animator->course = request->course;
        animator->moved_to = segment.entry;
    }
    // A tag that both clips give must not go and come again.
    advance(performer, segment.layer);
    if (old_clip != NULL) {
        take_tags(performer, old_clip, old.open_windows);
    }
}

void rp_animator_start(const rp_performer *performer) {
    rp_request idle;
    rp_locomotion_request(performer, (rp_vec3){0}, &idle);
    rp_track_begin(performer, &idle);
}
