// The frame rate, and each cut's length and place in time.
#include "cutscene/plan.h"

// How far from a frame a key may be, and still be on it.
#define FRAME_TOLERANCE 0.02
#define LONGEST_SECONDS 3600.0

// The likeliest first. The slowest are only guessed when the list's lengths call for them.
static const double usual_rates[] = {30, 24, 25, 60, 50, 48, 29.97, 23.976, 59.94, 120, 15, 12};
enum { SLOW_RATES = 2 };

static bool is_whole(double frames) {
    return fabs(frames - round(frames)) < FRAME_TOLERANCE;
}

double rp_frame_at(const rp_build_plan *plan, double seconds) {
    double frame = seconds * rp_exact_frame_rate(plan->rate);
    return rp_round_to(frame, is_whole(frame) ? 0 : 3);
}

static double span_of(const rp_motion_summary *keys) {
    return keys->last_seconds - keys->first_seconds;
}

// What speaks for a rate, from the weightiest down.
typedef enum {
    CAMERAS_ON_FRAMES,
    KEYS_ON_EVERY_FRAME,
    LENGTHS_AS_LISTED,
    MOTIONS_ON_FRAMES,
    SIGNS
} sign;

static void weigh_keys(const rp_motion_summary *keys, double rate, bool is_slow, sign kind,
                       uint32_t *signs) {
    bool is_on_frames = keys->has_keys && is_whole(span_of(keys) * rate);
    signs[kind] += is_on_frames;
    signs[KEYS_ON_EVERY_FRAME] +=
        is_on_frames && !is_slow && fabs(keys->step_seconds * rate - 1) < FRAME_TOLERANCE / 2;
}

static void weigh_rate(const rp_build_plan *plan, size_t candidate, uint32_t *signs) {
    double rate = rp_exact_frame_rate(usual_rates[candidate]);
    bool is_slow = candidate >= RP_COUNT_OF(usual_rates) - SLOW_RATES;
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        const rp_motion_summary *keys = &cut->camera.keys;
        weigh_keys(keys, rate, is_slow, CAMERAS_ON_FRAMES, signs);
        signs[LENGTHS_AS_LISTED] +=
            fabs(span_of(keys) * rate + 1 - cut->listed->frames) < FRAME_TOLERANCE;
        for (uint32_t asset = 0; asset < plan->lists.asset_count; asset++) {
            weigh_keys(&cut->motions[asset].keys, rate, is_slow, MOTIONS_ON_FRAMES, signs);
        }
    }
    // A list that agrees with every camera is believed, however the keys are spaced.
    if (signs[LENGTHS_AS_LISTED] == plan->lists.cut_count && signs[LENGTHS_AS_LISTED] > 1) {
        signs[KEYS_ON_EVERY_FRAME] = UINT32_MAX;
    }
}

// Keys at 24 a second are nearly on the frames of 23.976 for the first few.
static double misfit(const rp_build_plan *plan, size_t candidate) {
    double sum = 0;
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        double frames = span_of(&cut->camera.keys) * rp_exact_frame_rate(usual_rates[candidate]);
        sum += fabs(frames - round(frames));
    }
    return sum / plan->lists.cut_count;
}

// 0 if its keys are not a frame apart at any of the usual rates but the slow ones.
static double rate_of_keys(const rp_motion_summary *keys) {
    for (size_t index = 0; index < RP_COUNT_OF(usual_rates) - SLOW_RATES; index++) {
        uint32_t signs[SIGNS] = {0};
        weigh_keys(keys, rp_exact_frame_rate(usual_rates[index]), false, CAMERAS_ON_FRAMES, signs);
        if (signs[KEYS_ON_EVERY_FRAME] > 0) {
            return usual_rates[index];
        }
    }
    return 0;
}

