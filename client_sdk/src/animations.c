// Follows each shown actor's timeline, and tells the frontend of its notifies. They come from the
// state and not from a pose, so none depends on how often an actor is posed.
#include "character/animator.h"
#include "src/play.h"

// A segment that a correction has moved by less than this is still the same one.
static const double greatest_shift_seconds = 0.5;

typedef struct {
    rp_play *play;
    rp_actor_id actor;
    rp_playback playback;
    rp_notify_cursor *cursors;
} follower;

static bool is_used(const rp_notify_cursor *cursor) {
    return (cursor->segment.flags & RP_SEGMENT_USED) != 0;
}

static int64_t position_at(const rp_notify_cursor *cursor, double time) {
    return rp_segment_reached(&cursor->segment, cursor->pace, floor(time));
}

static int64_t last_position(const rp_rig *rig, const rp_notify_cursor *cursor, double time) {
    int64_t until = position_at(cursor, time);
    int64_t end = rp_segment_end(rig, &cursor->segment);
    return until < end ? until : end - 1;
}

static void pass_notifies(const follower *self, double time) {
    const rp_rig *rig = self->playback.rig;
    rp_notify_cursor *cursor = self->cursors;
    const rp_clip *clip = rp_segment_clip(rig, &cursor->segment);
    int64_t until = last_position(rig, cursor, time);
    rp_notify_walk walk = rp_notify_walk_of(rig, &cursor->segment, cursor->passed, until);
    for (const rp_notify_mark *notify; (notify = rp_notify_walk_next(&walk)) != NULL;) {
        rp_notify_event event = {
            .actor = self->actor,
            .clip = rp_id_of(self->play, RP_KIND_CLIP, (uint32_t)(clip - rig->clips)),
            .tag = rp_id_of(self->play, RP_KIND_TAG, notify->tag)};
        rp_mailbox_post(self->play->mailbox, &(rp_event){.kind = RP_EVENT_NOTIFY, .notify = event});
    }
    cursor->passed = until > cursor->passed ? until : cursor->passed;
}

static rp_notify_cursor cursor_on(const follower *self, const rp_segment *segment) {
    const rp_notify_cursor *present = self->cursors;
    bool is_known = memcmp(&present->segment, segment, sizeof *segment) == 0;
    float pace = is_known ? present->pace : rp_segment_pace(&self->playback, segment);
    return (rp_notify_cursor){*segment, pace, segment->entry - 1};
}

// Goes on from the cursor's segment through every later one up to this.
static void catch_up(const follower *self, const rp_segment *segment) {
    rp_notify_cursor *cursor = self->cursors;
    if (segment == NULL || (is_used(cursor) && segment->start <= cursor->segment.start)) {
        return;
    }
    catch_up(self, rp_timeline_before(self->playback.timeline, segment));
    rp_notify_cursor next = cursor_on(self, segment);
    if (is_used(cursor)) {
        pass_notifies(self, rp_segment_granted(segment));
    }
    if (is_used(cursor) && (segment->flags & RP_SEGMENT_CONTINUES) != 0) {
        next.passed = segment->entry + (int16_t)(cursor->passed - segment->entry);
    }
    cursor[1] = cursor[0];
    cursor[0] = next;
}

static const rp_segment *find_moved(const follower *self, const rp_segment *told, double time) {
    const rp_timeline *timeline = self->playback.timeline;
    const rp_segment *nearest = NULL;
    double least = greatest_shift_seconds * self->playback.tick_rate;
    for (const rp_segment *segment = rp_timeline_at(timeline, told->layer, time); segment != NULL;
         segment = rp_timeline_before(timeline, segment)) {
        double shift = fabs((double)segment->start - told->start);
        bool is_alike = segment->state == told->state && segment->clip == told->clip &&
                        segment->entry == told->entry;
        if (is_alike && shift < least) {
            least = shift;
            nearest = segment;
        }
    }
    return nearest;
}

// After a correction, what has been told of a segment that only moved is not told again, and
// neither is the past of one that turns out to have gone on.
static void find_place_again(const follower *self, uint32_t layer, double earlier_time,
                             double time) {
    for (int index = 0; index < 2 && is_used(&self->cursors[index]); index++) {
        const rp_segment *moved = find_moved(self, &self->cursors[index].segment, time);
        if (moved != NULL) {
            int64_t passed = self->cursors[index].passed;
            self->cursors[0] = cursor_on(self, moved);
            self->cursors[0].passed = passed;
            return;
        }
    }
    double told_from =
        is_used(self->cursors) ? fmin(self->cursors->segment.start, earlier_time) : earlier_time;
    const rp_segment *segment = rp_timeline_at(self->playback.timeline, layer, told_from);
    self->cursors[0] = self->cursors[1] = (rp_notify_cursor){0};
    if (segment != NULL) {
        self->cursors[0] = cursor_on(self, segment);
        self->cursors[0].passed = position_at(self->cursors, earlier_time);
    }
}

