#include "scenario/coverage.h"

rp_coverage rp_coverage_create(const rp_rules *rules, rp_arena *arena) {
    return (rp_coverage){rules, RP_ARENA_NEW(arena, bool, rules->ability_count),
                         RP_ARENA_NEW(arena, bool, rules->effect_count)};
}

static bool is_same_file(rp_place first, rp_place second) {
    return strcmp(first.file, second.file) == 0;
}

static void note_ability(rp_coverage *coverage, const rp_ability *ability) {
    uint32_t id = rp_names_find(&coverage->rules->ability_names, ability->name);
    if (id != RP_NO_NAME && is_same_file(ability->place, coverage->rules->abilities[id].place)) {
        coverage->abilities[id] = true;
    }
}

static void note_effect(rp_coverage *coverage, const rp_effect *effect) {
    uint32_t id = rp_names_find(&coverage->rules->effect_names, effect->name);
    if (id != RP_NO_NAME && is_same_file(effect->place, coverage->rules->effects[id].place)) {
        coverage->effects[id] = true;
    }
}

void rp_coverage_hear(rp_coverage *coverage, const rp_rules *played, const rp_notice *notice) {
    if (notice->kind == RP_NOTICE_ACTIVATION && notice->verdict.answer == RP_ANSWER_ACTIVATED) {
        note_ability(coverage, &played->abilities[notice->subject]);
    } else if (notice->kind == RP_NOTICE_EFFECT && strcmp(notice->text, "applied") == 0) {
        note_effect(coverage, &played->effects[notice->subject]);
    }
}

const char *rp_coverage_report(const rp_coverage *coverage, rp_report *report) {
    const rp_rules *rules = coverage->rules;
    uint32_t abilities = 0;
    uint32_t effects = 0;
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        abilities += coverage->abilities[id];
        if (!coverage->abilities[id]) {
            rp_report_error(report, rules->abilities[id].place,
                            "no scenario started the ability \"%s\"", rules->abilities[id].name);
        }
    }
    for (uint32_t id = 0; id < rules->effect_count; id++) {
        effects += coverage->effects[id];
        if (!coverage->effects[id]) {
            rp_report_error(report, rules->effects[id].place,
                            "no scenario applied the effect \"%s\"", rules->effects[id].name);
        }
    }
    return rp_arena_format(&report->arena, "scenarios ran %u of %u abilities and %u of %u effects",
                           abilities, rules->ability_count, effects, rules->effect_count);
}