// Keys at 24 and at 30 a second are all on the frames of 120, which nobody has meant. Returns the
// rate of the first camera that shows one, after reporting those that show another; or else 0.
static double report_mixed_rates(const rp_build_plan *plan) {
    const rp_planned_cut *first = NULL;
    double first_rate = 0;
    bool is_mixed = false;
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        double rate = rate_of_keys(&cut->camera.keys);
        if (first_rate == 0) {
            first = cut;
            first_rate = rate;
        } else if (rate != 0 && round(rate) != round(first_rate)) {
            is_mixed = true;
            rp_report_error(plan->report, cut->listed->row->place,
                            "%s has %g keys a second, but %s has %g; all cuts have one frame rate",
                            cut->camera_path, rate, first->camera_path, first_rate);
        }
    }
    return is_mixed ? first_rate : 0;
}

static double guess_rate(const rp_build_plan *plan) {
    size_t chosen = 0;
    uint32_t best[SIGNS] = {0};
    for (size_t candidate = 0; candidate < RP_COUNT_OF(usual_rates); candidate++) {
        uint32_t signs[SIGNS] = {0};
        weigh_rate(plan, candidate, signs);
        sign kind = 0;
        while (kind < SIGNS && signs[kind] == best[kind]) {
            kind++;
        }
        if (kind < SIGNS ? signs[kind] > best[kind]
                         : misfit(plan, candidate) < misfit(plan, chosen) - FRAME_TOLERANCE / 4) {
            memcpy(best, signs, sizeof best);
            chosen = candidate;
        }
    }
    double mixed = best[KEYS_ON_EVERY_FRAME] == 0 ? report_mixed_rates(plan) : 0;
    if (mixed != 0) {
        return mixed;
    }
    if (best[KEYS_ON_EVERY_FRAME] == 0 && best[LENGTHS_AS_LISTED] == 0 &&
        plan->report->error_count == 0) {
        rp_report_warning(
            plan->report, rp_transaction_place(plan->transaction, plan->lists.cut_list.path),
            "the keys do not show the frame rate, so it is taken as %g; set it with --rate",
            usual_rates[chosen]);
    }
    return usual_rates[chosen];
}

// 0 if the list gives none.
static double listed_rate(const rp_build_plan *plan) {
    double rate = 0;
    for (uint32_t index = 0; index < plan->lists.cut_count; index++) {
        const rp_value *cell = plan->lists.cuts[index].cells[RP_COLUMN_RATE];
        double number = 0;
        if (cell == NULL) {
            continue;
        }
        rp_scan_number(cell->text, strchr(cell->text, ',') != NULL ? ',' : '.', &number);
        if (number < RP_LEAST_FRAME_RATE || number > RP_MOST_FRAME_RATE) {
            rp_report_error(plan->report, cell->place,
                            "expected a frame rate from %d to %d, not \"%s\"", RP_LEAST_FRAME_RATE,
                            RP_MOST_FRAME_RATE, cell->text);
        } else if (rate != 0 && number != rate) {
            rp_report_error(plan->report, cell->place,
                            "all cuts have one frame rate, and an earlier row says %g", rate);
        } else {
            rate = number;
        }
    }
    return rate;
}

static double choose_rate(const rp_build_plan *plan) {
    const double stated[] = {
        plan->options->rate, listed_rate(plan),
        rp_member_number(rp_value_member(plan->master.root, "generated"), "rate")};
    for (size_t index = 0; index < RP_COUNT_OF(stated); index++) {
        if (stated[index] >= RP_LEAST_FRAME_RATE && stated[index] <= RP_MOST_FRAME_RATE) {
            return stated[index];
        }
    }
    return guess_rate(plan);
}

static rp_place place_of_length(const rp_planned_cut *cut) {
    const rp_value *const *cells = cut->listed->cells;
    const rp_value *cell =
        cells[RP_COLUMN_FRAMES] != NULL ? cells[RP_COLUMN_FRAMES] : cells[RP_COLUMN_END];
    return cell != NULL ? cell->place : cut->listed->row->place;
}

