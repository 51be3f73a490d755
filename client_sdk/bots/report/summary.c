#include "report/summary.h"

#include "content/read.h"
#include "report/notes.h"

#include <string.h>

static const char *search_verdict(rp_arena *arena, const rp_load_record *record) {
    const rp_load_step *best = rp_best_step(record);
    const rp_load_step *above = NULL;
    for (uint32_t index = 0; index < record->steps.count; index++) {
        const rp_load_step *step = &record->steps.items[index];
        if ((best == NULL || step->players > best->players) &&
            (above == NULL || step->players < above->players)) {
            above = step;
        }
    }
    const char *found = best != NULL ? rp_arena_format(arena, "%s players keep the thresholds",
                                                       rp_count_text(arena, best->players))
                                     : "No step passed";
    if (above == NULL) {
        return rp_arena_format(arena, "%s; more were not tried.", found);
    }
    bool has_failed = rp_judge_step(record, above).verdict == RP_VERDICT_FAILED;
    return rp_arena_format(
        arena, has_failed ? "%s; %s are too many." : "%s; at %s the tool was the limit.", found,
        rp_count_text(arena, above->players));
}

static const char *verdict_text(rp_arena *arena, const rp_load_record *record) {
    if (record->steps.count > 0) {
        return search_verdict(arena, record);
    }
    if (record->thresholds.count == 0) {
        return "The plan has no thresholds.";
    }
    static const char *const words[] = {[RP_VERDICT_PASSED] = "Passed",
                                        [RP_VERDICT_INCONCLUSIVE] = "Inconclusive",
                                        [RP_VERDICT_FAILED] = "Failed"};
    uint32_t kept = 0;
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        kept += rp_judge_threshold(record, &record->thresholds.items[index]).verdict ==
                RP_VERDICT_PASSED;
    }
    return rp_arena_format(arena, "%s: %u of %u thresholds kept.", words[rp_judge_run(record)],
                           kept, record->thresholds.count);
}

static void add_thresholds(rp_sheet *sheet, const rp_load_record *record) {
    const rp_load_step *step = rp_deciding_step(record);
    const char *title =
        step != NULL ? rp_arena_format(&sheet->arena, "Thresholds at %u players", step->players)
                     : "Thresholds";
    rp_sheet_begin_table(sheet, title, "ttn", RP_WORDS("Verdict", "Threshold", "Measured"));
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        rp_judgement judgement = rp_judge_threshold(record, &record->thresholds.items[index]);
        rp_sheet_add_verdict(sheet, judgement.verdict);
        rp_sheet_add(sheet, judgement.threshold->text, RP_CELL_PLAIN);
        rp_sheet_add_measured(sheet, judgement);
    }
}

static void add_steps(rp_sheet *sheet, const rp_load_record *record) {
    rp_sheet_begin_table(sheet, "Search for the capacity", "nttn",
                         RP_WORDS("Players", "Verdict", "Missed", "Measured"));
    for (uint32_t index = 0; index < record->steps.count; index++) {
        rp_judgement judgement = rp_judge_step(record, &record->steps.items[index]);
        rp_sheet_add_count(sheet, record->steps.items[index].players);
        rp_sheet_add_verdict(sheet, judgement.verdict);
        if (judgement.threshold != NULL) {
            rp_sheet_add(sheet, judgement.threshold->text, RP_CELL_PLAIN);
            rp_sheet_add_measured(sheet, judgement);
        } else {
            bool has_passed = judgement.verdict == RP_VERDICT_PASSED;
            rp_sheet_add(sheet, has_passed ? "-" : "none, but the tool was late", RP_CELL_PLAIN);
            rp_sheet_add(sheet, "-", RP_CELL_PLAIN);
        }
    }
}

static rp_sheet_table *add_figures(rp_sheet *sheet, const char *title, const rp_period *period) {
    rp_sheet_table *table =
        rp_sheet_begin_table(sheet, title, "tnnnnnnnn", RP_WORDS("Figure", "Samples", "mean"));
    for (uint32_t index = 0; index < RP_SHOWN_PERCENTILE_COUNT; index++) {
        rp_sheet_add(sheet, rp_shown_percentiles[index].key, RP_CELL_PLAIN);
    }
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        if (period->measures[measure].count == 0) {
            continue;
        }
        rp_sheet_add(sheet, rp_quantity_label(&sheet->arena, &rp_measure_quantities[measure]),
                     RP_CELL_PLAIN);
        rp_sheet_add_count(sheet, period->measures[measure].count);
        rp_sheet_add_figure(sheet, rp_period_mean(period, measure));
        for (uint32_t index = 0; index < RP_SHOWN_PERCENTILE_COUNT; index++) {
            rp_sheet_add_figure(
                sheet, rp_period_percentile(period, measure, rp_shown_percentiles[index].percent));
        }
    }
    return table;
}

