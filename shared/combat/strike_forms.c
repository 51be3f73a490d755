#include "combat/strike_loading.h"

const rp_shape rp_strike_shape = {
    "strike", RP_WORDS("sweep", "projectile", "hitscan", "blade", "area", "beam", "zone", "from",
                       "offset", "target_range", "then", "effects", "caller", "damage", "event",
                       "victim_event", "cue", "hits_allies", "hits_owner", "by_zone")};
const rp_shape rp_zone_outcome_shape = {
    "zone outcome", RP_WORDS("damage", "effects", "cue", "event", "victim_event")};

static const rp_shape sweep_shape = {"sweep", RP_WORDS("reach", "radius", "arc", "max_targets")};
static const rp_shape projectile_shape = {
    "projectile", RP_WORDS("speed", "radius", "gravity", "seconds", "fuse", "homing", "hits_bodies",
                           "falloff", "penetrate", "bounce", "look")};
static const rp_shape hitscan_shape = {
    "hitscan", RP_WORDS("range", "radius", "falloff", "penetrate", "bounce", "look")};
static const rp_shape blade_shape = {"blade", RP_WORDS("window", "along", "radius", "max_targets")};
static const rp_shape area_shape = {"area",
                                    RP_WORDS("radius", "falloff", "cover", "max_targets", "look")};
static const rp_shape beam_shape = {
    "beam", RP_WORDS("range", "period", "radius", "seconds", "to", "falloff", "penetrate", "look")};
static const rp_shape zone_shape = {"zone", RP_WORDS("radius", "seconds", "period", "on_entry",
                                                     "max_hits", "falloff", "cover", "look")};
static const rp_shape falloff_shape = {"falloff", RP_WORDS("from", "to", "share")};
static const rp_shape penetration_shape = {"penetration", RP_WORDS("bodies", "thickness", "share")};
static const rp_shape bounce_shape = {"bounce", RP_WORDS("count", "speed", "share")};
static const rp_shape homing_shape = {"homing", RP_WORDS("turn_rate", "max_angle")};
static const rp_shape point_shape = {"blade point", RP_WORDS("bone", "offset")};

const rp_shape *const rp_strike_shapes[] = {
    &rp_strike_shape, &rp_zone_outcome_shape, &sweep_shape, &projectile_shape,
    &hitscan_shape,   &blade_shape,           &area_shape,  &beam_shape,
    &zone_shape,      &falloff_shape,         &point_shape, &penetration_shape,
    &bounce_shape,    &homing_shape,          NULL};

enum { MAX_RANGE = 2000, MAX_RADIUS = 100, MAX_FLIGHT_SECONDS = 60, MAX_LASTING_SECONDS = 600 };

static const float shortest_seconds = 0.01F;

// The object of one form, or of a part of it.
typedef struct {
    rp_compiler *compiler;
    const rp_value *value;
} form;

static float optional(form self, const char *key, float minimum, float maximum, float fallback) {
    return rp_expect_number(self.compiler->report, rp_value_member(self.value, key), minimum,
                            maximum, fallback);
}

static float required(form self, const char *key, float minimum, float maximum) {
    rp_report *report = self.compiler->report;
    return rp_expect_number(report, rp_expect_member(report, self.value, key), minimum, maximum,
                            maximum);
}

static uint32_t whole(form self, const char *key, uint32_t minimum, uint32_t maximum,
                      uint32_t fallback) {
    return rp_expect_whole(self.compiler->report, rp_value_member(self.value, key), minimum,
                           maximum, fallback);
}

static bool flag(form self, const char *key, bool fallback) {
    return rp_expect_flag(self.compiler->report, rp_value_member(self.value, key), fallback);
}

static bool find_part(form self, const char *key, const rp_shape *shape, form *part) {
    *part = (form){self.compiler, rp_value_member(self.value, key)};
    return rp_expect_shape(self.compiler->report, part->value, shape);
}

static void define_falloff(form self, rp_strike *strike, float extent) {
    form part;
    if (find_part(self, "falloff", &falloff_shape, &part)) {
        strike->falloff.to = optional(part, "to", 0, FLT_MAX, extent);
        strike->falloff.from = optional(part, "from", 0, strike->falloff.to, 0);
        strike->falloff.share = optional(part, "share", 0, 1, 0);
    }
}

