// Finds abilities that play alike. Each gets a fingerprint of its resolved JSON, without what does
// not count as a difference. An effect that it names counts by what it does, and not by its name.
#include "base/hash.h"
#include "content/read.h"
#include "review/warnings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const rp_rules *rules;
    bool is_in_effect; // whose own follow-ups count by name, since they may lead back to it
} viewpoint;

static bool is_one_of(const char *key, const char *const *keys) {
    while (*keys != NULL && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

static bool is_decoration(const rp_value *entry) {
    if (entry->key == NULL) {
        return rp_value_member(entry, "cue") != NULL;
    }
    return is_one_of(entry->key,
                     RP_WORDS("about", "ability_tags", "asset_tags", "cue", "cues", "visibility"));
}

static bool is_price(const rp_value *entry) {
    return entry->key != NULL && is_one_of(entry->key, RP_WORDS("cost", "cooldown"));
}

// That it does damage counts, and how much does not.
static bool is_amount_of_damage(const rp_rules *rules, const rp_value *container,
                                const rp_value *entry) {
    const rp_value *attribute = rp_value_member(container, "attribute");
    if (entry->key == NULL || entry->kind > RP_VALUE_TEXT) {
        return false;
    }
    if (rp_value_is(attribute, RP_VALUE_TEXT) && strcmp(entry->key, "value") == 0) {
        uint32_t id = rp_names_find(&rules->attribute_names, attribute->text);
        return id != RP_NO_NAME && rules->attributes[id].is_meta;
    }
    bool is_in_damage = container->key != NULL && strcmp(container->key, "damage") == 0;
    return strcmp(entry->key, is_in_damage ? "amount" : "damage") == 0;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return rp_hash_bytes(hash, text, strlen(text));
}

static uint64_t fingerprint_of(viewpoint view, const rp_value *value, bool names_effects);

static uint64_t fingerprint_of_text(viewpoint view, const char *text, bool names_effect) {
    uint32_t effect = names_effect && !view.is_in_effect
                          ? rp_names_find(&view.rules->effect_names, text)
                          : RP_NO_NAME;
    view.is_in_effect = true;
    return effect != RP_NO_NAME ? fingerprint_of(view, view.rules->effects[effect].resolved, false)
                                : hash_text(RP_VALUE_TEXT, text);
}

static uint64_t fingerprint_of_member(viewpoint view, const rp_value *object,
                                      const rp_value *member) {
    bool names_effects = is_one_of(member->key, RP_WORDS("apply", "effects"));
    uint64_t hash = is_amount_of_damage(view.rules, object, member)
                        ? 0
                        : fingerprint_of(view, member, names_effects);
    return rp_scramble(hash_text(hash, member->key));
}

// The order of a list counts, and that of an object does not.
static uint64_t fingerprint_of(viewpoint view, const rp_value *value, bool names_effects) {
    if (value->kind == RP_VALUE_TEXT) {
        return fingerprint_of_text(view, value->text, names_effects);
    }
    uint64_t hash = rp_hash_bytes(2 * value->kind + value->flag, &value->number, sizeof(double));
    RP_EACH_VALUE (entry, value) {
        if (!is_decoration(entry)) {
            hash = entry->key != NULL
                       ? hash + fingerprint_of_member(view, value, entry)
                       : rp_scramble(hash) + fingerprint_of(view, entry, names_effects);
        }
    }
    return hash;
}

static uint64_t fingerprint_of_ability(const rp_rules *rules, const rp_ability *ability) {
    uint64_t hash = 0;
    RP_EACH_VALUE (member, ability->resolved) {
        if (!is_decoration(member) && !is_price(member)) {
            hash += fingerprint_of_member((viewpoint){.rules = rules}, ability->resolved, member);
        }
    }
    return hash;
}

void rp_review_twins(const rp_rules *rules, rp_report *report) {
    uint64_t *fingerprints = rp_allocate(rules->ability_count, sizeof *fingerprints);
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        const rp_ability *ability = &rules->abilities[id];
        fingerprints[id] = fingerprint_of_ability(rules, ability);
        uint32_t first = 0;
        while (fingerprints[first] != fingerprints[id]) {
            first++;
        }
        if (first < id) {
            rp_report_warning(report, ability->place,
                              "the ability \"%s\" plays like \"%s\": they differ at most in "
                              "damage, cost or cooldown",
                              ability->name, rules->abilities[first].name);
        }
    }
    free(fingerprints);
}
