#include "report/notes.h"

#include "base/date.h"
#include "content/text.h"

#include <math.h>

enum { TOLERATED_STAGGER_SECONDS = 2 };

static void add_to_list(rp_text *list, const char *item) {
    rp_text_add(list, list->count > 0 ? ", " : "");
    rp_text_add(list, item);
}

static void note_mixes(rp_sheet *sheet, const rp_load_record *record, const char *prefix) {
    static const char *const titles[RP_MIX_COUNT] = {
        [RP_MIX_KINDS] = "Bots", [RP_MIX_BEHAVIOURS] = "Behaviours", [RP_MIX_LINKS] = "Links"};
    rp_arena *arena = &sheet->arena;
    for (uint32_t mix = 0; mix < RP_MIX_COUNT; mix++) {
        rp_text list = {0};
        for (uint32_t index = 0; index < record->mixes[mix].count; index++) {
            const rp_name_count *entry = &record->mixes[mix].items[index];
            add_to_list(&list, rp_arena_format(arena, "%s %s", rp_count_text(arena, entry->count),
                                               entry->text));
        }
        if (list.count > 0) {
            rp_sheet_note(sheet, RP_CELL_PLAIN, "%s%s: %s.", prefix, titles[mix],
                          rp_text_finish(&list, arena));
        }
    }
}

static void note_servers(rp_sheet *sheet, const rp_load_record *record, const rp_overview *whole,
                         const char *prefix) {
    if (record->servers.count == 0) {
        rp_sheet_note(sheet, RP_CELL_PLAIN, "%sNo server's metrics were read.", prefix);
        return;
    }
    rp_text list = {0};
    for (uint32_t index = 0; index < record->servers.count; index++) {
        add_to_list(&list, record->servers.items[index].name);
    }
    rp_sheet_note(
        sheet, RP_CELL_PLAIN, "%sServers: %s, using %s cores in all.", prefix,
        rp_text_finish(&list, &sheet->arena),
        rp_figure_text(&sheet->arena, fmax(rp_overview_cores(whole, RP_TOTAL_SERVER_CPU_US), 0)));
}

static const char *late_places(rp_arena *arena, const rp_load_record *record) {
    rp_text stages = {0};
    for (uint32_t index = 0; index < record->stages.count; index++) {
        if (record->stages.items[index].late_shards > 0) {
            add_to_list(&stages,
                        rp_arena_format(arena, "\"%s\"", record->stages.items[index].name));
        }
    }
    rp_text shards = {0};
    for (uint32_t index = 0; record->shard_count > 1 && index < record->shards.count; index++) {
        if (record->shards.items[index].was_late) {
            add_to_list(&shards, rp_arena_format(arena, "%u", record->shards.items[index].index));
        }
    }
    const char *places = rp_text_finish(&stages, arena);
    return shards.count > 0
               ? rp_arena_format(arena, "%s (shard %s)", places, rp_text_finish(&shards, arena))
               : places;
}

// The tool has one thread for its bots, so it can use little more than a core in each shard.
static const char *remedy(const rp_load_record *record) {
    const double busy_cores = 0.5;
    double most_cores = 0;
    for (uint32_t index = 0; index < record->stages.count; index++) {
        const rp_load_stage *stage = &record->stages.items[index];
        if (stage->late_shards > 0) {
            rp_overview overview = rp_overview_of_stage(record, index);
            most_cores = fmax(most_cores, rp_overview_cores(&overview, RP_TOTAL_TOOL_CPU_US));
            rp_period_release(&overview.period);
        }
    }
    return most_cores >= busy_cores * record->shards.count
               ? "It was busy: use light bots or more shards."
               : "It used under half a core, so look for other work on its machine.";
}

static void note_tool(rp_sheet *sheet, const rp_load_record *record, const rp_overview *whole,
                      const char *prefix) {
    double lateness = rp_period_percentile(&whole->period, RP_MEASURE_LATENESS_MS, 99);
    if (whole->was_tool_late) {
        rp_sheet_note(sheet, RP_CELL_DOUBTFUL,
                      "%sThe tool, not the server, was the limit in %s: over 1%% of its updates "
                      "were more than %d ms late. Times from there include its delay. %s",
                      prefix, late_places(&sheet->arena, record), RP_LOAD_TOLERATED_LATENESS_MS,
                      remedy(record));
    } else if (!isnan(lateness)) {
        rp_sheet_note(sheet, RP_CELL_PLAIN,
                      "%sThe tool kept up: 99%% of its updates were at most %s ms late.", prefix,
                      rp_figure_text(&sheet->arena, lateness));
    }
}

static void note_shards(rp_sheet *sheet, const rp_load_record *record, uint64_t first_began_at,
                        const char *prefix) {
    uint64_t stagger = 0;
    bool was_interrupted = false;
    for (uint32_t index = 0; index < record->shards.count; index++) {
        const rp_load_shard *shard = &record->shards.items[index];
        uint64_t delay = shard->began_at - first_began_at;
        stagger = delay > stagger ? delay : stagger;
        was_interrupted |= shard->was_interrupted;
    }
    if (record->shards.count < record->shard_count) {
        rp_sheet_note(sheet, RP_CELL_DOUBTFUL,
                      "%sThis is only %u of the plan's %u shards, and is judged without the rest.",
                      prefix, record->shards.count, record->shard_count);
    } else if (record->shard_count > 1) {
        rp_sheet_note(sheet, RP_CELL_PLAIN, "%sMerged from %u shards.", prefix,
                      record->shard_count);
    }
    if (stagger > TOLERATED_STAGGER_SECONDS) {
        rp_sheet_note(sheet, RP_CELL_DOUBTFUL,
                      "%sThe shards began up to %s s apart, so the load was not as planned.",
                      prefix, rp_count_text(&sheet->arena, stagger));
    }
    if (was_interrupted) {
        rp_sheet_note(sheet, RP_CELL_DOUBTFUL, "%sThe run was interrupted.", prefix);
    }
}

void rp_sheet_add_notes(rp_sheet *sheet, const rp_load_record *record, const char *prefix) {
    uint64_t began_at = UINT64_MAX;
    for (uint32_t index = 0; index < record->shards.count; index++) {
        uint64_t own = record->shards.items[index].began_at;
        began_at = own < began_at ? own : began_at;
    }
    char date[RP_DATE_BYTES];
    rp_date_print((time_t)began_at, date, sizeof date);
    rp_overview whole = rp_overview_of_run(record);
    rp_sheet_note(sheet, RP_CELL_PLAIN, "%s%s s from %s, with up to %s playing.", prefix,
                  rp_figure_text(&sheet->arena, whole.seconds), date,
                  rp_count_text(&sheet->arena, whole.players));
    note_mixes(sheet, record, prefix);
    note_servers(sheet, record, &whole, prefix);
    note_shards(sheet, record, began_at, prefix);
    note_tool(sheet, record, &whole, prefix);
    rp_period_release(&whole.period);
}
