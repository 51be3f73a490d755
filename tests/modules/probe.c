#include "modules/probe.h"

#include <string.h>

enum { SPEED, EFFECT, EVENT, CUE };

static const rp_module_key hop_keys[] = {
    [SPEED] = {.name = "speed", .kind = RP_KEY_VALUE, .flags = RP_KEY_REQUIRED},
    [EFFECT] = {.name = "effect", .kind = RP_KEY_EFFECT},
    [EVENT] = {.name = "event", .kind = RP_KEY_EVENT},
    [CUE] = {.name = "cue", .kind = RP_KEY_CUE},
    {0},
};

static void hop(const rp_engine *engine, rp_call *call, const rp_module_activation *activation) {
    uint32_t owner = activation->owner;
    engine->set_velocity(call, owner, (rp_module_vector){0, engine->number(call, SPEED, 0), 0});
    engine->apply_effect(call, owner, engine->id(call, EFFECT, 0));
    engine->send_event(call, owner, engine->id(call, EVENT, 0), 3);
    engine->show_cue(call, owner, engine->id(call, CUE, 0), 1);
}

enum { TAG, ATTRIBUTE };

static const rp_module_key soak_keys[] = {
    [TAG] = {.name = "tag", .kind = RP_KEY_TAG},
    [ATTRIBUTE] = {.name = "attribute", .kind = RP_KEY_ATTRIBUTE},
    {0},
};

// Takes the attribute off the damage to a victim with the tag.
static float soak(const rp_engine *engine, rp_call *call, const rp_module_hit *hit) {
    if (engine->set_velocity(call, hit->victim, (rp_module_vector){0})) {
        return 0;
    }
    bool is_armoured = engine->has_tag(call, hit->victim, engine->id(call, TAG, 0));
    float armour = engine->attribute(call, hit->victim, engine->id(call, ATTRIBUTE, 0));
    return is_armoured ? hit->amount - armour : hit->amount;
}

enum { PAWN, PLACES, POINTS, IS_SUDDEN, MOTTO, LEFT_OUT };

static const rp_module_key duel_keys[] = {
    [PAWN] = {.name = "pawn", .kind = RP_KEY_PAWN},
    [PLACES] = {.name = "places", .kind = RP_KEY_VECTOR, .flags = RP_KEY_LIST},
    [POINTS] = {.name = "points", .kind = RP_KEY_WHOLE, .minimum = 1, .maximum = 9},
    [IS_SUDDEN] = {.name = "sudden", .kind = RP_KEY_FLAG},
    [MOTTO] = {.name = "motto", .kind = RP_KEY_TEXT},
    [LEFT_OUT] = {.name = "left_out", .kind = RP_KEY_NUMBER, .fallback = 7},
    {0},
};

static void check_duel(const rp_engine *engine, rp_call *call) {
    if (engine->count(call, PLACES) == 1) {
        engine->reject(call, PLACES, "one place is too few");
    }
}

static void begin(const rp_engine *engine, const rp_module_referee *referee, rp_call *call) {
    probe_state *state = engine->state(call);
    uint32_t pawn = engine->id(call, PAWN, 0);
    state->begin_count++;
    state->has_read_keys = strcmp(engine->text(call, MOTTO, 0), "onward") == 0 &&
                           engine->number(call, LEFT_OUT, 0) == 7 &&
                           engine->text(call, PAWN, 0)[0] == '\0' &&
                           engine->id(call, PAWN, 1) == 0 && engine->count(call, 99) == 0;
    state->free_part =
        engine->trace(call, (rp_module_vector){0, 1, 0}, (rp_module_vector){0, -3, 0});
    state->drawn = referee->random(call);
    referee->remove(call, referee->spawn(call, pawn, engine->vector(call, PLACES, 0), 0));
    state->ball = referee->spawn(call, pawn, engine->vector(call, PLACES, 0), 0);
    referee->move(call, state->ball, engine->vector(call, PLACES, 1));
    state->has_overstepped |= engine->apply_effect(call, state->ball, pawn) ||
                              referee->spawn(call, pawn + 100, (rp_module_vector){0}, 0) != 0;
}

static void tick(const rp_engine *engine, const rp_module_referee *referee, rp_call *call) {
    probe_state *state = engine->state(call);
    state->tick_count++;
    state->body_count = 0;
    for (uint32_t body = 0; (body = engine->next_body(call, body)) != 0;) {
        state->body_count++;
    }
    rp_module_player player = {.size = sizeof player};
    if (referee->player(call, 0, &player)) {
        state->has_overstepped |= referee->remove(call, player.body);
    }
}

static void spawned(const rp_engine *engine, const rp_module_referee *referee, rp_call *call,
                    uint32_t player, uint32_t body) {
    probe_state *state = engine->state(call);
    state->spawn_count += player != 0;
    state->has_overstepped |= referee->remove(call, body);
}

// Whoever dies first wins.
static void died(const rp_engine *engine, const rp_module_referee *referee, rp_call *call,
                 const rp_module_death *death) {
    probe_state *state = engine->state(call);
    state->dead_player = death->player;
    state->has_overstepped |= referee->remove(call, state->ball);
    referee->award(call, death->player, (uint32_t)engine->number(call, POINTS, 0));
    if (engine->number(call, IS_SUDDEN, 0) != 0) {
        referee->finish(call, death->player, 0);
    }
}

static const rp_module_step hop_step = {sizeof hop_step, "hop", hop_keys, NULL, hop};
static const rp_module_stage soak_stage = {sizeof soak_stage, "soak", soak_keys, NULL, soak};
static const rp_module_mode duel = {sizeof duel, "duel", duel_keys, check_duel,
                                    begin,       tick,   spawned,   died};

static const rp_module_step *const steps[] = {&hop_step, NULL};
static const rp_module_stage *const stages[] = {&soak_stage, NULL};
static const rp_module_mode *const modes[] = {&duel, NULL};

static const rp_module probes[] = {
    {sizeof(rp_module), RP_MODULE_API, "probe", 1, sizeof(probe_state), 1, steps, stages, modes},
    {sizeof(rp_module), RP_MODULE_API, "probe", 2, sizeof(probe_state), 1, steps, stages, modes},
};

const rp_module *probe_module(uint32_t api) {
    (void)api;
    return &probes[0];
}

const rp_module *later_probe_module(uint32_t api) {
    (void)api;
    return &probes[1];
}
