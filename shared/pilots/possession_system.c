// Loads what a game says of possession and vehicles. Its steps are delegated.
#include "pilots/possession.h"

static const rp_shape rules_shape = {
    "game's possession", RP_WORDS("spirit", "abilities", "attributes", "keep_over_respawn",
                                  "entered_event", "left_event", "refused_event")};
static const rp_shape vessel_shape = {
    "pawn's possession",
    RP_WORDS("teams", "tags", "while", "prompt", "effects", "on_death", "seat", "rider_effects")};

rp_possession_rules *rp_possession_rules_for(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    if (game->possession == NULL) {
        game->possession = RP_ARENA_NEW(compiler->arena, rp_possession_rules, 1);
        *game->possession = (rp_possession_rules){.spirit = RP_NONE,
                                                  .entered_event = RP_NONE,
                                                  .left_event = RP_NONE,
                                                  .refused_event = RP_NONE};
    }
    return game->possession;
}

static void need_spirit(rp_compiler *compiler, const rp_value *value) {
    rp_possession_rules *rules = rp_possession_rules_for(compiler);
    rules->need_of_spirit = rules->need_of_spirit != NULL ? rules->need_of_spirit : value;
}

static const void *new_deed(rp_compiler *compiler, rp_move_kind kind, const rp_reach *reach) {
    rp_possession_rules_for(compiler)->moves_control = true;
    return rp_arena_copy(compiler->arena, &(rp_move_deed){kind, reach}, sizeof(rp_move_deed));
}

static const void *compile_possess(rp_compiler *compiler, const rp_value *step) {
    return new_deed(compiler, RP_MOVE_ENTER,
                    rp_reach_compile(compiler, rp_value_member(step, "possess"), RP_TO_POSSESS));
}

static const void *compile_board(rp_compiler *compiler, const rp_value *step) {
    rp_possession_rules_for(compiler)->has_boarding = true;
    return new_deed(compiler, RP_MOVE_ENTER,
                    rp_reach_compile(compiler, rp_value_member(step, "board"), RP_TO_BOARD));
}

static const void *compile_leave(rp_compiler *compiler, const rp_value *step) {
    const rp_value *what = rp_value_member(step, "leave");
    bool is_body = rp_expect_choice(compiler->report, what, RP_WORDS("vehicle", "body"), 0);
    if (is_body) {
        need_spirit(compiler, what);
    }
    return new_deed(compiler, is_body ? RP_MOVE_LEAVE_BODY : RP_MOVE_LEAVE_VEHICLE, NULL);
}

static void run_move(rp_step *step, const void *deed) {
    rp_step_delegate(step, RP_SYSTEM_POSSESSION, deed);
}

static const rp_value *short_list(rp_compiler *compiler, const rp_value *list, uint32_t limit) {
    list = rp_expect_list(compiler->report, list);
    if (rp_value_count(list) > limit) {
        rp_report_error(compiler->report, list->key_place, "at most %u %s may belong to the player",
                        limit, list->key);
    }
    return list;
}

static void forbid_repeats(rp_compiler *compiler, const rp_value *list, rp_ids ids) {
    for (uint32_t index = 0; index < ids.count; index++) {
        if (ids.items[index] != RP_NONE &&
            rp_ids_have((rp_ids){ids.items, index}, ids.items[index])) {
            rp_report_error(compiler->report, list->key_place, "\"%s\" lists a name twice",
                            list->key);
            return;
        }
    }
}

static rp_ids compile_attributes(rp_compiler *compiler, const rp_value *list) {
    uint16_t *attributes = RP_ARENA_NEW(compiler->arena, uint16_t, rp_value_count(list));
    uint32_t count = 0;
    RP_EACH_VALUE (name, list) {
        uint16_t attribute = rp_compile_attribute_name(compiler, name);
        if (attribute != RP_NONE && compiler->rules->attributes[attribute].is_meta) {
            rp_report_error(compiler->report, name->place,
                            "\"%s\" is a meta attribute, which has no value to carry", name->text);
        }
        attributes[count++] = attribute;
    }
    return (rp_ids){attributes, count};
}

static uint16_t event_at(rp_compiler *compiler, const rp_value *object, const char *key) {
    return rp_compile_tag(compiler, rp_value_member(object, key), RP_MENTION_EVENT_SENT);
}

static const rp_value *settings_of(const rp_compiler *compiler) {
    return rp_value_member(rp_builder_of(compiler)->settings, "possession");
}

static void compile_rules(rp_compiler *compiler) {
    const rp_value *object = settings_of(compiler);
    if (!rp_expect_shape(compiler->report, object, &rules_shape)) {
        return;
    }
    rp_possession_rules *rules = rp_possession_rules_for(compiler);
    const rp_value *abilities =
        short_list(compiler, rp_value_member(object, "abilities"), RP_MAX_PLAYER_ABILITIES);
    const rp_value *attributes =
        short_list(compiler, rp_value_member(object, "attributes"), RP_MAX_PLAYER_ATTRIBUTES);
    rules->spirit = (uint16_t)rp_expect_name(compiler->report, rp_value_member(object, "spirit"),
                                             &rp_builder_of(compiler)->game->pawn_names, "pawn");
    rules->abilities = rp_compile_ability_names(compiler, abilities);
    rules->attributes = compile_attributes(compiler, attributes);
    forbid_repeats(compiler, abilities, rules->abilities);
    forbid_repeats(compiler, attributes, rules->attributes);
    rules->keeps_over_respawn =
        rp_expect_flag(compiler->report, rp_value_member(object, "keep_over_respawn"), false);
    rules->entered_event = event_at(compiler, object, "entered_event");
    rules->left_event = event_at(compiler, object, "left_event");
    rules->refused_event = event_at(compiler, object, "refused_event");
}