static void add_mishaps(rp_sheet *sheet, uint64_t count) {
    rp_sheet_add(sheet, rp_count_text(&sheet->arena, count),
                 count > 0 ? RP_CELL_BAD : RP_CELL_PLAIN);
}

static void add_stages(rp_sheet *sheet, const rp_load_record *record) {
    rp_sheet_begin_table(sheet, "Stages", "tnnnnnnnnt",
                         RP_WORDS("Stage", "Seconds", "Players", "Joined", "Failed", "Dropped",
                                  "Tick p99 (ms)", "Server cores", "Tool cores", "Tool"));
    for (uint32_t index = 0; index < record->stages.count; index++) {
        rp_overview stage = rp_overview_of_stage(record, index);
        rp_sheet_add(sheet, record->stages.items[index].name, RP_CELL_PLAIN);
        rp_sheet_add_figure(sheet, stage.seconds);
        rp_sheet_add_count(sheet, stage.players);
        rp_sheet_add_count(sheet, stage.period.totals[RP_TOTAL_JOINED]);
        add_mishaps(sheet, stage.period.totals[RP_TOTAL_FAILED]);
        add_mishaps(sheet, stage.period.totals[RP_TOTAL_DROPPED]);
        rp_sheet_add_figure(sheet,
                            rp_period_percentile(&stage.period, RP_MEASURE_SERVER_TICK_MS, 99));
        rp_sheet_add_figure(sheet, rp_overview_cores(&stage, RP_TOTAL_SERVER_CPU_US));
        rp_sheet_add_figure(sheet, rp_overview_cores(&stage, RP_TOTAL_TOOL_CPU_US));
        rp_sheet_add(sheet, stage.was_tool_late ? "late" : "punctual",
                     stage.was_tool_late ? RP_CELL_DOUBTFUL : RP_CELL_PLAIN);
        rp_period_release(&stage.period);
    }
}

static void add_counts(rp_sheet *sheet, const rp_period *period) {
    const rp_sheet_table *table = rp_sheet_begin_table(
        sheet, "Counts", "tntn", RP_WORDS("Count", "In all", "Count", "In all"));
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        if (period->totals[total] > 0 || total <= RP_TOTAL_DROPPED) {
            rp_sheet_add(sheet, rp_quantity_label(&sheet->arena, &rp_total_quantities[total]),
                         RP_CELL_PLAIN);
            rp_sheet_add_count(sheet, period->totals[total]);
        }
    }
    while (table->cells.count % strlen(table->layout) != 0) {
        rp_sheet_add(sheet, "", RP_CELL_PLAIN);
    }
}

static void add_troubles(rp_sheet *sheet, const rp_load_record *record) {
    rp_sheet_begin_table(sheet, "Troubles", "tnt", RP_WORDS("Stage", "Times", "Trouble"));
    for (uint32_t number = 0; number < record->stages.count; number++) {
        const rp_load_stage *stage = &record->stages.items[number];
        for (uint32_t index = 0; index < stage->period.troubles.count; index++) {
            rp_sheet_add(sheet, stage->name, RP_CELL_PLAIN);
            add_mishaps(sheet, stage->period.troubles.items[index].count);
            rp_sheet_add(sheet, stage->period.troubles.items[index].text, RP_CELL_PLAIN);
        }
    }
}

rp_sheet rp_sheet_of_run(const rp_load_record *record) {
    rp_sheet sheet = {0};
    sheet.title = rp_arena_format(&sheet.arena, "Load test: %s", record->plan_name);
    sheet.verdict.text = verdict_text(&sheet.arena, record);
    sheet.verdict.tone =
        record->thresholds.count > 0 ? rp_cell_tone_of(rp_judge_run(record)) : RP_CELL_PLAIN;
    rp_sheet_add_notes(&sheet, record, "");
    rp_overview whole = rp_overview_of_run(record);
    add_thresholds(&sheet, record);
    add_steps(&sheet, record);
    add_troubles(&sheet, record);
    add_stages(&sheet, record);
    add_figures(&sheet, "The whole run", &whole.period);
    add_counts(&sheet, &whole.period);
    rp_period_release(&whole.period);
    for (uint32_t index = 0; index < record->stages.count; index++) {
        rp_overview stage = rp_overview_of_stage(record, index);
        const char *title = rp_arena_format(&sheet.arena, "Stage %u: %s", index + 1,
                                            record->stages.items[index].name);
        add_figures(&sheet, title, &stage.period)->is_detail = true;
        rp_period_release(&stage.period);
    }
    return sheet;
}
