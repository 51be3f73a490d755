// Compiles game.json's "damage".
#include "combat/damage_harm.h"
#include "combat/damage_reading.h"

const rp_shape rp_damage_rules_shape = {
    "damage rules",
    RP_WORDS("stages", "dodge", "parry", "into", "from_attributes", "healing", "ailments",
             "strength", "reactions", "events", "credit_seconds", "reports")};
const rp_shape rp_parry_shape = {"parry", RP_WORDS("tag", "angle", "range", "left", "right")};
const rp_shape rp_healing_shape = {"healing", RP_WORDS("amount", "attribute")};
const rp_shape rp_ailment_shape = {"ailment", RP_WORDS("meter", "threshold", "decay", "decay_delay",
                                                       "unless", "effects", "event", "cue")};
const rp_shape rp_damage_events_shape = {
    "damage events", RP_WORDS("hurt", "dealt", "healed", "killed", "assisted", "broke")};
const rp_shape rp_damage_reports_shape = {"damage reports",
                                          RP_WORDS("hits", "kills", "show_amounts")};

static const rp_value *settings_of(const rp_compiler *compiler) {
    return rp_value_member(rp_builder_of(compiler)->settings, "damage");
}

static void declare_ailments(rp_report *report, rp_names *names, const rp_value *ailments) {
    RP_EACH_VALUE (ailment, rp_expect_object(report, ailments)) {
        if (rp_names_find(names, ailment->key) != RP_NO_NAME) {
            rp_report_error(report, ailment->key_place, "the ailment \"%s\" is declared twice",
                            ailment->key);
        } else if (names->list.count == RP_MAX_AILMENTS) {
            rp_report_error(report, ailment->key_place,
                            "one ailment too many: a game may have at most %d", RP_MAX_AILMENTS);
        } else {
            rp_names_add(names, ailment->key);
        }
    }
}

void rp_damage_rules_declare(rp_compiler *compiler) {
    const rp_value *value = settings_of(compiler);
    rp_damage_rules *rules = RP_ARENA_NEW(compiler->arena, rp_damage_rules, 1);
    rp_builder_of(compiler)->game->damage = rules;
    rules->is_configured = rp_expect_shape(compiler->report, value, &rp_damage_rules_shape);
    rules->modes = (rp_mode_tags){RP_NONE, RP_NONE, RP_NONE};
    rules->guard = (rp_guard_rule){.tag = RP_NONE, .stamina = RP_NONE};
    rules->parry.tag = RP_NONE;
    rules->slowest_bump = FLT_MAX;
    rp_damage_stages_declare(rules, rp_value_member(value, "stages"));
    declare_ailments(compiler->report, &rules->ailment_names, rp_value_member(value, "ailments"));
}

static void compile_parry(rp_compiler *compiler, rp_damage_rules *rules, const rp_value *value) {
    if (!rp_expect_shape(compiler->report, value, &rp_parry_shape)) {
        return;
    }
    float angle = rp_member_number(compiler, value, "angle", 360, 120);
    rules->parry.tag = rp_compile_tag(compiler, rp_expect_member(compiler->report, value, "tag"),
                                      RP_MENTION_TAG_TESTED);
    rules->parry.left =
        rp_compile_tag(compiler, rp_value_member(value, "left"), RP_MENTION_TAG_TESTED);
    rules->parry.right =
        rp_compile_tag(compiler, rp_value_member(value, "right"), RP_MENTION_TAG_TESTED);
    rules->parry.half_angle = angle / 2 * RP_RADIANS_PER_DEGREE;
    rules->parry.least_cosine = rp_cos(rules->parry.half_angle);
    rules->parry.range = rp_member_number(compiler, value, "range", 10000, 4);
}

static uint16_t compile_meta(rp_compiler *compiler, const rp_value *name) {
    uint16_t id = rp_compile_attribute_name(compiler, name);
    if (id == RP_NONE) {
        return RP_NONE;
    }
    const rp_attribute *attribute = &compiler->rules->attributes[id];
    if (!attribute->is_meta) {
        rp_report_error(compiler->report, name->place, "\"%s\" must be a meta attribute",
                        attribute->name);
    } else if (attribute->is_taken_up) {
        rp_report_error(compiler->report, name->place,
                        "the meta attribute \"%s\" already leads into damage or healing",
                        attribute->name);
    }
    return id;
}

static uint16_t compile_inlet(rp_compiler *compiler, const rp_value *name) {
    uint16_t id = compile_meta(compiler, name);
    if (id != RP_NONE) {
        compiler->rules->attributes[id].is_taken_up = true;
        compiler->rules->take_up = rp_harm_take_up;
    }
    return id;
}

