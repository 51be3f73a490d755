#include "cutscene/retime.h"

#include "cutscene/build.h"
#include "cutscene/document.h"

#include <math.h>

enum { FRAME_PLACES = 8 };

typedef struct {
    const rp_retiming *retiming; // or else the next
    const rp_reordering *reordering;
    rp_document document;
    rp_replacements changes;
    double last_frame; // of the cut, afterwards
    bool is_master;
} retimer;

static void change(retimer *timer, const rp_value *old, double number) {
    rp_arena *arena = &timer->document.transaction->arena;
    *RP_LIST_PUSH(timer->changes) = (rp_replacement){old, rp_add_number(arena, NULL, NULL, number)};
}

static bool is_lost(const retimer *timer, double frame) {
    return timer->retiming->change < 0 && frame > timer->last_frame &&
           frame < timer->retiming->end_frame;
}

static double moved(const retimer *timer, double frame) {
    if (frame >= timer->retiming->end_frame) {
        return rp_round_to(frame + timer->retiming->change, FRAME_PLACES);
    }
    return is_lost(timer, frame) ? timer->last_frame : frame;
}

static void pull_in(retimer *timer, const rp_value *frame, double new_frame, const char *noun) {
    rp_report *report = timer->document.transaction->report;
    if (timer->retiming->removed_cut != NULL) {
        rp_report_error(
            report, frame->place,
            "this %s is at frame %.10g, in cut %s, which would go; move it or take it out first",
            noun, frame->number, timer->retiming->removed_cut);
    } else if (timer->retiming->pulls_in) {
        rp_report_warning(report, frame->place, "this %s moves from frame %.10g to %.10g", noun,
                          frame->number, new_frame);
        change(timer, frame, new_frame);
    } else {
        rp_report_error(report, frame->place,
                        "this %s is at frame %.10g, and frames %.10g to %u would be lost; move it, "
                        "or use --tail or --pull-in with set-length",
                        noun, frame->number, timer->last_frame + 1, timer->retiming->end_frame - 1);
    }
}

static void move_frame(retimer *timer, const rp_value *frame, const char *noun) {
    if (!rp_value_is(frame, RP_VALUE_NUMBER)) {
        return;
    }
    if (is_lost(timer, frame->number)) {
        pull_in(timer, frame, timer->last_frame, noun);
    } else if (timer->is_master) {
        change(timer, frame, moved(timer, frame->number));
    }
}

// NaN, which is in no range, for a mistake that the build will report.
static double number_of(const rp_value *value) {
    return rp_value_is(value, RP_VALUE_NUMBER) ? value->number : (double)NAN;
}

// Such as the end of a fade.
static void warn_if_left_behind(retimer *timer, const rp_value *keys) {
    const rp_retiming *retiming = timer->retiming;
    if (retiming->change > 0 && !retiming->has_tail && keys->count > 1 &&
        number_of(keys->last->first) + 1 == retiming->end_frame) {
        rp_report_warning(timer->document.transaction->report, keys->last->place,
                          "this curve ended with its cut, and now holds through %d new frames; "
                          "--tail moves such keys along",
                          retiming->change);
    }
}

// Lost keys share the last frame, in their order. Nothing moves during that frame, so only a key at
// its very start is seen, but the last of them still leads into the next cut.
static void move_keys(retimer *timer, const rp_value *keys) {
    uint32_t taken = 0;
    uint32_t lost = 0;
    RP_EACH_VALUE (key, keys) {
        taken += number_of(key->first) == timer->last_frame;
        lost += is_lost(timer, number_of(key->first));
    }
    double slots = exp2(ceil(log2(fmax(taken + lost, 1))));
    RP_EACH_VALUE (key, keys) {
        if (is_lost(timer, number_of(key->first))) {
            pull_in(timer, key->first, timer->last_frame + taken++ / slots, "key");
        } else {
            move_frame(timer, key->first, "key");
        }
    }
    warn_if_left_behind(timer, keys);
}

static void warn_of_keys(retimer *timer, const rp_value *keys) {
    RP_EACH_VALUE (key, keys) {
        if (is_lost(timer, number_of(key->first))) {
            rp_report_warning(
                timer->document.transaction->report, key->place,
                "the cut now ends with frame %.10g: keys from here on are kept, but not reached",
                timer->last_frame);
            return;
        }
    }
}

// The reader of JSON bounds the depth.
static void move_curves(retimer *timer, const rp_value *object,
                        void (*move)(retimer *timer, const rp_value *keys)) {
    RP_EACH_VALUE (member, object) {
        const rp_value *keys = rp_value_member(member, "keys");
        if (rp_value_is(keys, RP_VALUE_LIST)) {
            move(timer, keys);
        } else if (member->kind == RP_VALUE_OBJECT) {
            move_curves(timer, member, move);
        }
    }
}

