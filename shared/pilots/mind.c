#include "pilots/mind.h"

#include "ability/members.h"
#include "character/speech.h"

enum { MAX_METRES = 8000, MAX_SECONDS = 3600 };

const rp_shape rp_mind_shape = {"mind", RP_WORDS("senses", "moves", "actions", "think_seconds",
                                                 "far_distance", "reaction_seconds", "aim_error",
                                                 "turn_rate", "dodges_debris", "says")};
const rp_shape rp_mind_says_shape = {"says", RP_WORDS("found", "lost")};
const rp_shape rp_senses_shape = {"senses",
                                  RP_WORDS("sight", "field_of_view", "hearing", "awareness",
                                           "memory_seconds", "notices", "raises_alarm")};
const rp_shape rp_mind_move_shape = {"mind's move",
                                     RP_WORDS("do", "if", "distance", "pace", "pause_seconds",
                                              "scatter", "strafe", "peek_seconds", "peek_if")};
const rp_shape rp_mind_action_shape = {
    "mind's action",
    RP_WORDS("press", "activate", "needs", "min_range", "range", "if", "weight", "hold_seconds",
             "pause_seconds", "cooldown_seconds", "stands", "lead_speed", "lead_gravity")};

static float angle_of(rp_compiler *compiler, const rp_value *object, const char *key, float maximum,
                      float fallback) {
    return rp_member_number(compiler, object, key, maximum, fallback) * RP_RADIANS_PER_DEGREE;
}

rp_expression rp_compile_thought(rp_compiler *compiler, const rp_value *value, float fallback) {
    static const char *const known[RP_KNOWN_COUNT] = {"has_target",   "in_sight",   "distance",
                                                      "since_sensed", "since_hurt", "from_home",
                                                      "has_cover",    "in_cover",   "peeking"};
    for (rp_known index = 0; index < RP_KNOWN_COUNT; index++) {
        rp_names_add(&compiler->locals, known[index]);
    }
    compiler->setting = RP_IN_STEPS;
    rp_expression expression = rp_compile_expression(compiler, value, fallback);
    rp_names_release(&compiler->locals);
    return expression;
}

static rp_senses compile_senses(rp_compiler *compiler, const rp_value *value) {
    rp_expect_shape(compiler->report, value, &rp_senses_shape);
    rp_senses senses = {.sight = rp_member_number(compiler, value, "sight", MAX_METRES, 30)};
    float field_of_view = angle_of(compiler, value, "field_of_view", 360, 180);
    // Rounding must not leave a blind spot in a full circle.
    senses.least_cosine = field_of_view < 1.999F * RP_PI ? rp_cos(field_of_view / 2) : -2;
    senses.hearing = rp_member_number(compiler, value, "hearing", 100, 15);
    senses.awareness = rp_member_number(compiler, value, "awareness", MAX_METRES, 1.5F);
    senses.memory_seconds = rp_member_number(compiler, value, "memory_seconds", MAX_SECONDS, 5);
    senses.notices =
        rp_compile_query(compiler, rp_value_member(value, "notices"), RP_MENTION_TAG_TESTED);
    senses.raises_alarm =
        rp_expect_flag(compiler->report, rp_value_member(value, "raises_alarm"), false);
    return senses;
}

static void keep_key_for(rp_compiler *compiler, const rp_value *object, const char *key,
                         bool is_fitting, const char *user) {
    const rp_value *member = rp_value_member(object, key);
    if (member != NULL && !is_fitting) {
        rp_report_error(compiler->report, member->key_place, "\"%s\" is only for %s", key, user);
    }
}

