#include "combat/strike_loading.h"

static void link_point(rp_compiler *compiler, const rp_game *game, rp_blade_point *point) {
    uint32_t rig_count = game->rig_names.list.count;
    bool is_known = false;
    point->bones = RP_ARENA_NEW(compiler->arena, uint16_t, rig_count);
    for (uint32_t number = 0; number < rig_count; number++) {
        const rp_rig *rig = &game->rigs[number];
        uint16_t role = rp_rig_role(rig, point->bone->text);
        uint32_t name = rp_names_find(&rig->bone_names, point->bone->text);
        point->bones[number] =
            role == RP_NO_BONE && name != RP_NO_NAME ? rig->named_bones[name] : role;
        is_known |= point->bones[number] != RP_NO_BONE;
    }
    if (rig_count == 0) {
        rp_report_error(compiler->report, point->bone->place,
                        "a blade follows bones, and this game has no rig");
    } else if (!is_known) {
        rp_rig_bone(game->rigs, point->bone, compiler->report);
    }
}

static bool reads_source_itself(const rp_effect *effect) {
    bool reads = effect->duration.reads_source || effect->period.reads_source ||
                 effect->chance.reads_source || effect->apply_if_value.reads_source;
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        reads |= effect->modifiers[index].value.reads_source;
    }
    for (uint32_t index = 0; index < effect->let_count; index++) {
        reads |= effect->lets[index].reads_source;
    }
    for (uint32_t index = 0; index < effect->event_count; index++) {
        reads |= effect->events[index].magnitude.reads_source;
    }
    return reads;
}

static bool has_reader(const bool *readers, rp_ids effects) {
    for (uint32_t index = 0; index < effects.count; index++) {
        if (readers[effects.items[index]]) {
            return true;
        }
    }
    return false;
}

static bool leads_to_reader(const rp_rules *rules, const bool *readers, const rp_effect *effect) {
    bool does =
        has_reader(readers, effect->on_apply) || has_reader(readers, effect->stacking.overflow);
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        does |=
            has_reader(readers, rules->attributes[effect->modifiers[index].attribute].on_change);
    }
    return does;
}

// By effect: whether applying it may read its source. A longer chain than this is cut when it runs.
static bool *find_readers(const rp_rules *rules) {
    bool *readers = rp_allocate(rules->effect_count + 1, sizeof(bool));
    bool has_grown = true;
    for (uint32_t depth = 0; depth <= RP_MAX_CHAIN_DEPTH && has_grown; depth++) {
        has_grown = false;
        for (uint32_t number = 0; number < rules->effect_count; number++) {
            const rp_effect *effect = &rules->effects[number];
            if (!readers[number] &&
                (reads_source_itself(effect) || leads_to_reader(rules, readers, effect))) {
                readers[number] = true;
                has_grown = true;
            }
        }
    }
    return readers;
}

static bool outcome_reads_source(const bool *readers, const rp_strike *strike) {
    return strike->damage != NULL || has_reader(readers, strike->effects);
}

static bool any_outcome_reads_source(const bool *readers, const rp_strike *strike) {
    bool does = outcome_reads_source(readers, strike);
    for (uint32_t index = 0; index < strike->by_zone_count; index++) {
        does |= outcome_reads_source(readers, &strike->by_zone[index]);
    }
    return does;
}

static bool must_keep_striker(const bool *readers, const rp_strike *strike) {
    bool is_later = false;
    for (; strike != NULL; strike = strike->then) {
        is_later |= strike->kind == RP_STRIKE_PROJECTILE || strike->kind == RP_STRIKE_ZONE;
        if (is_later && any_outcome_reads_source(readers, strike)) {
            return true;
        }
    }
    return false;
}

void rp_strikes_link(rp_compiler *compiler) {
    const rp_game *game = rp_builder_of(compiler)->game;
    // After an error, effects and rigs may be incomplete.
    if (compiler->report->error_count > 0) {
        return;
    }
    game->strikes->share_caller = (uint16_t)rp_names_find(&game->rules.caller_names, "share");
    bool *readers = find_readers(&game->rules);
    for (uint32_t number = 0; number < game->strikes->list.count; number++) {
        rp_strike *strike = game->strikes->list.items[number];
        strike->keeps_striker = must_keep_striker(readers, strike);
        for (uint32_t index = 0; index < strike->point_count; index++) {
            link_point(compiler, game, &strike->points[index]);
        }
    }
    rp_free(readers);
}
