// Each cut's length and place in time.
#include "cutscene/plan.h"

#define LONGEST_SECONDS 3600.0

static rp_place place_of_length(const rp_planned_cut *cut) {
    const rp_value *const *cells = cut->listed->cells;
    const rp_value *cell =
        cells[RP_COLUMN_FRAMES] != NULL ? cells[RP_COLUMN_FRAMES] : cells[RP_COLUMN_END];
    return cell != NULL ? cell->place : cut->listed->row->place;
}

// False after an error.
static bool measure_camera(const rp_build_plan *plan, rp_planned_cut *cut) {
    const rp_motion_summary *keys = &cut->camera.keys;
    double frames = rp_motion_seconds(keys) * rp_exact_frame_rate(plan->rate);
    if (!keys->has_keys && cut->listed->frames == 0) {
        rp_report_error(plan->report, cut->listed->row->place,
                        "%s has no keys, so this row must give the length of cut %s",
                        cut->camera_path, cut->name);
    } else if (rp_motion_seconds(keys) > LONGEST_SECONDS) {
        rp_report_error(plan->report, cut->listed->row->place, "the keys of %s last over an hour",
                        cut->camera_path);
    } else if (fabs(frames - round(frames)) > 5 * RP_FRAME_TOLERANCE) {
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
    bool is_as_long = fabs(rp_motion_seconds(keys) - rp_motion_seconds(camera)) * plan->rate < 0.5;
    bool is_apart =
        keys->first_seconds > camera->last_seconds || keys->last_seconds < camera->first_seconds;
    bool has_own_start =
        rp_motion_seconds(keys) > 0 && (!camera->has_keys || is_as_long || is_apart);
    return rp_frame_at(plan, has_own_start ? keys->first_seconds : camera->first_seconds);
}

static void check_motion(const rp_build_plan *plan, const rp_planned_cut *cut, uint32_t asset) {
    const rp_planned_motion *motion = &cut->motions[asset];
    const rp_value *cell = cut->listed->cast[asset];
    if (motion->path == NULL || rp_motion_seconds(&motion->keys) == 0 || cut->frames == 0 ||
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
    plan->rate = rp_plan_rate(plan);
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
