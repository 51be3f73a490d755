#include "report/comparison.h"

#include "content/read.h"
#include "report/notes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A smaller change is not coloured, since two runs of one plan differ too.
static const double notable_share = 0.05;

static void add_change(rp_sheet *sheet, const double values[2], bool is_less_better) {
    double share = values[1] / values[0] - 1;
    const char *text = values[0] == values[1] ? "same"
                       : isfinite(share) ? rp_arena_format(&sheet->arena, "%+.1f%%", 100 * share)
                       : share > 0       ? "more"
                                         : "-";
    bool is_notable = is_less_better && fabs(share) >= notable_share;
    rp_sheet_add(sheet, text, !is_notable ? RP_CELL_PLAIN : share > 0 ? RP_CELL_BAD : RP_CELL_GOOD);
}

static void add_pair(rp_sheet *sheet, double first, double second, bool is_less_better) {
    rp_sheet_add_figure(sheet, first);
    rp_sheet_add_figure(sheet, second);
    add_change(sheet, (double[]){first, second}, is_less_better);
}

static void add_row(rp_sheet *sheet, const char *label, double first, double second,
                    bool is_less_better) {
    if (!isnan(first) || !isnan(second)) {
        rp_sheet_add(sheet, label, RP_CELL_PLAIN);
        add_pair(sheet, first, second, is_less_better);
    }
}

static void add_total(rp_sheet *sheet, const rp_overview pair[2], rp_total total) {
    bool is_mishap = total == RP_TOTAL_FAILED || total == RP_TOTAL_DROPPED;
    if (is_mishap || pair[0].period.totals[total] > 0 || pair[1].period.totals[total] > 0) {
        add_row(sheet, rp_quantity_label(&sheet->arena, &rp_total_quantities[total]),
                rp_period_total(&pair[0].period, total), rp_period_total(&pair[1].period, total),
                is_mishap);
    }
}

static rp_sheet_table *add_measures(rp_sheet *sheet, const char *title, const rp_overview pair[2]) {
    static const double percents[] = {50, 99, 100};
    rp_sheet_table *table = rp_sheet_begin_table(
        sheet, title, "tnnnnnnnnn",
        RP_WORDS("Figure", "p50 A", "B", "Change", "p99 A", "B", "Change", "max A", "B", "Change"));
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        if (pair[0].period.measures[measure].count == 0 &&
            pair[1].period.measures[measure].count == 0) {
            continue;
        }
        rp_sheet_add(sheet, rp_quantity_label(&sheet->arena, &rp_measure_quantities[measure]),
                     RP_CELL_PLAIN);
        for (uint32_t index = 0; index < RP_COUNT_OF(percents); index++) {
            add_pair(sheet, rp_period_percentile(&pair[0].period, measure, percents[index]),
                     rp_period_percentile(&pair[1].period, measure, percents[index]), true);
        }
    }
    return table;
}

static rp_sheet_table *add_load(rp_sheet *sheet, const char *title, const rp_overview pair[2]) {
    rp_sheet_table *table =
        rp_sheet_begin_table(sheet, title, "tnnn", RP_WORDS("Figure", "A", "B", "Change"));
    add_row(sheet, "Seconds", pair[0].seconds, pair[1].seconds, false);
    add_row(sheet, "Players", pair[0].players, pair[1].players, false);
    add_row(sheet, "Server's cores", rp_overview_cores(&pair[0], RP_TOTAL_SERVER_CPU_US),
            rp_overview_cores(&pair[1], RP_TOTAL_SERVER_CPU_US), true);
    add_row(sheet, "Server's mean tick (ms)",
            rp_period_mean(&pair[0].period, RP_MEASURE_SERVER_TICK_MS),
            rp_period_mean(&pair[1].period, RP_MEASURE_SERVER_TICK_MS), true);
    return table;
}

static void release_pair(rp_overview pair[2]) {
    rp_period_release(&pair[0].period);
    rp_period_release(&pair[1].period);
}

