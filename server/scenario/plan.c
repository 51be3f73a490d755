// Reads a scenario's settings, link and actors.
#include "module/links.h"
#include "scenario/reader.h"
#include "scenario/scenario.h"

static const float metres_between_actors = 2;

static const rp_shape scenario_shape = {
    "scenario", RP_WORDS("$schema", "tick_rate", "define", "mode", "difficulty", "level",
                         "populated", "needs_module", "link", "actors", "steps", "expect_error")};
static const rp_shape link_shape = {
    "link", RP_WORDS("rtt", "jitter", "loss", "duplication", "reordering", "seed")};
static const rp_shape actor_shape = {
    "actor", RP_WORDS("attributes", "tags", "abilities", "player", "pawn", "team", "at", "yaw")};

const rp_shape *const rp_scenario_shapes[] = {
    &scenario_shape,
    &link_shape,
    &actor_shape,
    &rp_cue_counts_shape,
    &rp_denial_counts_shape,
    &rp_plan_step_shapes[RP_PLAN_WAIT],
    &rp_plan_step_shapes[RP_PLAN_APPLY],
    &rp_plan_step_shapes[RP_PLAN_REMOVE],
    &rp_plan_step_shapes[RP_PLAN_ACTIVATE],
    &rp_plan_step_shapes[RP_PLAN_ACTIVATE_TAG],
    &rp_plan_step_shapes[RP_PLAN_GRANT],
    &rp_plan_step_shapes[RP_PLAN_REVOKE],
    &rp_plan_step_shapes[RP_PLAN_CANCEL],
    &rp_plan_step_shapes[RP_PLAN_PRESS],
    &rp_plan_step_shapes[RP_PLAN_RELEASE],
    &rp_plan_step_shapes[RP_PLAN_SEND],
    &rp_plan_step_shapes[RP_PLAN_ADD_TAG],
    &rp_plan_step_shapes[RP_PLAN_REMOVE_TAG],
    &rp_plan_step_shapes[RP_PLAN_STEER],
    &rp_plan_step_shapes[RP_PLAN_AIM],
    &rp_plan_step_shapes[RP_PLAN_PLACE],
    &rp_plan_step_shapes[RP_PLAN_EXPECT],
    &rp_plan_step_shapes[RP_PLAN_EXPECT_MATCH],
    &rp_plan_step_shapes[RP_PLAN_START_CUTSCENE],
    &rp_plan_step_shapes[RP_PLAN_VOTE_TO_SKIP],
    &rp_plan_step_shapes[RP_PLAN_EXPECT_CUTSCENE],
    &rp_plan_step_shapes[RP_PLAN_DAMAGE_SITE],
    &rp_plan_step_shapes[RP_PLAN_BREAK_SITE],
    &rp_plan_step_shapes[RP_PLAN_EXPECT_SITE],
    NULL,
};

static double link_number(rp_report *report, const rp_value *link, const char *key, float most) {
    return rp_expect_number(report, rp_value_member(link, key), 0, most, 0);
}

static rp_impairment read_link(rp_report *report, const rp_value *link) {
    rp_impairment impairment = {.size = sizeof impairment};
    impairment.round_trip_seconds = link_number(report, link, "rtt", 2);
    impairment.jitter_seconds = link_number(report, link, "jitter", 1);
    impairment.loss_up = link_number(report, link, "loss", 1);
    impairment.loss_down = impairment.loss_up;
    impairment.duplication = link_number(report, link, "duplication", 1);
    impairment.reordering = link_number(report, link, "reordering", 1);
    impairment.seed = rp_expect_whole(report, rp_value_member(link, "seed"), 0, UINT32_MAX, 1);
    return impairment;
}

static void read_bases(const rp_plan_reader *reader, rp_role *role, const rp_value *given) {
    given = rp_expect_object(reader->report, given);
    rp_base_value *bases = RP_ARENA_NEW(reader->arena, rp_base_value, rp_value_count(given));
    RP_EACH_VALUE (member, given) {
        bases[role->base_count++] = (rp_base_value){rp_plan_key(reader, member, RP_NAMES_ATTRIBUTE),
                                                    rp_plan_number(reader, member, 0)};
    }
    role->bases = bases;
}

// A number serves a game that names no teams.
static uint32_t read_team(const rp_plan_reader *reader, const rp_value *team) {
    if (rp_value_is(team, RP_VALUE_TEXT)) {
        return rp_plan_name(reader, team, RP_NAMES_TEAM) + 1U;
    }
    return rp_expect_whole(reader->report, team, 1, RP_MAX_TEAMS, 0);
}