// Returns whether the segments have changed.
static bool take_timeline(rp_play *play, rp_shown_animation *animation, rp_facts *facts) {
    const rp_game *game = play->wire.game;
    const rp_rig *rig = game->pawns[facts->items[0].values[0]].rig;
    rp_facts_drop(&play->pool, animation->source);
    animation->source = rp_facts_share(facts);
    rp_clock held = animation->clock;
    rp_timeline timeline = {0};
    bool has_timeline = rig != NULL && rp_facts_timeline(facts, &timeline, &animation->clock);
    bool is_same = has_timeline && rig == animation->rig &&
                   memcmp(&timeline, &animation->timeline, sizeof timeline) == 0;
    bool is_playable =
        is_same ||
        (has_timeline && rp_timeline_is_sound(&timeline, rig, game->clip_names.list.count));
    if (!is_playable || rig != animation->rig) {
        memset(animation->cursors, 0, sizeof animation->cursors);
    }
    if (animation->rig == NULL) {
        animation->earlier_clock = animation->clock;
    } else if (held.tick != animation->clock.tick) {
        animation->earlier_clock = held;
    }
    animation->timeline = timeline;
    animation->rig = is_playable ? rig : NULL;
    return !is_same;
}

// A tick or so before the cursor's next notify.
static double next_notify_at(const rp_rig *rig, const rp_notify_cursor *cursor) {
    const rp_segment *segment = &cursor->segment;
    const rp_clip *clip = is_used(cursor) ? rp_segment_clip(rig, segment) : NULL;
    if (clip == NULL || clip->notify_count == 0) {
        return INFINITY;
    }
    int64_t horizon = cursor->passed + RP_WHOLE_CLIP;
    rp_notify_walk walk = rp_notify_walk_of(rig, segment, cursor->passed, horizon);
    const rp_notify_mark *notify = rp_notify_walk_next(&walk);
    int64_t position =
        notify != NULL ? horizon - (walk.until - walk.loop_start - notify->position) : horizon;
    if (position >= rp_segment_end(rig, segment) || !(cursor->pace > 0)) {
        return INFINITY;
    }
    return segment->start + (double)(position - segment->entry) / cursor->pace - 1;
}

static double end_of_quiet(const rp_shown_animation *animation) {
    double end = INFINITY;
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        double start = animation->timeline.segments[index].start;
        end = start > animation->time && start < end ? start : end;
    }
    for (uint32_t layer = 0; layer < animation->rig->layer_count; layer++) {
        double notify_at = next_notify_at(animation->rig, animation->cursors[layer]);
        end = notify_at < end ? notify_at : end;
    }
    return end;
}

// What is shown lags behind what is known, so a change of time scale may be yet to come.
static double time_at(const rp_shown_animation *animation, double tick) {
    const rp_clock *clock = &animation->clock;
    if (tick >= clock->tick) {
        return rp_clock_reading(clock, tick);
    }
    double earlier = rp_clock_reading(&animation->earlier_clock, tick);
    return fmax(fmin(earlier, rp_clock_reading(clock, clock->tick)), 0);
}

// Over the time that was quiet.
static void move_on(const follower *self, double time) {
    rp_notify_cursor *cursor = self->cursors;
    int64_t reached = is_used(cursor) ? last_position(self->playback.rig, cursor, time) : 0;
    cursor->passed = reached > cursor->passed ? reached : cursor->passed;
}

void rp_animation_follow(rp_play *play, rp_shown_animation *animation, rp_actor_id actor,
                         rp_facts *facts, double tick) {
    const rp_rig *earlier_rig = animation->rig;
    bool has_changed = facts != animation->source && take_timeline(play, animation, facts);
    if (animation->rig == NULL) {
        return;
    }
    bool is_new = animation->rig != earlier_rig;
    double time = time_at(animation, tick);
    double earlier_time = is_new ? time : animation->time;
    animation->time = time;
    has_changed |= time < earlier_time;
    if (!has_changed && time < animation->quiet_until) {
        return;
    }
    for (uint32_t layer = 0; layer < animation->rig->layer_count; layer++) {
        follower self = {play,
                         actor,
                         {animation->rig, &animation->timeline, play->wire.tick_rate},
                         animation->cursors[layer]};
        move_on(&self, earlier_time);
        if (is_new || (has_changed && is_used(self.cursors))) {
            find_place_again(&self, layer, earlier_time, time);
        }
        catch_up(&self, rp_timeline_at(&animation->timeline, layer, time));
        if (is_used(self.cursors)) {
            pass_notifies(&self, time);
        }
    }
    animation->quiet_until = end_of_quiet(animation);
}

void rp_animation_forget(rp_play *play, rp_shown_animation *animation) {
    rp_facts_drop(&play->pool, animation->source);
    *animation = (rp_shown_animation){0};
}

// An animation follows other facts than those that are shown, which may name another pawn.
static const rp_rig *shown_rig(const rp_play *play, rp_actor_id actor) {
    const rp_facts *facts = rp_shown_facts(play, actor);
    return facts != NULL ? play->wire.game->pawns[facts->items[0].values[0]].rig : NULL;
}

bool rp_shown_playback(const rp_play *play, rp_actor_id actor, rp_playback *playback,
                       double *time) {
    const rp_other *other = rp_shown_other(play, actor);
    const rp_shown_animation *animation = other != NULL ? &other->animation : NULL;
    animation = actor == play->prediction.actor.id ? &play->prediction.animation : animation;
    if (animation == NULL || animation->rig == NULL || animation->rig != shown_rig(play, actor)) {
        return false;
    }
    *playback = (rp_playback){animation->rig, &animation->timeline, play->wire.tick_rate};
    bool is_own = animation == &play->prediction.animation;
    *time = is_own ? animation->time : time_at(animation, play->others.tick);
    return true;
}