// False after an error.
static bool measure_camera(const rp_build_plan *plan, rp_planned_cut *cut) {
    const rp_motion_summary *keys = &cut->camera.keys;
    double frames = span_of(keys) * rp_exact_frame_rate(plan->rate);
    if (!keys->has_keys && cut->listed->frames == 0) {
        rp_report_error(plan->report, cut->listed->row->place,
                        "%s has no keys, so this row must give the length of cut %s",
                        cut->camera_path, cut->name);
    } else if (span_of(keys) > LONGEST_SECONDS) {
        rp_report_error(plan->report, cut->listed->row->place, "the keys of %s last over an hour",
                        cut->camera_path);
    } else if (fabs(frames - round(frames)) > 5 * FRAME_TOLERANCE) {
        rp_report_error(
            plan->report, cut->listed->row->place,
            "the first and last keys of %s are %.2f frames apart at %g a second; if that is "
            "not their rate, set it with --rate",
            cut->camera_path, frames, plan->rate);
    } else {
        cut->camera_frames = keys->has_keys ? (uint32_t)round(frames) + 1 : 0;
        return true;
    }
    return false;
}

static uint32_t frames_in(const rp_value *number) {
    return rp_value_is(number, RP_VALUE_NUMBER) && number->number > 0 && number->number < INT32_MAX
               ? (uint32_t)number->number
               : 0;
}

// A length that a command has set holds until the camera's changes.
static uint32_t own_length(const rp_build_plan *plan, const rp_planned_cut *cut) {
    const rp_document *file = &cut->files[RP_CUT_FILE];
    const char *resized = plan->options->resized_cut;
    if (resized != NULL &&
        rp_listed_cut_find(&plan->lists, resized) == (uint32_t)(cut - plan->cuts)) {
        return plan->options->resized_frames;
    }
    bool is_same_camera = frames_in(rp_build_note(file, "camera_frames")) == cut->camera_frames;
    return is_same_camera ? frames_in(rp_build_note(file, "own_frames")) : 0;
}

static void check_lock(const rp_build_plan *plan, const rp_planned_cut *cut, uint32_t own_frames) {
    const rp_document *file = &cut->files[RP_CUT_FILE];
    const rp_value *lock = rp_generated(file, "locked");
    uint32_t locked = frames_in(rp_build_note(file, "own_frames"));
    locked = locked != 0 ? locked : frames_in(rp_build_note(file, "camera_frames"));
    locked = locked != 0 ? locked : frames_in(rp_generated(file, "frames"));
    if (locked != 0 && locked != cut->frames && own_frames == 0 &&
        !plan->options->accepts_lengths && (lock == NULL || lock->flag)) {
        rp_report_error(
            plan->report, place_of_length(cut),
            "cut %s is locked at %u frames, but %s now has %u; accept that with --accept-lengths",
            cut->name, locked, cut->camera_frames != 0 ? cut->camera_path : "this row",
            cut->frames);
    }
}

static void time_cut(const rp_build_plan *plan, rp_planned_cut *cut) {
    uint32_t listed = cut->listed->frames;
    if (cut->camera_path != NULL && !measure_camera(plan, cut)) {
        return;
    }
    uint32_t own_frames = own_length(plan, cut);
    if (plan->options->accepts_lengths && listed == cut->camera_frames) {
        own_frames = 0;
    }
    uint32_t wanted = own_frames != 0 ? own_frames : cut->camera_frames;
    cut->frames = wanted != 0 ? wanted : listed;
    cut->own_frames = cut->camera_frames != 0 && own_frames != cut->camera_frames ? own_frames : 0;
    if (cut->frames != 0) {
        check_lock(plan, cut, own_frames);
    }
    if (listed == 0 || listed == cut->frames) {
        return;
    }
    if (own_frames != 0) {
        rp_report_error(plan->report, place_of_length(cut),
                        "cut %s has %u frames here, but its length has been set to %u", cut->name,
                        listed, own_frames);
    } else {
        rp_report_error(plan->report, place_of_length(cut),
                        "cut %s has %u frames here, but its camera has %u: %s has keys from frame "
                        "%g to %g, at %g a second",
                        cut->name, listed, cut->camera_frames, cut->camera_path,
                        rp_frame_at(plan, cut->camera.keys.first_seconds),
                        rp_frame_at(plan, cut->camera.keys.last_seconds), plan->rate);
    }
}

