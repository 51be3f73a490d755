// The frame rate: as it is stated, or as the keys show it.
#include "cutscene/plan.h"

// The likeliest first. The slowest are only guessed when the list's lengths call for them.
static const double usual_rates[] = {30, 24, 25, 60, 50, 48, 29.97, 23.976, 59.94, 120, 15, 12};
enum { SLOW_RATES = 2 };

static bool is_whole(double frames) {
    return fabs(frames - round(frames)) < RP_FRAME_TOLERANCE;
}

double rp_frame_at(const rp_build_plan *plan, double seconds) {
    double frame = seconds * rp_exact_frame_rate(plan->rate);
    return rp_round_to(frame, is_whole(frame) ? 0 : 3);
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
    bool is_on_frames = keys->has_keys && is_whole(rp_motion_seconds(keys) * rate);
    signs[kind] += is_on_frames;
    signs[KEYS_ON_EVERY_FRAME] +=
        is_on_frames && !is_slow && fabs(keys->step_seconds * rate - 1) < RP_FRAME_TOLERANCE / 2;
}

static void weigh_rate(const rp_build_plan *plan, size_t candidate, uint32_t *signs) {
    double rate = rp_exact_frame_rate(usual_rates[candidate]);
    bool is_slow = candidate >= RP_COUNT_OF(usual_rates) - SLOW_RATES;
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        const rp_motion_summary *keys = &cut->camera.keys;
        weigh_keys(keys, rate, is_slow, CAMERAS_ON_FRAMES, signs);
        signs[LENGTHS_AS_LISTED] +=
            fabs(rp_motion_seconds(keys) * rate + 1 - cut->listed->frames) < RP_FRAME_TOLERANCE;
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
        double frames =
            rp_motion_seconds(&cut->camera.keys) * rp_exact_frame_rate(usual_rates[candidate]);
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
    const rp_planned_cut *first = plan->cuts;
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
        if (kind < SIGNS
                ? signs[kind] > best[kind]
                : misfit(plan, candidate) < misfit(plan, chosen) - RP_FRAME_TOLERANCE / 4) {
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

double rp_plan_rate(const rp_build_plan *plan) {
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
