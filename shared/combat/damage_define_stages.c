// Compiles the "stages" of game.json's "damage".
#include "base/compiler.h"
#include "combat/damage_reading.h"
#include "module/use.h"

const rp_shape rp_damage_stage_shape = {
    "damage stage", RP_WORDS("mode", "friendly_fire", "difficulty", "zone", "defence", "element",
                             "guard", "shield", "module", "with")};
const rp_shape rp_damage_mode_shape = {"damage mode",
                                       RP_WORDS("no_damage", "cannot_die", "invincible")};
const rp_shape rp_friendly_fire_shape = {"friendly fire", RP_WORDS("allies", "self")};
const rp_shape rp_difficulty_shape = {"difficulty", RP_WORDS("taken", "dealt")};
const rp_shape rp_guard_shape = {"guard", RP_WORDS("tag", "angle", "factor", "stamina", "cost")};
const rp_shape rp_shield_shape = {"shield", RP_WORDS("attribute", "share", "elements", "recharge",
                                                     "recharge_delay", "effects", "event", "cue")};

typedef void stage_compiler(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry);

static void compile_mode(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry) {
    (void)stage;
    const rp_value *value = rp_value_member(entry, "mode");
    rp_expect_shape(compiler->report, value, &rp_damage_mode_shape);
    rp_mode_tags *modes = &rp_damage_rules_of(compiler)->modes;
    modes->no_damage = rp_member_tag(compiler, value, "no_damage", RP_MENTION_TAG_TESTED);
    modes->cannot_die = rp_member_tag(compiler, value, "cannot_die", RP_MENTION_TAG_TESTED);
    modes->invincible = rp_member_tag(compiler, value, "invincible", RP_MENTION_TAG_TESTED);
}

static void compile_friendly_fire(rp_compiler *compiler, rp_damage_stage *stage,
                                  const rp_value *entry) {
    const rp_value *value = rp_value_member(entry, "friendly_fire");
    const rp_value *allies = value;
    if (rp_value_is(value, RP_VALUE_OBJECT)) {
        rp_expect_shape(compiler->report, value, &rp_friendly_fire_shape);
        allies = rp_value_member(value, "allies");
    }
    rp_expression factor = rp_compile_effect_value(compiler, allies, 0);
    stage->friendly_fire.allies = factor;
    stage->friendly_fire.self = rp_damage_read_value(compiler, value, "self", 1);
    rp_damage_rules_of(compiler)->has_friendly_fire =
        factor.operation_count > 0 || factor.constant > 0;
}

static void compile_difficulty(rp_compiler *compiler, rp_damage_stage *stage,
                               const rp_value *entry) {
    const rp_value *levels =
        rp_expect_object(compiler->report, rp_value_member(entry, "difficulty"));
    rp_difficulty *item = RP_ARENA_NEW(compiler->arena, rp_difficulty, rp_value_count(levels));
    stage->difficulties.items = item;
    stage->difficulties.count = rp_value_count(levels);
    RP_EACH_VALUE (level, levels) {
        rp_value name = rp_key_as_text(level);
        rp_expect_shape(compiler->report, level, &rp_difficulty_shape);
        item->tag = rp_compile_tag(compiler, &name, RP_MENTION_TAG_TESTED);
        item->taken = rp_damage_read_value(compiler, level, "taken", 1);
        item->dealt = rp_damage_read_value(compiler, level, "dealt", 1);
        item++;
    }
}

static void compile_table(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry) {
    stage->table =
        rp_damage_read_table(compiler, entry, rp_damage_stage_shape.keys[stage->kind], stage->kind);
}

static void compile_defence(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry) {
    stage->defence = rp_damage_read_value(compiler, entry, "defence", 0);
}

static void compile_guard(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry) {
    (void)stage;
    rp_report *report = compiler->report;
    const rp_value *value = rp_value_member(entry, "guard");
    if (!rp_expect_shape(report, value, &rp_guard_shape)) {
        return;
    }
    rp_guard_rule *guard = &rp_damage_rules_of(compiler)->guard;
    float angle = rp_member_number(compiler, value, "angle", 360, 120);
    guard->tag =
        rp_compile_tag(compiler, rp_expect_member(report, value, "tag"), RP_MENTION_TAG_TESTED);
    guard->least_cosine = rp_cos(angle / 2 * RP_RADIANS_PER_DEGREE);
    guard->factor = rp_damage_read_value(compiler, value, "factor", 0);
    guard->cost = rp_damage_read_value(compiler, value, "cost", 0);
    if (rp_value_member(value, "stamina") != NULL || guard->cost.is_given) {
        guard->stamina = rp_damage_read_store(compiler, value, "stamina");
    }
}

static bool has_maximum(const rp_attribute *attribute) {
    return attribute->maximum.attribute != RP_NONE || attribute->maximum.number < FLT_MAX;
}