// A motion keeps its place beside the camera's keys, unless it was plainly exported from another
// start.
double rp_motion_source_first(const rp_build_plan *plan, const rp_planned_cut *cut,
                              const rp_planned_motion *motion) {
    const rp_motion_summary *camera = &cut->camera.keys;
    const rp_motion_summary *keys = &motion->keys;
    bool is_as_long = fabs(span_of(keys) - span_of(camera)) * plan->rate < 0.5;
    bool is_apart =
        keys->first_seconds > camera->last_seconds || keys->last_seconds < camera->first_seconds;
    bool has_own_start = span_of(keys) > 0 && (!camera->has_keys || is_as_long || is_apart);
    return rp_frame_at(plan, has_own_start ? keys->first_seconds : camera->first_seconds);
}

static void check_motion(const rp_build_plan *plan, const rp_planned_cut *cut, uint32_t asset) {
    const rp_planned_motion *motion = &cut->motions[asset];
    const rp_value *cell = cut->listed->cast[asset];
    if (motion->path == NULL || span_of(&motion->keys) == 0 || cut->frames == 0 ||
        cut->own_frames != 0) {
        return;
    }
    double start = rp_motion_source_first(plan, cut, motion);
    double first = rp_frame_at(plan, motion->keys.first_seconds);
    double last = rp_frame_at(plan, motion->keys.last_seconds);
    if (first > start + 0.5 || last < start + cut->frames - 1.5) {
        rp_report_warning(
            plan->report, cell != NULL ? cell->place : cut->listed->row->place,
            "%s has keys from frame %g to %g, but cut %s runs from %g to %g; it holds its pose",
            motion->path, first, last, cut->name, start, start + cut->frames - 1);
    }
}

// Some studios start every cut at the same frame, such as 1001, and list the cameras' own frames.
static bool lists_own_frames(const rp_build_plan *plan) {
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        double lead = cut->listed->start - rp_frame_at(plan, cut->camera.keys.first_seconds);
        if (cut->listed->start != plan->cuts->listed->start || cut->listed->start == 0 ||
            (cut->camera.keys.has_keys && lead != 0 && lead != 1)) {
            return false;
        }
    }
    return true;
}

static void check_ranges(const rp_build_plan *plan) {
    const rp_planned_cut *before = NULL;
    int64_t next = 0;
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        const rp_listed_cut *listed = cut->listed;
        uint32_t frames = listed->frames != 0 ? listed->frames : cut->frames;
        if (!listed->has_start || frames == 0) {
            before = NULL;
            continue;
        }
        if (before != NULL && listed->start < next) {
            rp_report_error(
                plan->report, listed->row->place,
                "cut %s starts at frame %d, and so overlaps cut %s of row %u, which ends at %lld",
                cut->name, listed->start, before->name, before->listed->row->place.line,
                (long long)next - 1);
        } else if (before != NULL && listed->start > next) {
            rp_report_warning(
                plan->report, listed->row->place,
                "cut %s starts at frame %d, but cut %s ends at %lld; the gap is closed", cut->name,
                listed->start, before->name, (long long)next - 1);
        }
        if (before == NULL || listed->start + (int64_t)frames > next) {
            before = cut;
            next = listed->start + (int64_t)frames;
        }
    }
}

void rp_plan_time(rp_build_plan *plan) {
    plan->rate = choose_rate(plan);
    uint32_t total = 0;
    for (rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        time_cut(plan, cut);
        for (uint32_t asset = 0; asset < plan->lists.asset_count; asset++) {
            check_motion(plan, cut, asset);
        }
        if ((double)total + cut->frames > LONGEST_SECONDS * plan->rate) {
            rp_report_error(plan->report, place_of_length(cut), "with cut %s it lasts over an hour",
                            cut->name);
            return;
        }
        cut->first_frame = total;
        total += cut->frames;
    }
    if (!lists_own_frames(plan)) {
        check_ranges(plan);
    }
}