static const rp_vessel *compile_vessel(rp_compiler *compiler, const rp_value *object) {
    rp_report *report = compiler->report;
    const rp_value *seat = rp_value_member(object, "seat");
    const rp_value *on_death = rp_value_member(object, "on_death");
    const rp_value *rider_effects = rp_value_member(object, "rider_effects");
    rp_vessel *vessel = RP_ARENA_NEW(compiler->arena, rp_vessel, 1);
    vessel->admission = rp_admission_compile(compiler, object);
    vessel->effects = rp_compile_effect_names(compiler, rp_value_member(object, "effects"));
    vessel->has_seat = seat != NULL;
    vessel->seat = rp_expect_vector(report, seat, (rp_vec3){0});
    vessel->rider_effects = rp_compile_effect_names(compiler, rider_effects);
    vessel->ejects_at_death =
        rp_expect_choice(report, on_death, RP_WORDS("kill", "eject"), vessel->has_seat);
    if (vessel->ejects_at_death && !vessel->has_seat) {
        need_spirit(compiler, on_death);
    }
    if (rider_effects != NULL && seat == NULL) {
        rp_report_error(report, rider_effects->key_place, "\"rider_effects\" needs a \"seat\"");
    }
    return vessel;
}

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    const rp_value *object = rp_value_member(value, "possession");
    if (rp_expect_shape(compiler->report, object, &vessel_shape)) {
        rp_possession_rules_for(compiler);
        pawn->vessel = compile_vessel(compiler, object);
    }
    const rp_possession_rules *rules = rp_builder_of(compiler)->game->possession;
    bool can_lodge = rules != NULL && (rules->moves_control || settings_of(compiler) != NULL ||
                                       pawn->vessel != NULL);
    return can_lodge ? RP_WORDS_OF(rp_possession_part) + rules->attributes.count : 0;
}

static void check_spirit(rp_compiler *compiler) {
    const rp_game *game = rp_builder_of(compiler)->game;
    const rp_possession_rules *rules = game->possession;
    const rp_value *spirit = rp_value_member(settings_of(compiler), "spirit");
    if (rules == NULL) {
        return;
    }
    if (spirit == NULL && rules->need_of_spirit != NULL) {
        rp_report_error(compiler->report, rules->need_of_spirit->place,
                        "this needs a pawn to travel as: set \"possession.spirit\" in %s",
                        RP_GAME_FILE);
    }
    if (spirit != NULL && rules->spirit != RP_NONE && game->pawns[rules->spirit].is_solid) {
        rp_report_error(compiler->report, spirit->place,
                        "a spirit starts inside the body that it leaves, so the pawn \"%s\" needs "
                        "\"solid\": false",
                        spirit->text);
    }
}

static bool is_sound(const rp_game *game, const rp_state *state) {
    const rp_possession_part *part = rp_part_of(game, state, RP_SYSTEM_POSSESSION);
    for (uint32_t index = 0; index < game->possession->attributes.count; index++) {
        if (!(fabsf(part->own_bases[index]) <= FLT_MAX)) {
            return false;
        }
    }
    return part->own_team <= RP_MAX_TEAMS;
}

static void publish(const rp_game *game, const rp_state *state, rp_visibility audience,
                    uint32_t *numbers) {
    (void)audience;
    numbers[RP_PUBLISHED_RIDER] = rp_ride_of(game, state).rider;
    numbers[RP_PUBLISHED_VEHICLE] = rp_ride_of(game, state).vehicle;
}

static float has_rider(const rp_stage *stage, const rp_state *state) {
    return rp_ride_of(rp_stage_game(stage), state).rider != 0 ? 1 : 0;
}

static float is_rider(const rp_stage *stage, const rp_state *state) {
    return rp_ride_of(rp_stage_game(stage), state).vehicle != 0 ? 1 : 0;
}

static const rp_step_kind possess_step = {
    {"possess step", RP_WORDS("possess")}, compile_possess, run_move};
static const rp_step_kind board_step = {{"board step", RP_WORDS("board")}, compile_board, run_move};
static const rp_step_kind leave_step = {{"leave step", RP_WORDS("leave")}, compile_leave, run_move};

static const rp_step_kind *const steps[] = {&possess_step, &board_step, &leave_step, NULL};
static const rp_term terms[] = {{"ride.has_rider", has_rider}, {"ride.is_rider", is_rider}, {0}};
static const rp_shape *const shapes[] = {&rules_shape, &vessel_shape, &rp_reach_shape, NULL};

const rp_system rp_possession_system = {.steps = steps,
                                        .terms = terms,
                                        .shapes = shapes,
                                        .compile = compile_rules,
                                        .compile_pawn = compile_pawn,
                                        .link = check_spirit,
                                        .is_sound = is_sound,
                                        .publish = publish};