static void add_stage(rp_sheet *sheet, const rp_load_record records[2], const char *name) {
    rp_overview pair[] = {rp_overview_of_named(&records[0], name),
                          rp_overview_of_named(&records[1], name)};
    add_load(sheet, rp_arena_format(&sheet->arena, "Load in %s", name), pair)->is_detail = true;
    add_measures(sheet, rp_arena_format(&sheet->arena, "Figures in %s", name), pair)->is_detail =
        true;
    release_pair(pair);
}

static bool has_threshold(const rp_load_record *record, const char *text) {
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        if (strcmp(record->thresholds.items[index].text, text) == 0) {
            return true;
        }
    }
    return false;
}

static void add_thresholds(rp_sheet *sheet, const rp_load_record records[2]) {
    rp_sheet_begin_table(sheet, "Thresholds", "tntnt",
                         RP_WORDS("Threshold", "A", "Verdict", "B", "Verdict"));
    for (uint32_t owner = 0; owner < 2; owner++) {
        for (uint32_t index = 0; index < records[owner].thresholds.count; index++) {
            const rp_threshold *threshold = &records[owner].thresholds.items[index];
            if (owner == 1 && has_threshold(&records[0], threshold->text)) {
                continue;
            }
            rp_sheet_add(sheet, threshold->text, RP_CELL_PLAIN);
            for (uint32_t side = 0; side < 2; side++) {
                rp_judgement judgement = rp_judge_threshold(&records[side], threshold);
                rp_sheet_add_measured(sheet, judgement);
                rp_sheet_add_verdict(sheet, judgement.verdict);
            }
        }
    }
}

static double capacity_of(const rp_load_record *record) {
    const rp_load_step *best = rp_best_step(record);
    return record->steps.count == 0 ? (double)NAN : best != NULL ? best->players : 0;
}

static void add_whole_runs(rp_sheet *sheet, const rp_load_record records[2]) {
    rp_overview pair[] = {rp_overview_of_run(&records[0]), rp_overview_of_run(&records[1])};
    add_load(sheet, "Load", pair);
    add_row(sheet, "Capacity", capacity_of(&records[0]), capacity_of(&records[1]), false);
    add_measures(sheet, "The whole run", pair);
    rp_sheet_begin_table(sheet, "Counts", "tnnn", RP_WORDS("Count", "A", "B", "Change"));
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        add_total(sheet, pair, total);
    }
    release_pair(pair);
}

static uint32_t first_stage_named(const rp_load_record *record, const char *name) {
    uint32_t index = 0;
    while (index < record->stages.count && strcmp(record->stages.items[index].name, name) != 0) {
        index++;
    }
    return index;
}

static void add_common_stages(rp_sheet *sheet, const rp_load_record records[2]) {
    for (uint32_t index = 0; index < records[0].stages.count; index++) {
        const char *name = records[0].stages.items[index].name;
        if (first_stage_named(&records[0], name) == index &&
            first_stage_named(&records[1], name) < records[1].stages.count) {
            add_stage(sheet, records, name);
        }
    }
}

rp_sheet rp_sheet_of_comparison(const rp_load_record records[2], const char *const names[2]) {
    rp_sheet sheet = {.title = "Two load tests compared"};
    for (uint32_t side = 0; side < 2; side++) {
        const char *prefix = side == 0 ? "A: " : "B: ";
        rp_run_verdict verdict = rp_judge_run(&records[side]);
        char *name = rp_printable_copy(names[side]);
        rp_sheet_note(&sheet, rp_cell_tone_of(verdict), "%s%s, of the plan \"%s\": %s.", prefix,
                      name, records[side].plan_name, rp_verdict_name(verdict));
        free(name);
        rp_sheet_add_notes(&sheet, &records[side], prefix);
    }
    if (records[0].plan_digest != records[1].plan_digest) {
        rp_sheet_note(&sheet, RP_CELL_DOUBTFUL, "The two plans differ.");
    }
    add_thresholds(&sheet, records);
    add_whole_runs(&sheet, records);
    add_common_stages(&sheet, records);
    return sheet;
}
