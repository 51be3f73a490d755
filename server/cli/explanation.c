#include "cli/explanation.h"

#include "combat/weapon.h"
#include "command/output.h"
#include "content/text.h"
#include "review/relations.h"

typedef struct {
    const char *heading;
    uint32_t ways;
    bool is_suffered; // others do it to the ability
} section;

static const section sections[] = {
    {"Cancels", RP_CANCELS, false},
    {"Blocks", RP_BLOCKS, false},
    {"Cancelled by", RP_CANCELS, true},
    {"Blocked by", RP_BLOCKS, true},
};

typedef struct {
    rp_arena *arena;
    rp_relations relations;
    uint32_t ability;
} subject;

static rp_relation relation_in(const subject *about, const section *part, uint32_t node) {
    rp_relation relation = {0};
    if (part->is_suffered) {
        relation = rp_relation_between(&about->relations, node, about->ability);
    } else if (!rp_node_is_effect(&about->relations, node)) {
        relation = rp_relation_between(&about->relations, about->ability, node);
    }
    relation.ways &= part->ways;
    return relation;
}

static void add_entry(rp_text *list, const char *words, const char *name) {
    rp_text_add(list, list->count > 0 ? ", " : "");
    rp_text_add(list, words);
    rp_text_add(list, name);
}

static const char *means_of(const subject *about, rp_relation relation) {
    const rp_tag *tags = about->relations.rules->tags;
    rp_text means = {0};
    if ((relation.ways & RP_CANCELS_BY_FILTER) != 0) {
        add_entry(&means, "cancel_abilities_with_tag", "");
    }
    if ((relation.ways & RP_CANCELS_BY_STEP) != 0) {
        add_entry(&means, "a cancel step", "");
    }
    if ((relation.ways & RP_BLOCKS_BY_FILTER) != 0) {
        add_entry(&means, "block_abilities_with_tag", "");
    }
    if ((relation.ways & RP_BLOCKS_BY_TAG) != 0) {
        add_entry(&means, "the tag ", tags[relation.tag].name);
    }
    if ((relation.ways & RP_BLOCKS_BY_COOLDOWN) != 0) {
        add_entry(&means, "the cooldown tag ", tags[relation.cooldown_tag].name);
    }
    return rp_text_finish(&means, about->arena);
}

static const char *label_of(const subject *about, uint32_t node) {
    return rp_arena_format(about->arena, "%s%s", rp_node_name(&about->relations, node),
                           rp_node_is_effect(&about->relations, node) ? " (effect)" : "");
}

// These two return how many lines they printed.
static uint32_t print_direct(const subject *about, const section *part) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < about->relations.node_count; node++) {
        rp_relation relation = relation_in(about, part, node);
        if (relation.ways != 0) {
            rp_print_line(stdout, "  %-23s %s", label_of(about, node), means_of(about, relation));
            count++;
        }
    }
    return count;
}

static uint32_t print_through_effects(const subject *about, const section *part) {
    const rp_relations *relations = &about->relations;
    const rp_rules *rules = relations->rules;
    uint32_t count = 0;
    for (uint32_t effect = 0; effect < rules->effect_count; effect++) {
        if (!rp_ability_mentions(relations, about->ability, RP_MENTION_EFFECT_APPLIED, effect)) {
            continue;
        }
        for (uint32_t other = 0; other < rules->ability_count; other++) {
            rp_relation found =
                rp_relation_between(relations, rules->ability_count + effect, other);
            if ((found.ways & part->ways) != 0) {
                rp_print_line(stdout, "  %-23s on whoever gets the effect %s",
                              rules->abilities[other].name, rules->effects[effect].name);
                count++;
            }
        }
    }
    return count;
}

// Such a tag may come from a pawn, or from nowhere yet.
static uint32_t print_blocked_tags(const subject *about) {
    const rp_rules *rules = about->relations.rules;
    rp_ids tags = rules->abilities[about->ability].blocked_tags;
    for (uint32_t index = 0; index < tags.count; index++) {
        const char *label =
            rp_arena_format(about->arena, "%s (tag)", rules->tags[tags.items[index]].name);
        rp_print_line(stdout, "  %-23s activation_blocked_tags", label);
    }
    return tags.count;
}

static void print_section(const subject *about, const section *part) {
    printf("\n%s:\n", part->heading);
    uint32_t count = print_direct(about, part);
    if (!part->is_suffered) {
        count += print_through_effects(about, part);
    } else if (part->ways == RP_BLOCKS) {
        count += print_blocked_tags(about);
    }
    if (count == 0) {
        printf("  nothing\n");
    }
}

static void print_asset(rp_arena *arena, rp_assets assets, const rp_names *names, uint32_t number) {
    const rp_asset *asset = &assets.items[number];
    rp_print_line(stdout, "%s (%s)%s", asset->name, asset->place.file,
                  asset->is_abstract ? ", abstract" : "");
    for (const rp_asset *ancestor = asset; ancestor->parent != NULL;) {
        ancestor = &assets.items[rp_names_find(names, ancestor->parent)];
        rp_print_line(stdout, "  extends %s (%s)", ancestor->name, ancestor->place.file);
    }
    printf("\n%s\n", rp_value_print(arena, asset->value));
}