static bool is_kind(const rp_value *track, const char *kind) {
    return rp_value_says(rp_value_member(track, "kind"), kind);
}

// A recording and its words take as long as they did.
static bool stretches(const rp_value *track) {
    const rp_value *loop = rp_value_member(track, "loop");
    return is_kind(track, "effect") || (is_kind(track, "sound") && loop != NULL && loop->flag);
}

// The first of the tracks that are merged with this one.
static const rp_value *beginning_of(const rp_value *tracks, const rp_value *track) {
    const rp_value *target = rp_value_member(track, "target");
    RP_EACH_VALUE (other, target != NULL ? tracks : NULL) {
        if (rp_value_equal(rp_value_member(other, "target"), target) &&
            rp_value_equal(rp_value_member(other, "kind"), rp_value_member(track, "kind"))) {
            return other;
        }
    }
    return track;
}

static double start_of(const rp_value *tracks, const rp_value *track) {
    const rp_value *frame = rp_value_member(track, "frame");
    frame = frame != NULL ? frame : rp_value_member(beginning_of(tracks, track), "frame");
    return frame != NULL ? number_of(frame) : 0;
}

// Infinite for a sound that loops to the end, and the start itself for what does not stretch.
static double last_frame_of(const rp_value *tracks, const rp_value *track) {
    const rp_value *frames = rp_value_member(track, "frames");
    if (stretches(track) && frames != NULL) {
        return start_of(tracks, track) + number_of(frames) - 1;
    }
    return stretches(track) && is_kind(track, "sound") ? (double)INFINITY : start_of(tracks, track);
}

// What begins in a cut that goes, and outlasts it, begins with the next. False for any other.
static bool trim_span(retimer *timer, const rp_value *tracks, const rp_value *track) {
    const rp_retiming *retiming = timer->retiming;
    double last = last_frame_of(tracks, track);
    if (retiming->removed_cut == NULL || !is_lost(timer, start_of(tracks, track)) ||
        !(last >= retiming->end_frame)) {
        return false;
    }
    if (rp_value_member(track, "frame") != NULL) {
        change(timer, rp_value_member(track, "frame"), timer->last_frame + 1);
    }
    if (isfinite(last)) {
        change(timer, rp_value_member(track, "frames"), last + 1 - retiming->end_frame);
    }
    return true;
}

static void move_span_end(retimer *timer, const rp_value *tracks, const rp_value *track) {
    const rp_value *frames = rp_value_member(track, "frames");
    double start = start_of(tracks, track);
    double last = start + number_of(frames) - 1;
    if (!isnan(last) && stretches(track)) {
        double new_last = moved(timer, last);
        if (last + 1 == timer->retiming->end_frame && !timer->retiming->is_new_cut &&
            !timer->retiming->has_tail) {
            new_last = timer->last_frame;
        }
        change(timer, frames, new_last + 1 - moved(timer, start));
    }
}

static void move_tracks(retimer *timer) {
    const rp_value *tracks = rp_value_member(timer->document.root, "tracks");
    RP_EACH_VALUE (track, tracks) {
        bool is_event = is_kind(track, "event");
        bool is_trimmed = trim_span(timer, tracks, track);
        if (!is_trimmed && (timer->is_master || is_event)) {
            move_frame(timer, rp_value_member(track, "frame"), is_event ? "event" : "track");
        }
        if (!is_trimmed && timer->is_master) {
            move_span_end(timer, tracks, track);
        }
        move_curves(timer, track, timer->is_master ? move_keys : warn_of_keys);
    }
}

static void warn_of_movie(const retimer *timer) {
    const rp_value *movie = rp_value_member(timer->document.root, "movie");
    if (movie != NULL) {
        rp_report_warning(timer->document.transaction->report, movie->place,
                          "this movie no longer has the cutscene's timing; render it again");
    }
}

static void move_master(retimer *timer) {
    if (timer->retiming->change != 0) {
        warn_of_movie(timer);
    }
    move_tracks(timer);
}

static void move_events(retimer *timer) {
    RP_EACH_VALUE (event, rp_value_member(timer->document.root, "events")) {
        move_frame(timer, rp_value_member(event, "frame"), "event");
    }
}

