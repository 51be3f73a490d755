#include "character/pawn.h"

const rp_shape rp_pawn_shape = {
    "pawn", RP_WORDS("radius", "height", "aim_height", "step_height", "max_slope", "gravity",
                     "max_fall_speed", "speed", "acceleration", "air_acceleration", "health",
                     "airborne_tag", "attributes", "tags", "abilities", "effects", "on_death",
                     "playable", "rig", "ledge_reach", "ledge_height", "weight", "team", "solid",
                     "movement", "hit_boxes", "defence", "weapons", "possession", "interaction",
                     "mind", "disguise", "ragdoll", "gaze")};

static float number_of(rp_compiler *compiler, const rp_value *object, const char *key,
                       float minimum, float maximum, float fallback) {
    return rp_expect_number(compiler->report, rp_value_member(object, key), minimum, maximum,
                            rp_clamp(fallback, minimum, maximum));
}

static rp_walker compile_walker(rp_compiler *compiler, const rp_value *value) {
    rp_walker walker = {.radius = number_of(compiler, value, "radius", 0.05F, 20, 0.4F)};
    walker.height = number_of(compiler, value, "height", 2 * walker.radius, 100, 1.8F);
    walker.step_height = number_of(compiler, value, "step_height", 0, walker.height / 2, 0.4F);
    float max_slope = number_of(compiler, value, "max_slope", 0, 80, 46);
    walker.min_ground_normal_y = rp_cos(max_slope * RP_RADIANS_PER_DEGREE);
    walker.gravity = number_of(compiler, value, "gravity", 0, 200, 20);
    walker.max_fall_speed = number_of(compiler, value, "max_fall_speed", 0, RP_MAX_SPEED, 55);
    return walker;
}

static rp_limit compile_speed(rp_compiler *compiler, const rp_value *value) {
    const rp_value *speed = rp_value_member(value, "speed");
    if (rp_value_is(speed, RP_VALUE_TEXT)) {
        return (rp_limit){.attribute = rp_compile_attribute_name(compiler, speed)};
    }
    return (rp_limit){RP_NONE, number_of(compiler, value, "speed", 0, RP_MAX_SPEED, 5)};
}

static void compile_bases(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    const rp_value *given = rp_expect_object(compiler->report, value);
    rp_base_value *bases = RP_ARENA_NEW(compiler->arena, rp_base_value, rp_value_count(given));
    RP_EACH_VALUE (member, given) {
        rp_value name = rp_key_as_text(member);
        bases[pawn->base_count++] =
            (rp_base_value){rp_compile_attribute_name(compiler, &name),
                            rp_expect_number(compiler->report, member, -FLT_MAX, FLT_MAX, 0)};
    }
    pawn->bases = bases;
}

void rp_pawn_compile_equipment(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    const rp_value *abilities = rp_value_member(value, "abilities");
    compile_bases(compiler, pawn, rp_value_member(value, "attributes"));
    pawn->tags = rp_compile_tags(compiler, rp_value_member(value, "tags"), RP_MENTION_TAG_GIVEN);
    pawn->abilities = rp_compile_ability_names(compiler, abilities);
    pawn->effects = rp_compile_effect_names(compiler, rp_value_member(value, "effects"));
    pawn->on_death = rp_compile_effect_names(compiler, rp_value_member(value, "on_death"));
    if (pawn->abilities.count > RP_MAX_GRANTED) {
        rp_report_error(compiler->report, abilities->key_place,
                        "a pawn may have at most %d abilities", RP_MAX_GRANTED);
    }
}

rp_pawn rp_pawn_compile(rp_compiler *compiler, const char *name, const rp_value *value) {
    rp_expect_shape(compiler->report, value, &rp_pawn_shape);
    rp_pawn pawn = {.name = name, .walker = compile_walker(compiler, value)};
    float height = pawn.walker.height;
    pawn.aim_height = number_of(compiler, value, "aim_height", 0, height, 0.75F * height);
    pawn.speed = compile_speed(compiler, value);
    pawn.acceleration = number_of(compiler, value, "acceleration", 0, 10000, 60);
    pawn.air_acceleration = number_of(compiler, value, "air_acceleration", 0, 10000, 12);
    pawn.health = rp_compile_attribute_name(compiler, rp_value_member(value, "health"));
    pawn.airborne_tag =
        rp_compile_tag(compiler, rp_value_member(value, "airborne_tag"), RP_MENTION_TAG_GIVEN);
    pawn.is_playable = rp_expect_flag(compiler->report, rp_value_member(value, "playable"), true);
    pawn.ledge_reach = number_of(compiler, value, "ledge_reach", 0, 10, 1);
    pawn.ledge_height = number_of(compiler, value, "ledge_height", 0, 20, 2.5F);
    pawn.weight = number_of(compiler, value, "weight", 0.01F, 1000000, 80);
    pawn.is_solid = rp_expect_flag(compiler->report, rp_value_member(value, "solid"), true);
    rp_pawn_compile_equipment(compiler, &pawn, value);
    return pawn;
}

rp_pawn rp_pawn_stand_in(rp_compiler *compiler) {
    const rp_rules *rules = compiler->rules;
    rp_pawn pawn = rp_pawn_compile(compiler, "default", NULL);
    uint16_t *abilities = RP_ARENA_NEW(compiler->arena, uint16_t, RP_MAX_GRANTED);
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        const rp_ability *ability = &rules->abilities[id];
        bool can_start = ability->button != RP_NONE || ability->trigger_count > 0;
        if (can_start && pawn.abilities.count < RP_MAX_GRANTED) {
            abilities[pawn.abilities.count++] = (uint16_t)id;
        }
    }
    pawn.abilities.items = abilities;
    pawn.is_stand_in = true;
    return pawn;
}

void rp_pawn_apply(rp_stage *stage, rp_actor *actor, rp_ids effects, rp_actor_id source) {
    for (uint32_t index = 0; index < effects.count; index++) {
        rp_effect_apply(stage, actor,
                        &(rp_application){.effect = effects.items[index],
                                          .source = source,
                                          .level = 1,
                                          .cause = rp_stage_new_cause(stage)});
    }
}

void rp_pawn_equip(rp_stage *stage, rp_actor *actor, const rp_pawn *pawn) {
    rp_actor_set_bases(stage, actor, pawn->bases, pawn->base_count);
    for (uint32_t index = 0; index < pawn->tags.count; index++) {
        rp_actor_add_tag(stage, actor, pawn->tags.items[index]);
    }
    rp_pawn_apply(stage, actor, pawn->effects, actor->id);
    rp_ability_grant_each(stage, actor, pawn->abilities);
}