static rp_mind_move compile_move(rp_compiler *compiler, const rp_value *object) {
    static const float usual_distances[] = {
        [RP_MIND_WANDER] = 8,        [RP_MIND_CHASE] = 1,  [RP_MIND_KEEP_DISTANCE] = 10,
        [RP_MIND_FLEE] = MAX_METRES, [RP_MIND_FOLLOW] = 3, [RP_MIND_TAKE_COVER] = 12};
    rp_report *report = compiler->report;
    rp_mind_move_kind kind = rp_expect_choice(
        report, rp_expect_member(report, object, "do"),
        RP_WORDS("stand", "wander", "chase", "keep_distance", "flee", "follow", "take_cover"),
        RP_MIND_STAND);
    rp_mind_move move = {.kind = kind};
    move.condition = rp_compile_thought(compiler, rp_value_member(object, "if"), 1);
    move.distance =
        rp_member_number(compiler, object, "distance", MAX_METRES, usual_distances[kind]);
    move.pace = rp_member_number(compiler, object, "pace", 1, kind == RP_MIND_WANDER ? 0.4F : 1);
    move.pause_seconds = rp_member_number(compiler, object, "pause_seconds", MAX_SECONDS, 2);
    move.scatter = angle_of(compiler, object, "scatter", 80, 0);
    move.strafe = rp_member_number(compiler, object, "strafe", 1, 0);
    move.peek_seconds = rp_member_number(compiler, object, "peek_seconds", MAX_SECONDS, 0);
    move.peek_condition = rp_compile_thought(compiler, rp_value_member(object, "peek_if"), 1);
    keep_key_for(compiler, object, "peek_seconds", kind == RP_MIND_TAKE_COVER, "\"take_cover\"");
    keep_key_for(compiler, object, "peek_if", move.peek_seconds > 0,
                 "a move with \"peek_seconds\"");
    keep_key_for(compiler, object, "pause_seconds", kind == RP_MIND_WANDER || move.peek_seconds > 0,
                 "\"wander\", or a move with \"peek_seconds\"");
    keep_key_for(compiler, object, "scatter", kind == RP_MIND_CHASE, "\"chase\"");
    keep_key_for(compiler, object, "strafe", kind == RP_MIND_KEEP_DISTANCE, "\"keep_distance\"");
    return move;
}

static rp_ids abilities_of_button(rp_compiler *compiler, uint16_t button) {
    const rp_rules *rules = compiler->rules;
    uint32_t count = 0;
    for (uint32_t ability = 0; ability < rules->ability_count; ability++) {
        count += rules->abilities[ability].button == button;
    }
    uint16_t *items = RP_ARENA_NEW(compiler->arena, uint16_t, count);
    rp_ids abilities = {items, 0};
    for (uint32_t ability = 0; ability < rules->ability_count; ability++) {
        if (rules->abilities[ability].button == button) {
            items[abilities.count++] = (uint16_t)ability;
        }
    }
    return abilities;
}

static void compile_input(rp_compiler *compiler, rp_mind_action *action, const rp_value *object) {
    const rp_value *press = rp_value_member(object, "press");
    const rp_value *activate = rp_value_member(object, "activate");
    if ((press == NULL) == (activate == NULL)) {
        rp_report_error(compiler->report, object->place,
                        "an action needs either \"press\" or \"activate\"");
    }
    keep_key_for(compiler, object, "hold_seconds", press != NULL, "\"press\"");
    action->button =
        (uint16_t)rp_expect_name(compiler->report, press, &compiler->rules->button_names, "button");
    if (action->button != RP_NONE) {
        action->abilities = abilities_of_button(compiler, action->button);
    }
    uint16_t ability = rp_compile_ability_name(compiler, activate, RP_MENTION_ABILITY_ACTIVATED);
    if (activate == NULL || ability == RP_NONE) {
        return;
    }
    action->abilities = (rp_ids){rp_arena_copy(compiler->arena, &ability, sizeof ability), 1};
    if (!compiler->rules->abilities[ability].is_requestable) {
        rp_report_error(compiler->report, activate->place,
                        "a mind asks as a player does, and \"%s\" is not \"requestable\"",
                        activate->text);
    }
}