static void define_penetration(form self, rp_strike *strike) {
    form part;
    if (find_part(self, "penetrate", &penetration_shape, &part)) {
        strike->penetration.bodies = whole(part, "bodies", 0, RP_MAX_PIERCED, 0);
        strike->penetration.thickness = optional(part, "thickness", 0, 10, 0);
        strike->penetration.share = optional(part, "share", 0, 1, 1);
    }
}

static void define_bounce(form self, rp_strike *strike) {
    form part;
    if (!find_part(self, "bounce", &bounce_shape, &part)) {
        return;
    }
    strike->bounce.count = whole(part, "count", 1, RP_MAX_BOUNCES, 1);
    strike->bounce.speed = optional(part, "speed", 0, 1, 1);
    strike->bounce.share = optional(part, "share", 0, 1, 1);
    const rp_value *speed = rp_value_member(part.value, "speed");
    if (speed != NULL && strike->kind != RP_STRIKE_PROJECTILE) {
        rp_report_error(self.compiler->report, speed->key_place,
                        "only a projectile loses \"speed\" when it bounces");
    }
}

static void define_homing(form self, rp_strike *strike) {
    form part;
    if (find_part(self, "homing", &homing_shape, &part)) {
        strike->homing.turn_rate = required(part, "turn_rate", 1, 3600) * RP_RADIANS_PER_DEGREE;
        strike->homing.max_angle = optional(part, "max_angle", 0, 180, 180) * RP_RADIANS_PER_DEGREE;
    }
}

static void define_sweep(form self, rp_strike *strike) {
    strike->reach = required(self, "reach", 0, 1000);
    strike->radius = optional(self, "radius", 0, MAX_RADIUS, 0.25F);
    strike->half_arc = optional(self, "arc", 0, 360, 0) / 2 * RP_RADIANS_PER_DEGREE;
    strike->max_targets = whole(self, "max_targets", 1, RP_MAX_SWEEP_TARGETS, RP_MAX_SWEEP_TARGETS);
}

static void define_projectile(form self, rp_strike *strike) {
    const rp_value *fuse = rp_value_member(self.value, "fuse");
    if (fuse != NULL && rp_value_member(self.value, "seconds") != NULL) {
        rp_report_error(self.compiler->report, fuse->key_place,
                        "a projectile has either \"seconds\" or a \"fuse\"");
    }
    strike->has_fuse = fuse != NULL;
    strike->seconds =
        optional(self, fuse != NULL ? "fuse" : "seconds", shortest_seconds, MAX_FLIGHT_SECONDS, 3);
    strike->speed = required(self, "speed", 0, 2000);
    strike->radius = optional(self, "radius", 0, MAX_RADIUS, 0.1F);
    strike->gravity = optional(self, "gravity", -200, 200, 0);
    strike->hits_bodies = flag(self, "hits_bodies", true);
    define_homing(self, strike);
    define_falloff(self, strike, strike->speed * strike->seconds);
    define_penetration(self, strike);
    define_bounce(self, strike);
}

static void define_ray(form self, rp_strike *strike) {
    strike->reach = required(self, "range", 0, MAX_RANGE);
    strike->radius = optional(self, "radius", 0, MAX_RADIUS, 0);
    define_falloff(self, strike, strike->reach);
    define_penetration(self, strike);
}

static void define_hitscan(form self, rp_strike *strike) {
    define_ray(self, strike);
    define_bounce(self, strike);
}

static void define_beam(form self, rp_strike *strike) {
    define_ray(self, strike);
    strike->ends_at_point =
        rp_expect_choice(self.compiler->report, rp_value_member(self.value, "to"),
                         RP_WORDS("aim", "point"), 0) == 1;
    strike->period = required(self, "period", shortest_seconds, MAX_LASTING_SECONDS);
    strike->seconds = strike->ability == NULL
                          ? required(self, "seconds", shortest_seconds, MAX_LASTING_SECONDS)
                          : optional(self, "seconds", shortest_seconds, MAX_LASTING_SECONDS, 0);
}

