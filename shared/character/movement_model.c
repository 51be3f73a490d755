#include "character/movement_model.h"

#define HULL_KEYS "kind", "steering", "turn_rate", "reverse", "braking", "tilt_rate"

const rp_shape rp_movement_shapes[] = {
    [RP_MOVES_WALKING] = {"walk movement", RP_WORDS("kind")},
    [RP_MOVES_FLOATING] = {"float movement", RP_WORDS("kind")},
    [RP_MOVES_BY_JET] = {"jet movement",
                         RP_WORDS("kind", "thrust_tag", "energy", "drain", "recharge",
                                  "air_recharge", "recharge_delay", "overheat_recharge",
                                  "resume_at", "flying_tag", "overheat_tag", "lift", "rise_speed",
                                  "speed", "acceleration")},
    [RP_MOVES_CLIMBING] = {"climb movement", RP_WORDS("kind", "turn_rate", "regrip_seconds",
                                                      "drop_pitch", "drop_tags")},
    [RP_MOVES_AS_TANK] = {"tank movement", RP_WORDS(HULL_KEYS, "turret")},
    [RP_MOVES_AS_MECH] = {"mech movement", RP_WORDS(HULL_KEYS, "torso")},
};

const rp_shape rp_turret_shape = {"turret or torso", RP_WORDS("yaw_rate", "pitch_rate", "max_twist",
                                                              "min_pitch", "max_pitch", "offset")};

// In which a tank and a mech differ unless they are told otherwise.
typedef struct {
    const char *turret_key;
    bool steers_by_aim;
    float acceleration;
    float turn_rate;
    float tilt_rate;
    float yaw_rate;
    float pitch_rate;
    float max_twist;
    float min_pitch;
    float max_pitch;
} hull_defaults;

static const hull_defaults tank = {.turret_key = "turret",
                                   .acceleration = 6,
                                   .turn_rate = 60,
                                   .tilt_rate = 90,
                                   .yaw_rate = 90,
                                   .pitch_rate = 45,
                                   .max_twist = 180,
                                   .min_pitch = -10,
                                   .max_pitch = 45};

static const hull_defaults mech = {.turret_key = "torso",
                                   .steers_by_aim = true,
                                   .acceleration = 4,
                                   .turn_rate = 45,
                                   .yaw_rate = 120,
                                   .pitch_rate = 90,
                                   .max_twist = 100,
                                   .min_pitch = -45,
                                   .max_pitch = 60};

typedef struct {
    rp_compiler *compiler;
    const rp_value *object; // or NULL
} source;

static float number_of(source from, const char *key, float least, float most, float fallback) {
    return rp_expect_number(from.compiler->report, rp_value_member(from.object, key), least, most,
                            fallback);
}

static float angle_of(source from, const char *key, float least, float most, float fallback) {
    return number_of(from, key, least, most, fallback) * RP_RADIANS_PER_DEGREE;
}

static rp_limit fixed(float number) {
    return (rp_limit){RP_NONE, number};
}

static rp_limit rate_of(source from, const char *key, float most, rp_limit fallback) {
    const rp_value *value = rp_value_member(from.object, key);
    if (rp_value_is(value, RP_VALUE_TEXT)) {
        return (rp_limit){.attribute = rp_compile_attribute_name(from.compiler, value)};
    }
    return value != NULL ? fixed(number_of(from, key, 0, most, 0)) : fallback;
}

static uint16_t given_tag_of(source from, const char *key) {
    return rp_compile_tag(from.compiler, rp_value_member(from.object, key), RP_MENTION_TAG_GIVEN);
}

static uint16_t compile_energy(source from) {
    const rp_value *name = rp_expect_member(from.compiler->report, from.object, "energy");
    uint16_t energy = rp_compile_attribute_name(from.compiler, name);
    if (energy == RP_NONE) {
        return energy;
    }
    rp_limit maximum = from.compiler->rules->attributes[energy].maximum;
    if (from.compiler->rules->attributes[energy].is_meta ||
        (maximum.attribute == RP_NONE && maximum.number >= FLT_MAX)) {
        rp_report_error(from.compiler->report, name->place,
                        "a jet's energy must be an attribute that has a \"max\" and is not meta");
    }
    return energy;
}

static rp_jet_model compile_jet(source from, const rp_pawn *pawn) {
    const rp_value *thrust = rp_expect_member(from.compiler->report, from.object, "thrust_tag");
    rp_jet_model jet = {.thrust_tag =
                            rp_compile_tag(from.compiler, thrust, RP_MENTION_TAG_REQUIRED)};
    jet.energy = compile_energy(from);
    jet.flying_tag = given_tag_of(from, "flying_tag");
    jet.overheat_tag = given_tag_of(from, "overheat_tag");
    jet.drain = rate_of(from, "drain", RP_MAX_ENERGY_RATE, fixed(25));
    jet.recharge = rate_of(from, "recharge", RP_MAX_ENERGY_RATE, fixed(25));
    jet.air_recharge = rate_of(from, "air_recharge", RP_MAX_ENERGY_RATE, jet.recharge);
    jet.overheat_recharge = rate_of(from, "overheat_recharge", RP_MAX_ENERGY_RATE, jet.recharge);
    jet.recharge_delay = number_of(from, "recharge_delay", 0, 60, 0.5F);
    jet.resume_share = number_of(from, "resume_at", 0.01F, 1, 1);
    jet.lift = number_of(from, "lift", 0, 1000, 15);
    jet.rise_speed = rate_of(from, "rise_speed", RP_MAX_SPEED, fixed(8));
    jet.speed = rate_of(from, "speed", RP_MAX_SPEED, pawn->speed);
    jet.acceleration = number_of(from, "acceleration", 0, 10000, pawn->air_acceleration);
    return jet;
}