static rp_mind_action compile_action(rp_compiler *compiler, const rp_value *object) {
    rp_report *report = compiler->report;
    rp_mind_action action = {0};
    compile_input(compiler, &action, object);
    action.need = rp_expect_choice(report, rp_value_member(object, "needs"),
                                   RP_WORDS("sight", "target", "nothing"), RP_NEEDS_SIGHT);
    action.furthest = rp_member_number(compiler, object, "range", MAX_METRES, MAX_METRES);
    action.nearest = rp_member_number(compiler, object, "min_range", action.furthest, 0);
    for (const char *const *key = RP_WORDS("range", "min_range"); *key != NULL; key++) {
        keep_key_for(compiler, object, *key, action.need != RP_NEEDS_NOTHING,
                     "an action that needs a target");
    }
    action.condition = rp_compile_thought(compiler, rp_value_member(object, "if"), 1);
    action.weight = rp_compile_thought(compiler, rp_value_member(object, "weight"), 1);
    action.hold_seconds = rp_member_number(compiler, object, "hold_seconds", MAX_SECONDS, 0);
    action.pause_seconds = rp_member_number(compiler, object, "pause_seconds", MAX_SECONDS, 0);
    action.cooldown_seconds =
        rp_member_number(compiler, object, "cooldown_seconds", MAX_SECONDS, 0);
    action.stands = rp_expect_flag(report, rp_value_member(object, "stands"), false);
    action.lead_speed = rp_expect_number(report, rp_value_member(object, "lead_speed"), 1, 2000, 0);
    action.lead_gravity = rp_member_number(compiler, object, "lead_gravity", 200, 0);
    keep_key_for(compiler, object, "lead_gravity", action.lead_speed > 0,
                 "an action with \"lead_speed\"");
    return action;
}

// NULL if it is absent or wrong.
static const rp_value *list_within(rp_report *report, const rp_value *value, uint32_t limit) {
    const rp_value *list = rp_expect_list(report, value);
    if (rp_value_count(list) > limit) {
        rp_report_error(report, list->key_place, "a mind may have at most %u %s", limit, list->key);
        return NULL;
    }
    return list;
}

static void compile_moves(rp_compiler *compiler, rp_mind *mind, const rp_value *value) {
    const rp_value *list = list_within(compiler->report, value, RP_MAX_MOVES);
    rp_mind_move *moves = RP_ARENA_NEW(compiler->arena, rp_mind_move, rp_value_count(list));
    RP_EACH_VALUE (object, list) {
        if (rp_expect_shape(compiler->report, object, &rp_mind_move_shape)) {
            moves[mind->move_count++] = compile_move(compiler, object);
        }
    }
    mind->moves = moves;
}

static void compile_actions(rp_compiler *compiler, rp_mind *mind, const rp_value *value) {
    const rp_value *list = list_within(compiler->report, value, RP_MAX_ACTIONS);
    rp_mind_action *actions = RP_ARENA_NEW(compiler->arena, rp_mind_action, rp_value_count(list));
    RP_EACH_VALUE (object, list) {
        if (rp_expect_shape(compiler->report, object, &rp_mind_action_shape)) {
            actions[mind->action_count++] = compile_action(compiler, object);
        }
    }
    mind->actions = actions;
}

rp_mind rp_mind_compile(rp_compiler *compiler, const rp_value *value) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, value, &rp_mind_shape);
    rp_mind mind = {.senses = compile_senses(compiler, rp_value_member(value, "senses"))};
    mind.think_seconds =
        rp_expect_number(report, rp_value_member(value, "think_seconds"), 0.01F, 10, 0.2F);
    mind.far_distance =
        rp_expect_number(report, rp_value_member(value, "far_distance"), 1, MAX_METRES, 40);
    mind.reaction_seconds =
        rp_member_number(compiler, value, "reaction_seconds", MAX_SECONDS, 0.25F);
    mind.aim_error = angle_of(compiler, value, "aim_error", 45, 0);
    mind.turn_rate = angle_of(compiler, value, "turn_rate", 36000, 540);
    mind.dodges_debris = rp_expect_flag(report, rp_value_member(value, "dodges_debris"), true);
    compile_moves(compiler, &mind, rp_value_member(value, "moves"));
    compile_actions(compiler, &mind, rp_value_member(value, "actions"));
    const rp_value *says = rp_value_member(value, "says");
    rp_expect_shape(report, says, &rp_mind_says_shape);
    mind.found_lines = rp_compile_lines(compiler, rp_value_member(says, "found"));
    mind.lost_lines = rp_compile_lines(compiler, rp_value_member(says, "lost"));
    return mind;
}

const rp_mind *rp_compile_mind_name(rp_compiler *compiler, const rp_value *name, uint16_t pawn) {
    if (name == NULL || (name->kind == RP_VALUE_FLAG && !name->flag)) {
        return NULL;
    }
    rp_minds *minds = rp_minds_of(compiler);
    uint32_t number = rp_expect_name(compiler->report, name, &minds->names, "mind");
    if (number == RP_NO_NAME || pawn == RP_NONE) {
        return NULL;
    }
    minds->is_minded[pawn] = true;
    return &minds->items[number];
}
