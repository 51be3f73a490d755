#include "destruction/material.h"

#include "combat/damage.h"
#include "combat/weapon.h"

static const float strongest = 1e9F;
static const float pascals_in_megapascal = 1e6F;
static const float most_vulnerable = -100;
static const float fastest_metres_a_second = 1000;
static const float usual_damage_for_kilojoule = 20;

const rp_shape rp_material_shape = {
    "material",
    RP_WORDS("density", "strength", "bonds", "resistance", "hardness", "transparent", "friction",
             "bounce", "debris_size", "chunk_size", "cues", "impact", "crush", "explosion")};
const rp_shape rp_bonds_shape = {"material's bonds",
                                 RP_WORDS("strength", "compression", "tension")};
const rp_shape rp_resistance_shape = {"material's resistance",
                                      RP_WORDS("all", "elements", "weapons")};
const rp_shape rp_material_cues_shape = {"material's cues", RP_WORDS("hit", "break", "land")};
const rp_shape rp_impact_shape = {"material's impact", RP_WORDS("speed", "joules")};
const rp_shape rp_crush_shape = {"material's crush", RP_WORDS("speed", "damage", "effects", "cue")};
const rp_shape rp_explosion_shape = {"material's explosion",
                                     RP_WORDS("strike", "fuse", "fuse_cue", "cue")};

// The member if it is there and an object, else NULL.
static const rp_value *section(rp_report *report, const rp_value *value, const char *key,
                               const rp_shape *shape) {
    const rp_value *member = rp_value_member(value, key);
    return rp_expect_shape(report, member, shape) ? member : NULL;
}

static uint16_t read_cue(rp_compiler *compiler, const rp_value *object, const char *key) {
    return rp_compile_tag(compiler, rp_value_member(object, key), RP_MENTION_TAG_CUE);
}

static float read_stress(rp_report *report, const rp_value *bonds, const char *key,
                         float megapascals) {
    return pascals_in_megapascal *
           rp_expect_number(report, rp_value_member(bonds, key), 1e-4F, 1e6F, megapascals);
}

static float read_speed(rp_report *report, const rp_value *object) {
    return rp_expect_number(report, rp_value_member(object, "speed"), 1, fastest_metres_a_second,
                            3);
}

static void define_strength(rp_report *report, rp_material *material, const rp_value *value) {
    const rp_value *bonds = section(report, value, "bonds", &rp_bonds_shape);
    const rp_value *impact = section(report, value, "impact", &rp_impact_shape);
    material->strength =
        rp_expect_number(report, rp_value_member(value, "strength"), 0.001F, strongest, 100);
    material->bonds =
        (rp_material_bonds){.strength = rp_expect_number(report, rp_value_member(bonds, "strength"),
                                                         0.001F, strongest, material->strength / 2),
                            .compression = read_stress(report, bonds, "compression", 10),
                            .tension = read_stress(report, bonds, "tension", 2)};
    material->impact =
        (rp_material_impact){.speed = read_speed(report, impact),
                             .joules = rp_expect_number(report, rp_value_member(impact, "joules"),
                                                        0.001F, strongest, 200)};
}

// `weapons` is NULL if the keys are tags.
static rp_resistances read_resistances(rp_compiler *compiler, const rp_value *given,
                                       const rp_names *weapons) {
    given = rp_expect_object(compiler->report, given);
    rp_resistance *items = RP_ARENA_NEW(compiler->arena, rp_resistance, rp_value_count(given));
    uint32_t count = 0;
    RP_EACH_VALUE (member, given) {
        rp_value name = rp_key_as_text(member);
        items[count].subject =
            weapons != NULL ? (uint16_t)rp_expect_name(compiler->report, &name, weapons, "weapon")
                            : rp_compile_tag(compiler, &name, RP_MENTION_TAG_LABEL);
        items[count++].share = rp_expect_number(compiler->report, member, most_vulnerable, 1, 0);
    }
    return (rp_resistances){items, count};
}

static void define_resistance(rp_compiler *compiler, rp_material *material, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *given = section(report, value, "resistance", &rp_resistance_shape);
    material->resistance =
        rp_expect_number(report, rp_value_member(given, "all"), most_vulnerable, 1, 0);
    material->elements = read_resistances(compiler, rp_value_member(given, "elements"), NULL);
    material->weapons = read_resistances(compiler, rp_value_member(given, "weapons"),
                                         &rp_builder_of(compiler)->game->weapon_names);
}

static rp_material_crush read_crush(rp_compiler *compiler, const rp_value *given) {
    const rp_value usual = {.kind = RP_VALUE_NUMBER, .number = usual_damage_for_kilojoule};
    const rp_value *damage = rp_value_member(given, "damage");
    rp_strike strike = {.kind = RP_STRIKE_AREA,
                        .look = RP_NONE,
                        .hits_allies = true,
                        .hits_owner = true,
                        .event = RP_NONE,
                        .victim_event = RP_NONE};
    strike.damage = rp_damage_compile(compiler, damage != NULL ? damage : &usual);
    strike.effects = rp_compile_effect_names(compiler, rp_value_member(given, "effects"));
    strike.cue = read_cue(compiler, given, "cue");
    return (rp_material_crush){read_speed(compiler->report, given), strike};
}

