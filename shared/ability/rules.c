#include "ability/passes.h"

const rp_shape *const rp_ability_shapes[] = {
    &rp_tag_shape,
    &rp_query_shape,
    &rp_attribute_shape,
    &rp_effect_shape,
    &rp_modifier_shape,
    &rp_effect_event_shape,
    &rp_stacking_shape,
    &rp_ability_shape,
    &rp_cooldown_shape,
    &rp_trigger_shape,
    &rp_flow_shapes[RP_FLOW_WAIT],
    &rp_flow_shapes[RP_FLOW_WAIT_EVENT],
    &rp_flow_shapes[RP_FLOW_WAIT_INPUT],
    &rp_flow_shapes[RP_FLOW_WAIT_UNTIL],
    &rp_flow_shapes[RP_FLOW_ON_EVENT],
    &rp_flow_shapes[RP_FLOW_LET],
    &rp_flow_shapes[RP_FLOW_IF],
    &rp_flow_shapes[RP_FLOW_REPEAT],
    &rp_flow_shapes[RP_FLOW_RACE],
    &rp_flow_shapes[RP_FLOW_ALL],
    &rp_flow_shapes[RP_FLOW_END],
    NULL,
};

static void define_curves(rp_compiler *compiler) {
    rp_rules *rules = compiler->rules;
    const rp_value *curves = rp_content_curves(compiler->content);
    uint32_t count = rp_count_within(compiler, curves, RP_MAX_CURVES);
    rules->curves = RP_ARENA_NEW(compiler->arena, rp_curve, count);
    RP_EACH_VALUE (curve, curves) {
        if (rules->curve_names.list.count == count) {
            break;
        }
        float(*points)[2] = rp_arena_take(compiler->arena, sizeof(float[2]) * curve->count);
        rules->curves[rp_names_add(&rules->curve_names, curve->key)] =
            (rp_curve){.points = (const float(*)[2])points, .point_count = curve->count};
        RP_EACH_VALUE (point, curve) {
            (*points)[0] = (float)point->first->number;
            (*points)[1] = (float)point->last->number;
            points++;
        }
    }
}

// Numbers the assets that are not abstract, so that any of them can name any other.
static uint32_t declare_assets(rp_compiler *compiler, rp_assets assets, const rp_shape *shape,
                               rp_names *names, rp_names *abstract_names, uint32_t limit) {
    for (uint32_t index = 0; index < assets.count; index++) {
        const rp_asset *asset = &assets.items[index];
        if (asset->is_abstract) {
            rp_names_add(abstract_names, asset->name);
            rp_expect_shape(compiler->report, asset->value, shape);
        } else if (names->list.count < limit) {
            rp_names_add(names, asset->name);
        } else {
            rp_report_error(compiler->report, asset->place,
                            "one %s too many: a game may have at most %u", shape->name, limit);
            break;
        }
    }
    return names->list.count;
}

static void define_effects(rp_compiler *compiler, rp_assets assets) {
    for (uint32_t index = 0; index < assets.count; index++) {
        const rp_asset *asset = &assets.items[index];
        uint32_t id = rp_names_find(&compiler->rules->effect_names, asset->name);
        if (id != RP_NO_NAME) {
            rp_effect *effect = &compiler->rules->effects[id];
            *effect = (rp_effect){.name = asset->name, .place = asset->place};
            rp_define_effect(compiler, effect, asset->value);
        }
    }
}

static void define_abilities(rp_compiler *compiler, rp_assets assets) {
    for (uint32_t index = 0; index < assets.count; index++) {
        const rp_asset *asset = &assets.items[index];
        uint32_t id = rp_names_find(&compiler->rules->ability_names, asset->name);
        if (id != RP_NO_NAME) {
            rp_ability *ability = &compiler->rules->abilities[id];
            *ability = (rp_ability){.name = asset->name, .place = asset->place};
            rp_define_ability(compiler, ability, asset->value);
        }
    }
}

void rp_compile_rules(rp_compiler *compiler) {
    rp_rules *rules = compiler->rules;
    rp_assets effects = rp_content_assets(compiler->content, "effects", "effect");
    rp_assets abilities = rp_content_assets(compiler->content, "abilities", "ability");
    rules->effect_count = declare_assets(compiler, effects, &rp_effect_shape, &rules->effect_names,
                                         &compiler->abstract_effects, RP_MAX_EFFECTS);
    rules->ability_count =
        declare_assets(compiler, abilities, &rp_ability_shape, &rules->ability_names,
                       &compiler->abstract_abilities, RP_MAX_ABILITIES);
    rules->effects = RP_ARENA_NEW(compiler->arena, rp_effect, rules->effect_count);
    rules->abilities = RP_ARENA_NEW(compiler->arena, rp_ability, rules->ability_count);

    rp_names_add(&rules->caller_names, "amount");
    rp_declare_tags(compiler);
    define_curves(compiler);
    rp_define_attributes(compiler);
    define_effects(compiler, effects);
    rp_rank_attributes(compiler);
    define_abilities(compiler, abilities);
}

void rp_compiler_release(rp_compiler *compiler) {
    rp_names_release(&compiler->abstract_effects);
    rp_names_release(&compiler->abstract_abilities);
    rp_names_release(&compiler->locals);
}

rp_ids rp_ids_join(rp_arena *arena, rp_ids first, rp_ids second) {
    uint16_t *items = RP_ARENA_NEW(arena, uint16_t, first.count + second.count);
    for (uint32_t index = 0; index < first.count + second.count; index++) {
        items[index] = index < first.count ? first.items[index] : second.items[index - first.count];
    }
    return (rp_ids){.items = items, .count = first.count + second.count};
}

uint16_t rp_rules_find_tag(const rp_rules *rules, const char *name) {
    uint32_t number = rp_names_find(&rules->tag_names, name);
    if (number == RP_NO_NAME) {
        return RP_NONE;
    }
    return number < rules->tag_count ? (uint16_t)number
                                     : rules->redirects[number - rules->tag_count];
}

void rp_rules_release(rp_rules *rules) {
    rp_names_release(&rules->tag_names);
    rp_names_release(&rules->attribute_names);
    rp_names_release(&rules->curve_names);
    rp_names_release(&rules->effect_names);
    rp_names_release(&rules->ability_names);
    rp_names_release(&rules->button_names);
    rp_names_release(&rules->caller_names);
    rp_free(rules->mentions.items);
}
