#include "review/ledger.h"

#include <string.h>

rp_ledger rp_ledger_create(const rp_rules *rules, rp_arena *arena) {
    return (rp_ledger){.rules = rules,
                       .tags = RP_ARENA_NEW(arena, uint32_t, rules->tag_count),
                       .effects = RP_ARENA_NEW(arena, uint32_t, rules->effect_count),
                       .abilities = RP_ARENA_NEW(arena, uint32_t, rules->ability_count)};
}

static uint32_t *entries_for(const rp_ledger *ledger, rp_mention_kind kind) {
    if (kind >= RP_MENTION_ABILITY_GRANTED) {
        return ledger->abilities;
    }
    return kind >= RP_MENTION_EFFECT_APPLIED ? ledger->effects : ledger->tags;
}

void rp_ledger_add(rp_ledger *ledger, rp_mention_kind kind, uint16_t id) {
    uint32_t *entries = entries_for(ledger, kind);
    bool spreads = kind < RP_MENTION_EFFECT_APPLIED && kind != RP_MENTION_TAG_ACTIVATED;
    while (id != RP_NONE) {
        entries[id] |= 1U << kind;
        id = spreads ? ledger->rules->tags[id].parent : RP_NONE;
    }
}

void rp_ledger_add_all(rp_ledger *ledger, rp_mention_kind kind, rp_ids ids) {
    for (uint32_t index = 0; index < ids.count; index++) {
        rp_ledger_add(ledger, kind, ids.items[index]);
    }
}

bool rp_ledger_has(const rp_ledger *ledger, rp_mention_kind kind, uint16_t id) {
    return (entries_for(ledger, kind)[id] >> kind & 1) != 0;
}

static uint16_t find(const rp_ledger *ledger, rp_mention_kind kind, const char *name) {
    const rp_rules *rules = ledger->rules;
    if (kind < RP_MENTION_EFFECT_APPLIED) {
        return rp_rules_find_tag(rules, name);
    }
    bool is_ability = kind >= RP_MENTION_ABILITY_GRANTED;
    return (uint16_t)rp_names_find(is_ability ? &rules->ability_names : &rules->effect_names, name);
}

static void add_names(rp_ledger *ledger, rp_mention_kind kind, const rp_value *value) {
    if (rp_value_is(value, RP_VALUE_TEXT)) {
        rp_ledger_add(ledger, kind, find(ledger, kind, value->text));
    }
    RP_EACH_VALUE (entry, value) {
        add_names(ledger, kind, entry);
    }
}

// A tag may be a key, a string, or in brackets within an expression.
static void add_tags_in(rp_ledger *ledger, const char *text) {
    while (text != NULL && *text != '\0') {
        char name[RP_MAX_TAG_BYTES + 1] = {0};
        size_t length = strcspn(text, "()");
        memcpy(name, text, length < sizeof name ? length : 0);
        rp_ledger_add(ledger, RP_MENTION_TAG_TESTED, rp_rules_find_tag(ledger->rules, name));
        text += length + (text[length] != '\0');
    }
}

static void add_every_tag(rp_ledger *ledger, const rp_value *value) {
    RP_EACH_VALUE (entry, value) {
        add_tags_in(ledger, entry->key);
        add_tags_in(ledger, entry->kind == RP_VALUE_TEXT ? entry->text : NULL);
        add_every_tag(ledger, entry);
    }
}

// The same keys mean the same in a scenario's steps and in the assets that it defines.
static void add_deeds(rp_ledger *ledger, const rp_value *value) {
    static const struct {
        const char *key;
        rp_mention_kind kind;
    } deeds[] = {
        {"add_tag", RP_MENTION_TAG_GIVEN},
        {"granted_tags", RP_MENTION_TAG_GIVEN},
        {"activation_owned_tags", RP_MENTION_TAG_GIVEN},
        {"ability_tags", RP_MENTION_TAG_LABEL},
        {"asset_tags", RP_MENTION_TAG_LABEL},
        {"activate_tag", RP_MENTION_TAG_ACTIVATED},
        {"send", RP_MENTION_EVENT_SENT},
        {"events", RP_MENTION_EVENT_SENT},
        {"grant", RP_MENTION_ABILITY_GRANTED},
        {"granted_abilities", RP_MENTION_ABILITY_GRANTED},
        {"activate", RP_MENTION_ABILITY_ACTIVATED},
        {"apply", RP_MENTION_EFFECT_APPLIED},
    };
    RP_EACH_VALUE (entry, value) {
        for (size_t index = 0; index < RP_COUNT_OF(deeds) && entry->key != NULL; index++) {
            if (strcmp(entry->key + (entry->key[0] == '+'), deeds[index].key) == 0) {
                add_names(ledger, deeds[index].kind, entry);
            }
        }
        if (rp_value_member(entry, "once") != NULL) {
            add_names(ledger, RP_MENTION_ABILITY_ACTIVATED, rp_value_member(entry, "grant"));
        }
        add_deeds(ledger, entry);
    }
}

void rp_ledger_add_scenario(rp_ledger *ledger, const rp_value *scenario) {
    add_every_tag(ledger, scenario);
    add_deeds(ledger, scenario);
    add_names(ledger, RP_MENTION_EFFECT_APPLIED, rp_value_member(scenario, "define"));
    RP_EACH_VALUE (actor, rp_value_member(scenario, "actors")) {
        add_names(ledger, RP_MENTION_TAG_GIVEN, rp_value_member(actor, "tags"));
        add_names(ledger, RP_MENTION_ABILITY_GRANTED, rp_value_member(actor, "abilities"));
    }
}

void rp_ledger_add_cutscene(rp_ledger *ledger, const rp_value *file) {
    RP_EACH_VALUE (track, rp_value_member(file, "tracks")) {
        add_names(ledger, RP_MENTION_TAG_CUE, rp_value_member(track, "cue"));
    }
}

rp_ledger rp_ledger_copy(const rp_ledger *ledger, rp_arena *arena) {
    const rp_rules *rules = ledger->rules;
    const size_t size = sizeof(uint32_t);
    return (rp_ledger){.rules = rules,
                       .tags = rp_arena_copy(arena, ledger->tags, rules->tag_count * size),
                       .effects = rp_arena_copy(arena, ledger->effects, rules->effect_count * size),
                       .abilities =
                           rp_arena_copy(arena, ledger->abilities, rules->ability_count * size)};
}

// Abilities are compiled one at a time, so the mentions of each lie together.
const rp_mention_span *rp_mentions_by_ability(const rp_rules *rules, rp_arena *arena) {
    rp_mention_span *spans = RP_ARENA_NEW(arena, rp_mention_span, rules->ability_count);
    for (uint32_t index = rules->mentions.count; index-- > 0;) {
        const rp_mention *mention = &rules->mentions.items[index];
        if (mention->ability != RP_NONE) {
            spans[mention->ability].items = mention;
            spans[mention->ability].count++;
        }
    }
    return spans;
}