static void compile_attributes(rp_compiler *compiler, rp_damage_rules *rules,
                               const rp_value *value) {
    rp_report *report = compiler->report;
    RP_EACH_VALUE (member, rp_expect_object(report, rp_value_member(value, "from_attributes"))) {
        rp_value name = rp_key_as_text(member);
        uint16_t attribute = compile_inlet(compiler, &name);
        if (attribute != RP_NONE) {
            rules->from_attributes[attribute] = rp_damage_compile(compiler, member);
        }
    }
    const rp_value *healing = rp_value_member(value, "healing");
    rp_expect_shape(report, healing, &rp_healing_shape);
    rules->healing = rp_damage_read_value(compiler, healing, "amount", 0);
    rules->healing_attribute = compile_inlet(compiler, rp_value_member(healing, "attribute"));
    rules->into = compile_meta(compiler, rp_value_member(value, "into"));
}

static void compile_ailment(rp_compiler *compiler, rp_damage_rules *rules, rp_ailment *ailment,
                            const rp_value *value) {
    if (!rp_expect_shape(compiler->report, value, &rp_ailment_shape)) {
        return;
    }
    ailment->gauge = rules->gauge_count++;
    ailment->threshold = rp_damage_read_value(compiler, value, "threshold", 100);
    ailment->unless = rp_member_tag(compiler, value, "unless", RP_MENTION_TAG_TESTED);
    ailment->response = rp_damage_read_response(compiler, value, NULL);
    rp_damage_gauge *gauge = &rules->gauges[ailment->gauge];
    gauge->attribute = rp_damage_read_store(compiler, value, "meter");
    gauge->rate = rp_damage_read_value(compiler, value, "decay", 0);
    gauge->delay = rp_member_number(compiler, value, "decay_delay", 600, 0);
}

static rp_damage_events compile_events(rp_compiler *compiler, const rp_value *value) {
    rp_expect_shape(compiler->report, value, &rp_damage_events_shape);
    rp_damage_events events;
    events.hurt = rp_member_tag(compiler, value, "hurt", RP_MENTION_EVENT_SENT);
    events.dealt = rp_member_tag(compiler, value, "dealt", RP_MENTION_EVENT_SENT);
    events.healed = rp_member_tag(compiler, value, "healed", RP_MENTION_EVENT_SENT);
    events.killed = rp_member_tag(compiler, value, "killed", RP_MENTION_EVENT_SENT);
    events.assisted = rp_member_tag(compiler, value, "assisted", RP_MENTION_EVENT_SENT);
    events.broke = rp_member_tag(compiler, value, "broke", RP_MENTION_EVENT_SENT);
    return events;
}

static void compile_reports(rp_compiler *compiler, rp_damage_rules *rules, const rp_value *value) {
    rp_expect_shape(compiler->report, value, &rp_damage_reports_shape);
    rules->hit_audience =
        rp_compile_visibility(compiler, rp_value_member(value, "hits"), RP_SEEN_BY_OWNER);
    rules->kill_audience =
        rp_compile_visibility(compiler, rp_value_member(value, "kills"), RP_SEEN_BY_OWNER);
    rules->shows_amounts =
        rp_expect_flag(compiler->report, rp_value_member(value, "show_amounts"), false);
}

void rp_damage_rules_compile(rp_compiler *compiler) {
    const rp_value *value = settings_of(compiler);
    rp_damage_rules *rules = rp_damage_rules_of(compiler);
    rules->callers.force = rp_compile_caller_name(compiler, "force");
    rules->callers.weight_ratio = rp_compile_caller_name(compiler, "weight_ratio");
    rules->callers.strength = rp_compile_caller_name(compiler, "strength");
    rp_damage_stages_compile(compiler, rp_value_member(value, "stages"));
    rules->dodge = rp_member_tag(compiler, value, "dodge", RP_MENTION_TAG_TESTED);
    compile_parry(compiler, rules, rp_value_member(value, "parry"));
    compile_attributes(compiler, rules, value);
    for (uint32_t index = 0; index < rules->ailment_names.list.count; index++) {
        compile_ailment(compiler, rules, &rules->ailments[index],
                        rp_value_member(rp_value_member(value, "ailments"),
                                        rules->ailment_names.list.items[index].text));
    }
    rules->strength = rp_damage_read_value(compiler, value, "strength", 0);
    rp_reactions_compile(compiler, rp_value_member(value, "reactions"), rules->reactions);
    rules->events = compile_events(compiler, rp_value_member(value, "events"));
    rules->credit_seconds = rp_member_number(compiler, value, "credit_seconds", 3600, 10);
    compile_reports(compiler, rules, rp_value_member(value, "reports"));
}
