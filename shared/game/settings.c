#include "game/settings.h"

#include "game/load.h"
#include "game/progression.h"

static const rp_shape game_shape = {"game", RP_WORDS("$schema", "format", "name", "tick_rate",
                                                     "view_distance", "max_rewind_seconds", "match",
                                                     "messages", "damage", "possession",
                                                     "progression", "loadouts", "modules")};
static const rp_shape match_shape = {
    "match", RP_WORDS("mode", "level", RP_MATCH_KEYS, "teams", "balance_teams", "by_level")};
static const rp_shape level_match_shape = {"match in a level", RP_WORDS(RP_MATCH_KEYS)};
static const rp_shape slow_motion_shape = {"slow motion rule",
                                           RP_WORDS("reach", "longest", "rest", "delay")};
static const rp_shape message_shape = {"message", RP_WORDS("does", "event", "visibility")};

const rp_shape *const rp_game_shapes[] = {&game_shape,        &match_shape,   &level_match_shape,
                                          &slow_motion_shape, &message_shape, NULL};

static uint16_t resolve(rp_report *report, const rp_names *names, const rp_value *name,
                        const char *noun, uint16_t fallback) {
    uint32_t number = rp_expect_name(report, name, names, noun);
    return number == RP_NO_NAME ? fallback : (uint16_t)number;
}

static bool add_name(rp_report *report, rp_names *names, const rp_value *name, const char *noun,
                     uint32_t limit) {
    if (rp_names_find(names, name->text) != RP_NO_NAME) {
        rp_report_error(report, name->place, "the %s \"%s\" is declared twice", noun, name->text);
    } else if (names->list.count == limit) {
        rp_report_error(report, name->place, "one %s too many: a game may have at most %u", noun,
                        limit);
    } else {
        rp_names_add(names, name->text);
        return true;
    }
    return false;
}

static uint16_t first_playable_pawn(const rp_game *game) {
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (game->pawns[pawn].is_playable) {
            return (uint16_t)pawn;
        }
    }
    return 0;
}

static void amend_lobby(rp_report *report, rp_match_rules *match, const rp_value *value) {
    const float hour = 3600;
    match->min_players = rp_expect_whole(report, rp_value_member(value, "min_players"), 1,
                                         RP_MAX_PLAYERS, match->min_players);
    match->needs_ready =
        rp_expect_flag(report, rp_value_member(value, "needs_ready"), match->needs_ready);
    match->countdown_seconds = rp_expect_number(report, rp_value_member(value, "countdown_seconds"),
                                                0, hour, match->countdown_seconds);
    match->warm_up_seconds = rp_expect_number(report, rp_value_member(value, "warm_up_seconds"), 0,
                                              hour, match->warm_up_seconds);
    match->allows_join_in_progress = rp_expect_flag(
        report, rp_value_member(value, "join_in_progress"), match->allows_join_in_progress);
}

// A value of NULL gives the defaults.
static rp_slow_motion_rule compile_slow_motion(rp_report *report, const rp_value *value) {
    const float hour = 3600;
    const rp_value *object = rp_value_is(value, RP_VALUE_OBJECT) ? value : NULL;
    rp_expect_shape(report, object, &slow_motion_shape);
    const rp_value *reach = object != NULL ? rp_value_member(object, "reach") : value;
    rp_slow_motion_rule rule = {.reach = (rp_slow_motion_reach)rp_expect_choice(
                                    report, reach, RP_WORDS("bubble", "session", "off"), 0)};
    rule.longest_seconds =
        rp_expect_number(report, rp_value_member(object, "longest"), 0.1F, hour, 5);
    rule.rest_seconds = rp_expect_number(report, rp_value_member(object, "rest"), 0, hour,
                                         rule.reach == RP_SLOWS_SESSION ? 10 : 0);
    rule.delay_seconds = rp_expect_number(report, rp_value_member(object, "delay"), 0, 1, 0.25F);
    return rule;
}

static bool compile_balance(rp_report *report, const rp_game *game, const rp_value *value) {
    bool balances_teams = rp_expect_flag(report, value, false);
    if (balances_teams && game->team_names.list.count == 0) {
        rp_report_error(report, value->key_place, "\"balance_teams\" needs \"teams\"");
    }
    return balances_teams;
}

void rp_settings_amend_match(rp_report *report, const rp_game *game, rp_match_rules *match,
                             const rp_value *value) {
    const float day = 86400;
    match->pawn =
        resolve(report, &game->pawn_names, rp_value_member(value, "pawn"), "pawn", match->pawn);
    match->seconds =
        rp_expect_number(report, rp_value_member(value, "seconds"), 1, day, match->seconds);
    match->score_limit = rp_expect_whole(report, rp_value_member(value, "score_limit"), 0, 1000000,
                                         match->score_limit);
    match->respawn_seconds = rp_expect_number(report, rp_value_member(value, "respawn_seconds"),
                                              0.1F, day, match->respawn_seconds);
    match->intermission_seconds =
        rp_expect_number(report, rp_value_member(value, "intermission_seconds"), 0.1F, day,
                         match->intermission_seconds);
    amend_lobby(report, match, value);
    const rp_value *slow_motion = rp_value_member(value, "slow_motion");
    if (slow_motion != NULL) {
        match->slow_motion = compile_slow_motion(report, slow_motion);
    }
}