static bool carries(const rp_pawn *pawn, uint32_t weapon) {
    for (uint32_t hand = 0; pawn->loadout != NULL && hand < RP_HAND_COUNT; hand++) {
        rp_ids weapons = pawn->loadout->weapons[hand];
        for (uint32_t index = 0; index < weapons.count; index++) {
            if (weapons.items[index] == weapon) {
                return true;
            }
        }
    }
    return false;
}

static void print_carriers(const rp_game *game, uint32_t weapon) {
    uint32_t count = 0;
    printf("\nSpawns with:\n");
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (carries(&game->pawns[pawn], weapon)) {
            rp_print_line(stdout, "  %s", game->pawn_names.list.items[pawn].text);
            count++;
        }
    }
    if (count == 0) {
        printf("  nobody\n");
    }
}

// At its fastest, between reloads. One that reads its owner has no one rate.
static void print_rate(const rp_weapon *weapon) {
    if (weapon->interval.operation_count > 0) {
        return;
    }
    float least = rp_max(weapon->burst_interval, 1.0F / RP_MAX_SHOTS_IN_SECOND);
    float seconds = rp_max(weapon->interval.constant, least) +
                    (float)(weapon->burst_shots - 1) * weapon->burst_interval +
                    weapon->charge_seconds;
    printf("\nShots a minute%s: %.0f\n",
           weapon->trigger == RP_WEAPON_CHARGE ? ", fully charged" : "",
           (double)(60 * (float)weapon->burst_shots / seconds));
}

static void print_weapon(const rp_game *game, const char *name) {
    uint32_t number = rp_names_find(&game->weapon_names, name);
    if (number != RP_NO_NAME) {
        print_rate(&game->arsenal->weapons[number]);
        print_carriers(game, number);
    }
}

static void print_relations(rp_arena *arena, const rp_rules *rules, const char *name) {
    subject about = {arena, rp_relations_of(rules, arena),
                     rp_names_find(&rules->ability_names, name)};
    for (size_t index = 0; index < RP_COUNT_OF(sections) && about.ability != RP_NO_NAME; index++) {
        print_section(&about, &sections[index]);
    }
}

static rp_names names_of(rp_assets assets) {
    rp_names names = {0};
    for (uint32_t index = 0; index < assets.count; index++) {
        rp_names_add(&names, assets.items[index].name);
    }
    return names;
}

// An ability and a weapon may have the same name, and then both are printed.
bool rp_explain_asset(const rp_opened_game *opened, const char *name) {
    // A compiled game keeps neither abstract assets nor parents.
    rp_arena arena = {0};
    rp_report report = {0};
    rp_content content = {.files = &opened->files, .arena = &arena, .report = &report};
    rp_assets abilities = rp_content_assets(&content, "abilities", "ability");
    rp_assets weapons = rp_content_assets(&content, "weapons", "weapon");
    rp_names ability_names = names_of(abilities);
    rp_names weapon_names = names_of(weapons);
    uint32_t ability = rp_names_find(&ability_names, name);
    uint32_t weapon = rp_names_find(&weapon_names, name);
    if (ability != RP_NO_NAME) {
        print_asset(&arena, abilities, &ability_names, ability);
        print_relations(&arena, &opened->game->rules, name);
    }
    if (weapon != RP_NO_NAME) {
        printf("%s", ability != RP_NO_NAME ? "\n" : "");
        print_asset(&arena, weapons, &weapon_names, weapon);
        print_weapon(opened->game, name);
    }
    bool is_known = ability != RP_NO_NAME || weapon != RP_NO_NAME;
    if (!is_known) {
        for (uint32_t index = 0; index < weapons.count; index++) {
            rp_names_add(&ability_names, weapons.items[index].name);
        }
        rp_find_or_complain(&ability_names, name,
                            weapons.count > 0 ? "ability or weapon" : "ability");
    }
    rp_names_release(&ability_names);
    rp_names_release(&weapon_names);
    rp_report_release(&report);
    rp_arena_release(&arena);
    return is_known;
}

static void print_summary(const subject *about) {
    rp_print_line(stdout, "%s", rp_node_name(&about->relations, about->ability));
    for (size_t index = 0; index < RP_COUNT_OF(sections); index++) {
        rp_text list = {0};
        for (uint32_t node = 0; node < about->relations.node_count; node++) {
            if (relation_in(about, &sections[index], node).ways != 0) {
                add_entry(&list, "", label_of(about, node));
            }
        }
        if (list.count > 0) {
            rp_print_line(stdout, "  %s: %s", sections[index].heading,
                          rp_text_finish(&list, about->arena));
        }
    }
}

void rp_explain_game(const rp_game *game) {
    rp_arena arena = {0};
    rp_relations relations = rp_relations_of(&game->rules, &arena);
    for (uint32_t ability = 0; ability < game->rules.ability_count; ability++) {
        rp_arena scratch = {0};
        print_summary(&(subject){&scratch, relations, ability});
        rp_arena_release(&scratch);
    }
    if (game->rules.ability_count == 0) {
        printf("This game has no abilities.\n");
    }
    rp_arena_release(&arena);
}