static rp_blade_point point_of(rp_report *report, const rp_value *value) {
    rp_blade_point point = {.bone = value};
    if (value->kind != RP_VALUE_TEXT) {
        bool is_sound = rp_expect_shape(report, value, &point_shape);
        point.bone = is_sound ? rp_expect_member(report, value, "bone") : NULL;
        point.offset = rp_expect_vector(report, rp_value_member(value, "offset"), (rp_vec3){0});
    }
    point.bone = rp_expect_kind(report, point.bone, RP_VALUE_TEXT) ? point.bone : NULL;
    return point;
}

static void define_blade(form self, rp_strike *strike) {
    rp_report *report = self.compiler->report;
    if (strike->ability == NULL) {
        rp_report_error(report, self.value->key_place, "only an ability can swing a \"blade\"");
    }
    strike->window = rp_compile_tag(self.compiler, rp_expect_member(report, self.value, "window"),
                                    RP_MENTION_TAG_REQUIRED);
    strike->radius = optional(self, "radius", 0, MAX_RADIUS, 0.05F);
    strike->max_targets = whole(self, "max_targets", 1, RP_MAX_SWEEP_TARGETS, RP_MAX_SWEEP_TARGETS);
    const rp_value *along = rp_expect_list(report, rp_expect_member(report, self.value, "along"));
    if (along != NULL && (along->count == 0 || along->count > RP_MAX_BLADE_POINTS)) {
        rp_report_error(report, along->place, "\"along\" must have from 1 to %d points",
                        RP_MAX_BLADE_POINTS);
        return;
    }
    strike->points = RP_ARENA_NEW(self.compiler->arena, rp_blade_point, rp_value_count(along));
    RP_EACH_VALUE (point, along) {
        strike->points[strike->point_count++] = point_of(report, point);
    }
}

static void define_area(form self, rp_strike *strike) {
    strike->radius = required(self, "radius", 0, MAX_RADIUS);
    strike->cover = optional(self, "cover", 0, 1, 0);
    strike->max_targets = whole(self, "max_targets", 1, RP_MAX_AREA_VICTIMS, RP_MAX_AREA_VICTIMS);
    define_falloff(self, strike, strike->radius);
}

static void define_zone(form self, rp_strike *strike) {
    define_area(self, strike);
    strike->seconds = required(self, "seconds", shortest_seconds, MAX_LASTING_SECONDS);
    strike->period = optional(self, "period", shortest_seconds, MAX_LASTING_SECONDS, 0);
    strike->hits_on_entry = flag(self, "on_entry", true);
    strike->max_hits = whole(self, "max_hits", 1, UINT16_MAX, 0);
}

static const struct {
    const rp_shape *shape; // named as its key
    void (*define)(form self, rp_strike *strike);
} forms[RP_STRIKE_KINDS] = {
    [RP_STRIKE_SWEEP] = {&sweep_shape, define_sweep},
    [RP_STRIKE_PROJECTILE] = {&projectile_shape, define_projectile},
    [RP_STRIKE_HITSCAN] = {&hitscan_shape, define_hitscan},
    [RP_STRIKE_BLADE] = {&blade_shape, define_blade},
    [RP_STRIKE_AREA] = {&area_shape, define_area},
    [RP_STRIKE_BEAM] = {&beam_shape, define_beam},
    [RP_STRIKE_ZONE] = {&zone_shape, define_zone},
};

bool rp_strike_define_form(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    uint32_t count = 0;
    for (rp_strike_kind kind = 0; kind < RP_STRIKE_KINDS; kind++) {
        if (rp_value_member(object, forms[kind].shape->name) != NULL) {
            strike->kind = kind;
            count++;
        }
    }
    if (count != 1) {
        rp_report_error(compiler->report, object->place,
                        "a strike needs exactly one of \"hitscan\", \"projectile\", \"sweep\", "
                        "\"blade\", \"area\", \"beam\" and \"zone\"");
        return false;
    }
    const rp_shape *shape = forms[strike->kind].shape;
    form self;
    if (find_part((form){compiler, object}, shape->name, shape, &self)) {
        forms[strike->kind].define(self, strike);
        strike->look =
            rp_compile_tag(compiler, rp_value_member(self.value, "look"), RP_MENTION_TAG_CUE);
    }
    return true;
}