static rp_role read_role(const rp_plan_reader *reader, const rp_value *given, uint32_t number) {
    rp_report *report = reader->report;
    rp_expect_shape(report, given, &actor_shape);
    const rp_value *player = rp_value_member(given, "player");
    rp_role role = {.name = given->key, .body_role = (uint16_t)number};
    role.is_player = !rp_value_is(player, RP_VALUE_TEXT) && rp_expect_flag(report, player, false);
    role.pawn = rp_plan_name(reader, rp_value_member(given, "pawn"), RP_NAMES_PAWN);
    role.team = read_team(reader, rp_value_member(given, "team"));
    role.position = rp_expect_vector(report, rp_value_member(given, "at"),
                                     (rp_vec3){metres_between_actors * (float)number, 0, 0});
    role.yaw = rp_plan_angle(reader, rp_value_member(given, "yaw"), 360, 0);
    role.tags = rp_plan_names(reader, rp_value_member(given, "tags"), RP_NAMES_TAG);
    role.abilities = rp_plan_names(reader, rp_value_member(given, "abilities"), RP_NAMES_ABILITY);
    read_bases(reader, &role, rp_value_member(given, "attributes"));
    return role;
}

static bool declare_role(rp_plan_reader *reader, const char *name, rp_place place) {
    if (rp_names_add(&reader->actor_names, name) < reader->plan.role_count) {
        rp_report_error(reader->report, place, "the actor \"%s\" is declared twice", name);
        return false;
    }
    return true;
}

static void read_named_players(rp_plan_reader *reader, const rp_value *actors) {
    rp_plan *plan = &reader->plan;
    RP_EACH_VALUE (actor, actors) {
        const rp_value *name = rp_value_member(actor, "player");
        uint32_t body = rp_names_find(&reader->actor_names, actor->key);
        if (rp_value_is(name, RP_VALUE_TEXT) && body != RP_NO_NAME &&
            declare_role(reader, name->text, name->place)) {
            rp_role *role = &plan->roles[plan->role_count++];
            *role = plan->roles[body];
            role->name = name->text;
            role->is_player = true;
        }
    }
}

static void read_roles(rp_plan_reader *reader, const rp_value *actors) {
    rp_plan *plan = &reader->plan;
    actors = rp_expect_object(reader->report, actors);
    plan->roles = RP_ARENA_NEW(reader->arena, rp_role, 2 * (size_t)rp_value_count(actors));
    RP_EACH_VALUE (actor, actors) {
        if (plan->role_count == RP_MAX_PLAYERS) {
            rp_report_error(reader->report, actor->key_place,
                            "one actor too many: a scenario may have at most %d", RP_MAX_PLAYERS);
            return;
        }
        if (declare_role(reader, actor->key, actor->key_place)) {
            plan->roles[plan->role_count] = read_role(reader, actor, plan->role_count);
            plan->role_count++;
        }
    }
    read_named_players(reader, actors);
}

static void read_steps(rp_plan_reader *reader, const rp_value *steps) {
    rp_plan *plan = &reader->plan;
    steps = rp_expect_list(reader->report, steps);
    plan->steps = RP_ARENA_NEW(reader->arena, rp_plan_step, rp_value_count(steps));
    RP_EACH_VALUE (step, steps) {
        plan->steps[plan->step_count++] = rp_plan_read_step(reader, step);
    }
}

static void check_module(rp_report *report, const rp_game *game, const rp_value *name) {
    if (rp_expect_kind(report, name, RP_VALUE_TEXT) &&
        rp_module_link_find(game, name->text) == NULL) {
        rp_report_error(report, name->place, "the module \"%s\" is not among the game's",
                        name->text);
    }
}

rp_plan rp_plan_read(const rp_value *scenario, const rp_game *game, rp_arena *arena,
                     rp_report *report) {
    rp_plan_reader reader = {.game = game, .arena = arena, .report = report};
    rp_plan *plan = &reader.plan;
    const rp_value *link = rp_value_member(scenario, "link");
    rp_expect_shape(report, scenario, &scenario_shape);
    rp_expect_text(report, rp_value_member(scenario, "expect_error"), NULL);
    plan->place = scenario->place;
    plan->tick_rate = rp_expect_whole(report, rp_value_member(scenario, "tick_rate"),
                                      RP_MIN_TICK_RATE, RP_MAX_TICK_RATE, game->tick_rate);
    plan->level = rp_plan_name(&reader, rp_value_member(scenario, "level"), RP_NAMES_LEVEL);
    plan->is_populated = rp_expect_flag(report, rp_value_member(scenario, "populated"), false);
    plan->has_link = rp_expect_shape(report, link, &link_shape);
    plan->link = read_link(report, link);
    read_roles(&reader, rp_value_member(scenario, "actors"));
    check_module(report, game, rp_value_member(scenario, "needs_module"));
    rp_plan_read_mode(&reader, scenario);
    read_steps(&reader, rp_value_member(scenario, "steps"));
    rp_names_release(&reader.actor_names);
    return *plan;
}
