#include "review/warnings.h"

#include "game/cutscene_rules.h"

static void review_mention(const rp_ledger *written, const rp_mention *mention, rp_report *report) {
    if (mention->kind >= RP_MENTION_EFFECT_APPLIED) {
        return;
    }
    uint16_t tag = mention->id;
    const char *name = written->rules->tags[tag].name;
    bool is_given = rp_ledger_has(written, RP_MENTION_TAG_GIVEN, tag);
    bool is_label = rp_ledger_has(written, RP_MENTION_TAG_LABEL, tag);
    if (mention->kind == RP_MENTION_TAG_REQUIRED && !is_given) {
        rp_report_warning(report, mention->place,
                          "the tag \"%s\" is required here, but nothing grants it", name);
    } else if (mention->kind == RP_MENTION_EVENT_HEARD &&
               !rp_ledger_has(written, RP_MENTION_EVENT_SENT, tag)) {
        rp_report_warning(report, mention->place, "nothing sends the event \"%s\"", name);
    } else if (mention->kind == RP_MENTION_TAG_FILTER && !is_label && !is_given) {
        rp_report_warning(report, mention->place,
                          "no ability or effect has the tag \"%s\", so it picks nothing", name);
    } else if (mention->kind == RP_MENTION_TAG_ACTIVATED && !is_label) {
        rp_report_warning(report, mention->place,
                          "no ability has the tag \"%s\", so this activates nothing", name);
    }
}

// A parent is unused only if all its children are, and they are reported.
static void review_unused(const rp_ledger *written, rp_report *report) {
    const rp_rules *rules = written->rules;
    for (uint32_t id = 0; id < rules->tag_count; id++) {
        const rp_tag *tag = &rules->tags[id];
        if (written->tags[id] == 0 && tag->end == id + 1) {
            rp_report_warning(report, tag->place, "the tag \"%s\" is unused", tag->name);
        }
    }
    for (uint32_t id = 0; id < rules->effect_count; id++) {
        const rp_effect *effect = &rules->effects[id];
        if (!rp_ledger_has(written, RP_MENTION_EFFECT_APPLIED, (uint16_t)id)) {
            rp_report_warning(report, effect->place,
                              "the effect \"%s\" is unused: nothing applies it", effect->name);
        }
    }
}

static void review_cutscenes(const rp_playbill *playbill, rp_report *report) {
    for (uint32_t index = 0; playbill != NULL && index < playbill->count; index++) {
        const rp_cutscene_rules *cutscene = &playbill->items[index];
        if (!cutscene->is_asked_for) {
            rp_report_warning(
                report, cutscene->resolved->place,
                "the cutscene \"%s\" never plays: no mode, trigger volume or ability starts it",
                cutscene->name);
        }
    }
}

void rp_review_game(const rp_game *game, const rp_ledger *scenarios, rp_report *report) {
    const rp_rules *rules = &game->rules;
    const rp_mention *mentions = rules->mentions.items;
    rp_arena arena = {0};
    rp_ledger written = rp_ledger_copy(scenarios, &arena);
    for (uint32_t index = 0; index < rules->mentions.count; index++) {
        rp_ledger_add(&written, mentions[index].kind, mentions[index].id);
    }
    for (uint32_t index = 0; index < rules->mentions.count; index++) {
        review_mention(&written, &mentions[index], report);
    }
    review_unused(&written, report);
    review_cutscenes(game->playbill, report);
    rp_review_floating(game, report);
    rp_review_loads(game, report);
    rp_review_starts(game, scenarios, report);
    rp_review_modifiers(rules, report);
    rp_review_twins(rules, report);
    rp_arena_release(&arena);
}