static void retime_file(rp_transaction *transaction, const char *path, retimer timer,
                        void (*move)(retimer *timer)) {
    if (timer.retiming != NULL) {
        timer.last_frame = (double)timer.retiming->end_frame + timer.retiming->change - 1;
    }
    if (path != NULL && rp_document_open(&timer.document, transaction, path)) {
        move(&timer);
        rp_document_replace_all(&timer.document, &timer.changes);
    }
}

static const rp_value *find_unstated_start(const rp_value *tracks) {
    RP_EACH_VALUE (track, tracks) {
        bool has_start = is_kind(track, "effect") || is_kind(track, "sound") ||
                         is_kind(track, "line") || is_kind(track, "subtitle") ||
                         is_kind(track, "event") || is_kind(track, "vertices");
        if (has_start && rp_value_member(track, "frame") == NULL &&
            beginning_of(tracks, track) == track) {
            return track;
        }
    }
    return NULL;
}

// What begins at frame 0 without saying so must say so before it can move.
static void state_starts(rp_transaction *transaction) {
    rp_document master;
    const rp_value *zero = rp_add_number(&transaction->arena, NULL, NULL, 0);
    while (rp_document_open(&master, transaction, RP_MASTER_FILE) &&
           transaction->report->error_count == 0) {
        const rp_value *track = find_unstated_start(rp_value_member(master.root, "tracks"));
        if (track == NULL) {
            return;
        }
        rp_document_set(&master, track, "frame", zero);
    }
}

void rp_cutscene_retime(rp_transaction *transaction, const rp_retiming *retiming) {
    retimer timer = {.retiming = retiming, .is_master = true};
    if (retiming->end_frame == 0 || (int64_t)retiming->end_frame + retiming->change == 0) {
        state_starts(transaction);
    }
    retime_file(transaction, RP_MASTER_FILE, timer, move_master);
    retime_file(transaction, rp_cutscene_rules_path(transaction), timer, move_events);
}

void rp_cut_file_shorten(rp_transaction *transaction, const char *path,
                         const rp_retiming *retiming) {
    retime_file(transaction, path, (retimer){.retiming = retiming}, move_tracks);
}

static double reordered(const retimer *timer, double frame) {
    const rp_reordering *order = timer->reordering;
    if (!(frame >= order->first && frame < order->end)) {
        return frame;
    }
    double shift = frame < order->middle ? (double)order->end - order->middle
                                         : (double)order->first - order->middle;
    return rp_round_to(frame + shift, FRAME_PLACES);
}

static void reorder_frame(retimer *timer, const rp_value *frame) {
    if (rp_value_is(frame, RP_VALUE_NUMBER)) {
        change(timer, frame, reordered(timer, frame->number));
    }
}

static void warn_of_straddling(const retimer *timer, const rp_value *value, const char *noun) {
    rp_report_warning(timer->document.transaction->report, value->place,
                      "this %s runs through cuts that change their order, so it keeps its frames",
                      noun);
}

static void reorder_keys(retimer *timer, const rp_value *keys) {
    RP_EACH_VALUE (key, keys) {
        if (key->next != NULL && reordered(timer, number_of(key->first)) >
                                     reordered(timer, number_of(key->next->first))) {
            warn_of_straddling(timer, keys, "curve");
            return;
        }
    }
    RP_EACH_VALUE (key, keys) {
        reorder_frame(timer, key->first);
    }
}

static void reorder_master(retimer *timer) {
    const rp_value *tracks = rp_value_member(timer->document.root, "tracks");
    warn_of_movie(timer);
    RP_EACH_VALUE (track, tracks) {
        double start = start_of(tracks, track);
        double last = last_frame_of(tracks, track);
        bool covers_all = start <= timer->reordering->first && last + 1 >= timer->reordering->end;
        bool is_torn = !isfinite(last)
                           ? reordered(timer, start) != start
                           : reordered(timer, last) - reordered(timer, start) != last - start;
        if (!covers_all && !is_torn) {
            reorder_frame(timer, rp_value_member(track, "frame"));
        } else if (!covers_all) {
            warn_of_straddling(timer, track, "track");
        }
        move_curves(timer, track, reorder_keys);
    }
}

static void reorder_events(retimer *timer) {
    RP_EACH_VALUE (event, rp_value_member(timer->document.root, "events")) {
        reorder_frame(timer, rp_value_member(event, "frame"));
    }
}

void rp_cutscene_reorder(rp_transaction *transaction, const rp_reordering *reordering) {
    retimer timer = {.reordering = reordering};
    if (reordering->first == 0) {
        state_starts(transaction);
    }
    retime_file(transaction, RP_MASTER_FILE, timer, reorder_master);
    retime_file(transaction, rp_cutscene_rules_path(transaction), timer, reorder_events);
}