static void compile_shield(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry) {
    const rp_value *value = rp_value_member(entry, "shield");
    if (!rp_expect_shape(compiler->report, value, &rp_shield_shape)) {
        return;
    }
    rp_damage_rules *rules = rp_damage_rules_of(compiler);
    stage->shield.gauge = rules->gauge_count++;
    stage->shield.share = rp_damage_read_value(compiler, value, "share", 1);
    stage->shield.elements = rp_damage_read_table(compiler, value, "elements", RP_STAGE_SHIELD);
    stage->shield.broken = rp_damage_read_response(compiler, value, NULL);
    rp_damage_gauge *gauge = &rules->gauges[stage->shield.gauge];
    gauge->attribute = rp_damage_read_store(compiler, value, "attribute");
    gauge->refills = true;
    gauge->rate = rp_damage_read_value(compiler, value, "recharge", 0);
    gauge->delay = rp_member_number(compiler, value, "recharge_delay", 600, 0);
    if (gauge->rate.is_given && gauge->attribute != RP_NONE &&
        !has_maximum(&compiler->rules->attributes[gauge->attribute])) {
        rp_report_error(compiler->report, rp_value_member(value, "recharge")->key_place,
                        "a shield recharges up to its attribute's \"max\", and \"%s\" has none",
                        compiler->rules->attributes[gauge->attribute].name);
    }
}

static void compile_module(rp_compiler *compiler, rp_damage_stage *stage, const rp_value *entry) {
    stage->module = rp_module_use_compile(compiler, RP_PART_STAGE, entry);
}

// A bit for each kind that the entry names.
static uint32_t kinds_in(const rp_value *entry) {
    uint32_t kinds = 0;
    for (uint32_t kind = 0; kind < RP_STAGE_KINDS; kind++) {
        kinds |= (uint32_t)(rp_value_member(entry, rp_damage_stage_shape.keys[kind]) != NULL)
                 << kind;
    }
    return kinds;
}

void rp_damage_stages_declare(rp_damage_rules *rules, const rp_value *stages) {
    if (stages == NULL) {
        rules->stages[rules->stage_count++].kind = RP_STAGE_ZONE;
        rules->stages[rules->stage_count++].kind = RP_STAGE_ELEMENT;
        rules->stage_kinds = 1 << RP_STAGE_ZONE | 1 << RP_STAGE_ELEMENT;
    }
    RP_EACH_VALUE (entry, stages) {
        rules->stage_kinds |= kinds_in(entry);
    }
}

static bool may_add(rp_compiler *compiler, const rp_value *entry, uint32_t earlier_kinds) {
    const uint32_t repeatable = 1 << RP_STAGE_DEFENCE | 1 << RP_STAGE_SHIELD | 1 << RP_STAGE_MODULE;
    rp_report *report = compiler->report;
    uint32_t errors_before = report->error_count;
    rp_expect_shape(report, entry, &rp_damage_stage_shape);
    uint32_t kinds = kinds_in(entry);
    if (report->error_count > errors_before) {
        return false;
    }
    if (kinds == 0 || (kinds & (kinds - 1)) != 0) {
        rp_report_error(report, entry->place,
                        "a stage of damage needs exactly one key, such as \"zone\" or \"shield\"");
    } else if ((kinds & earlier_kinds & ~repeatable) != 0) {
        rp_report_error(report, entry->place,
                        "a second \"%s\" stage: only \"defence\", \"shield\" and \"module\" may be "
                        "repeated",
                        rp_damage_stage_shape.keys[rp_lowest_bit(kinds)]);
    } else if (kinds != 1 << RP_STAGE_MODULE && rp_value_member(entry, "with") != NULL) {
        rp_report_error(report, entry->place, "\"with\" needs \"module\"");
    } else if (rp_damage_rules_of(compiler)->stage_count == RP_MAX_DAMAGE_STAGES) {
        rp_report_error(report, entry->place, "one stage too many: a game may have at most %d",
                        RP_MAX_DAMAGE_STAGES);
    }
    return report->error_count == errors_before;
}

void rp_damage_stages_compile(rp_compiler *compiler, const rp_value *stages) {
    static stage_compiler *const compilers[RP_STAGE_KINDS] = {
        [RP_STAGE_MODE] = compile_mode,
        [RP_STAGE_FRIENDLY_FIRE] = compile_friendly_fire,
        [RP_STAGE_DIFFICULTY] = compile_difficulty,
        [RP_STAGE_ZONE] = compile_table,
        [RP_STAGE_DEFENCE] = compile_defence,
        [RP_STAGE_ELEMENT] = compile_table,
        [RP_STAGE_GUARD] = compile_guard,
        [RP_STAGE_SHIELD] = compile_shield,
        [RP_STAGE_MODULE] = compile_module,
    };
    rp_damage_rules *rules = rp_damage_rules_of(compiler);
    uint32_t earlier_kinds = 0;
    RP_EACH_VALUE (entry, rp_expect_list(compiler->report, stages)) {
        if (may_add(compiler, entry, earlier_kinds)) {
            rp_damage_stage *stage = &rules->stages[rules->stage_count++];
            stage->kind = (rp_damage_stage_kind)rp_lowest_bit(kinds_in(entry));
            earlier_kinds |= 1U << stage->kind;
            compilers[stage->kind](compiler, stage, entry);
        }
    }
}