static void compile_level_matches(rp_report *report, rp_game *game, const rp_value *value) {
    uint32_t count = game->level_names.list.count;
    game->level_matches = RP_ARENA_NEW(&game->arena, rp_match_rules, count);
    for (uint32_t level = 0; level < count; level++) {
        game->level_matches[level] = game->match;
        game->level_matches[level].level = (uint16_t)level;
    }
    RP_EACH_VALUE (member, rp_expect_object(report, value)) {
        rp_value name = rp_key_as_text(member);
        uint16_t level = resolve(report, &game->level_names, &name, "level", RP_NONE);
        if (rp_expect_shape(report, member, &level_match_shape) && level != RP_NONE) {
            rp_settings_amend_match(report, game, &game->level_matches[level], member);
        }
    }
}

static void compile_match(rp_report *report, rp_game *game, const rp_value *value) {
    rp_expect_shape(report, value, &match_shape);
    game->match = (rp_match_rules){.pawn = first_playable_pawn(game),
                                   .seconds = 300,
                                   .respawn_seconds = 3,
                                   .intermission_seconds = 5,
                                   .min_players = 1,
                                   .allows_join_in_progress = true,
                                   .slow_motion = compile_slow_motion(report, NULL)};
    game->match.balances_teams =
        compile_balance(report, game, rp_value_member(value, "balance_teams"));
    game->match.level = resolve(report, &game->level_names, rp_value_member(value, "level"),
                                "level", game->level_names.list.count > 0 ? 0 : RP_NONE);
    rp_settings_amend_match(report, game, &game->match, value);
    compile_level_matches(report, game, rp_value_member(value, "by_level"));
}

void rp_settings_declare_teams(rp_report *report, rp_game *game, const rp_value *settings) {
    const rp_value *value = rp_value_member(settings, "match");
    RP_EACH_VALUE (team, rp_expect_list(report, rp_value_member(value, "teams"))) {
        if (rp_expect_kind(report, team, RP_VALUE_TEXT)) {
            add_name(report, &game->team_names, team, "team", RP_MAX_TEAMS);
        }
    }
}

static rp_message_rule compile_message(rp_compiler *compiler, const rp_game *game,
                                       const rp_value *value) {
    rp_report *report = compiler->report;
    rp_message_rule rule = {.event = RP_NONE};
    if (!rp_expect_shape(report, value, &message_shape)) {
        return rule;
    }
    const rp_value *does = rp_value_member(value, "does");
    const rp_value *event = rp_value_member(value, "event");
    rule.action = (rp_message_action)rp_expect_choice(
        report, does,
        RP_WORDS("nothing", "choose_pawn", "choose_team", "send_event", "chat", "choose_loadout"),
        0);
    rule.audience =
        rp_compile_visibility(compiler, rp_value_member(value, "visibility"),
                              rule.action == RP_DOES_CHAT ? RP_SEEN_BY_ALL : RP_SEEN_BY_OWNER);
    if (rule.action == RP_DOES_SEND_EVENT) {
        rule.event = rp_compile_tag(compiler, rp_expect_member(report, value, "event"),
                                    RP_MENTION_EVENT_SENT);
    } else if (event != NULL) {
        rp_report_error(report, event->key_place, "\"event\" needs \"does\": \"send_event\"");
    }
    if (rule.action == RP_DOES_CHOOSE_TEAM && game->team_names.list.count == 0) {
        rp_report_error(report, does->place, "\"choose_team\" needs \"teams\" in \"match\"");
    }
    if (rule.action == RP_DOES_CHOOSE_LOADOUT &&
        (game->progression == NULL || game->progression->loadout_names.list.count == 0)) {
        rp_report_error(report, does->place, "\"choose_loadout\" needs \"loadouts\"");
    }
    return rule;
}

static void compile_messages(rp_compiler *compiler, rp_game *game, const rp_value *value) {
    const rp_value *messages = rp_expect_object(compiler->report, value);
    game->messages = RP_ARENA_NEW(compiler->arena, rp_message_rule, rp_value_count(messages));
    RP_EACH_VALUE (message, messages) {
        rp_value name = rp_key_as_text(message);
        uint32_t number = game->message_names.list.count;
        if (add_name(compiler->report, &game->message_names, &name, "message", RP_MAX_MESSAGES)) {
            game->messages[number] = compile_message(compiler, game, message);
        }
    }
}

static void check_format(rp_report *report, const rp_value *settings) {
    const rp_value *format = rp_expect_member(report, settings, "format");
    uint32_t version = rp_expect_whole(report, format, 1, 1000000, RP_GAME_FORMAT);
    if (version != RP_GAME_FORMAT) {
        rp_report_error(report, format->place,
                        "this game has format %u, but this version of Riposte reads format %d",
                        version, RP_GAME_FORMAT);
    }
}

void rp_settings_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings) {
    rp_report *report = compiler->report;
    if (rp_expect_shape(report, settings, &game_shape)) {
        check_format(report, settings);
    }
    game->name = rp_expect_text(report, rp_value_member(settings, "name"), "unnamed");
    game->tick_rate = rp_expect_whole(report, rp_value_member(settings, "tick_rate"),
                                      RP_MIN_TICK_RATE, RP_MAX_TICK_RATE, 60);
    game->view_distance = rp_expect_number(report, rp_value_member(settings, "view_distance"), 1,
                                           5 * RP_MAX_COORDINATE_METRES, 150);
    game->max_rewind_seconds =
        rp_expect_number(report, rp_value_member(settings, "max_rewind_seconds"), 0, 1, 0.4F);
    compile_match(report, game, rp_value_member(settings, "match"));
    rp_progression_compile(compiler, game, settings);
    compile_messages(compiler, game, rp_value_member(settings, "messages"));
}