static void check_blast(rp_report *report, const rp_value *object) {
    static const char *const keys[] = {"from", "offset", "caller", "hits_allies", "hits_owner"};
    for (size_t index = 0; index < RP_COUNT_OF(keys); index++) {
        const rp_value *member = rp_value_member(object, keys[index]);
        if (member != NULL) {
            rp_report_error(report, member->key_place,
                            "\"%s\" has no meaning here: no ability makes an explosion, and it "
                            "spares nobody",
                            keys[index]);
        }
    }
}

static const rp_strike *read_blast(rp_compiler *compiler, const rp_value *object) {
    const rp_strikes *strikes = rp_builder_of(compiler)->game->strikes;
    uint32_t error_count = compiler->report->error_count;
    const rp_strike *first = rp_strike_compile(compiler, object);
    if (first->kind != RP_STRIKE_AREA && compiler->report->error_count == error_count) {
        rp_report_error(compiler->report, object->place,
                        "an explosion's strike must be an \"area\"");
    }
    for (const rp_strike *link = first; link != NULL; link = link->then) {
        check_blast(compiler->report, object);
        strikes->list.items[link->number]->hits_owner = true;
        object = rp_value_member(object, "then");
    }
    return first;
}

static void define_explosion(rp_compiler *compiler, rp_material *material, const rp_value *given) {
    rp_report *report = compiler->report;
    const rp_value *strike = given != NULL ? rp_expect_member(report, given, "strike") : NULL;
    material->explosion.strike = strike != NULL ? read_blast(compiler, strike) : NULL;
    material->explosion.fuse = rp_expect_number(report, rp_value_member(given, "fuse"), 0, 60, 0);
    material->cues[RP_MATERIAL_FUSE] = read_cue(compiler, given, "fuse_cue");
    material->cues[RP_MATERIAL_EXPLOSION] = read_cue(compiler, given, "cue");
}

rp_material rp_material_compile(rp_compiler *compiler, const char *name, const rp_value *value) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, value, &rp_material_shape);
    rp_material material = {
        .name = name,
        .density = rp_expect_number(report, rp_value_member(value, "density"), 1, 25000, 2000),
        .hardness = rp_expect_number(report, rp_value_member(value, "hardness"), 0, 1000, 1),
        .is_transparent = rp_expect_flag(report, rp_value_member(value, "transparent"), false),
        .friction = rp_expect_number(report, rp_value_member(value, "friction"), 0, 2, 0.7F),
        .bounce = rp_expect_number(report, rp_value_member(value, "bounce"), 0, 1, 0.05F),
        .debris_size =
            rp_expect_number(report, rp_value_member(value, "debris_size"), 0, 100, 0.2F),
        .chunk_size = rp_expect_number(report, rp_value_member(value, "chunk_size"), 0, 100, 0.8F)};
    define_strength(report, &material, value);
    define_resistance(compiler, &material, value);
    const rp_value *cues = section(report, value, "cues", &rp_material_cues_shape);
    for (rp_material_cue cue = 0; cue <= RP_MATERIAL_LAND; cue++) {
        material.cues[cue] = read_cue(compiler, cues, rp_material_cues_shape.keys[cue]);
    }
    material.crush = read_crush(compiler, section(report, value, "crush", &rp_crush_shape));
    define_explosion(compiler, &material, section(report, value, "explosion", &rp_explosion_shape));
    return material;
}

static bool is_strike_of(const rp_weapon *weapon, const rp_strike *strike) {
    const rp_strike *link = weapon->strike;
    while (link != NULL && link != strike) {
        link = link->then;
    }
    return link != NULL;
}

// Tags are numbered depth first, so of those that match, the nearest has the highest number.
static float resistance_to_element(const rp_game *game, const rp_material *material,
                                   uint16_t element) {
    const rp_resistance *nearest = NULL;
    for (uint32_t index = 0; index < material->elements.count; index++) {
        const rp_resistance *item = &material->elements.items[index];
        if (rp_tag_matches(&game->rules, element, item->subject) &&
            (nearest == NULL || item->subject > nearest->subject)) {
            nearest = item;
        }
    }
    return nearest != NULL ? nearest->share : material->resistance;
}

float rp_material_share(const rp_game *game, const rp_material *material, const rp_strike *strike,
                        uint16_t element) {
    for (uint32_t index = 0; index < material->weapons.count; index++) {
        const rp_resistance *item = &material->weapons.items[index];
        if (is_strike_of(&game->arsenal->weapons[item->subject], strike)) {
            return 1 - item->share;
        }
    }
    return 1 - resistance_to_element(game, material, element);
}