// Unless it is told otherwise, it is no higher than the ball that collides with the level.
static void shrink_to_ball(rp_pawn *pawn, const rp_value *whole) {
    if (rp_value_member(whole, "height") != NULL) {
        return;
    }
    float height = 2 * pawn->walker.radius;
    pawn->aim_height = rp_value_member(whole, "aim_height") != NULL
                           ? rp_min(pawn->aim_height, height)
                           : pawn->aim_height * height / pawn->walker.height;
    pawn->walker.height = height;
}

static rp_climb_model compile_climb(source from) {
    rp_climb_model climb = {.turn_rate = angle_of(from, "turn_rate", 1, RP_MAX_TURN_DEGREES, 720)};
    climb.regrip_seconds = number_of(from, "regrip_seconds", 0, 60, 0.25F);
    climb.drop_pitch = -angle_of(from, "drop_pitch", 0, 90, 75);
    climb.drop_tags = rp_compile_tags(from.compiler, rp_value_member(from.object, "drop_tags"),
                                      RP_MENTION_TAG_TESTED);
    return climb;
}

static void compile_turret(source from, const hull_defaults *usual, float radius,
                           rp_hull_model *hull) {
    rp_expect_shape(from.compiler->report, from.object, &rp_turret_shape);
    hull->yaw_rate = rate_of(from, "yaw_rate", RP_MAX_TURN_DEGREES, fixed(usual->yaw_rate));
    hull->pitch_rate = rate_of(from, "pitch_rate", RP_MAX_TURN_DEGREES, fixed(usual->pitch_rate));
    hull->max_twist = number_of(from, "max_twist", 0, 180, usual->max_twist) / 180 * RP_PI;
    hull->least_pitch = angle_of(from, "min_pitch", -60, 0, usual->min_pitch);
    hull->most_pitch = angle_of(from, "max_pitch", 0, 89, usual->max_pitch);
    // Any further, and a body against a wall could shoot from the far side of it.
    hull->turret_offset = number_of(from, "offset", -radius / 2, radius / 2, 0);
}

static rp_hull_model compile_hull(source from, const hull_defaults *usual, rp_pawn *pawn,
                                  const rp_value *whole) {
    if (rp_value_member(whole, "acceleration") == NULL) {
        pawn->acceleration = usual->acceleration;
    }
    if (rp_value_member(whole, "air_acceleration") == NULL) {
        pawn->air_acceleration = 0;
    }
    rp_hull_model hull = {.steers_by_aim =
                              rp_expect_choice(from.compiler->report,
                                               rp_value_member(from.object, "steering"),
                                               RP_WORDS("hull", "aim"), usual->steers_by_aim) == 1};
    hull.turn_rate = rate_of(from, "turn_rate", RP_MAX_TURN_DEGREES, fixed(usual->turn_rate));
    hull.reverse_share = number_of(from, "reverse", 0, 1, 0.5F);
    hull.braking = number_of(from, "braking", 0, 20000, 2 * pawn->acceleration);
    hull.tilt_rate = angle_of(from, "tilt_rate", 0, RP_MAX_TURN_DEGREES, usual->tilt_rate);
    compile_turret((source){from.compiler, rp_value_member(from.object, usual->turret_key)}, usual,
                   pawn->walker.radius, &hull);
    return hull;
}

const rp_movement_model *rp_movement_compile(rp_compiler *compiler, rp_pawn *pawn,
                                             const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *given = rp_value_member(value, "movement");
    bool is_word = rp_value_is(given, RP_VALUE_TEXT);
    source from = {compiler, is_word ? NULL : rp_expect_object(report, given)};
    uint32_t kind =
        rp_expect_choice(report, is_word ? given : rp_expect_member(report, from.object, "kind"),
                         RP_WORDS("walk", "float", "jet", "climb", "tank", "mech"), UINT32_MAX);
    if (kind == UINT32_MAX) {
        return NULL;
    }
    rp_expect_shape(report, from.object, &rp_movement_shapes[kind]);
    if (is_word && kind == RP_MOVES_BY_JET) {
        rp_report_error(report, given->place,
                        "a jet needs an object, with \"kind\", \"thrust_tag\" and \"energy\"");
        return NULL;
    }
    if (kind == RP_MOVES_WALKING) {
        return NULL;
    }
    rp_movement_model *model = RP_ARENA_NEW(compiler->arena, rp_movement_model, 1);
    model->kind = (rp_movement_kind)kind;
    if (kind == RP_MOVES_BY_JET) {
        model->jet = compile_jet(from, pawn);
    } else if (kind == RP_MOVES_CLIMBING) {
        model->climb = compile_climb(from);
        shrink_to_ball(pawn, value);
    } else if (kind != RP_MOVES_FLOATING) {
        model->hull = compile_hull(from, kind == RP_MOVES_AS_TANK ? &tank : &mech, pawn, value);
    }
    return model;
}
