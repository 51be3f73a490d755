// The rules of the sample game's moving hill. Whoever stands on the hill alone holds it and scores,
// but takes more damage the longer that lasts. The hill moves on after a while.
#include <riposte/module.h>

typedef struct {
    uint32_t place; // among the mode's
    uint32_t ticks_here;
    uint32_t marker;
    uint32_t holder; // a body, or 0
    uint32_t held_ticks;
} hill_state;

// The mode.

enum { PLACES, RADIUS, SECONDS, MARKER, CONTENDING, HOLDING };

static const rp_module_key hill_keys[] = {
    [PLACES] = {.name = "places", .kind = RP_KEY_VECTOR, .flags = RP_KEY_REQUIRED | RP_KEY_LIST},
    [RADIUS] =
        {.name = "radius", .kind = RP_KEY_NUMBER, .fallback = 4, .minimum = 1, .maximum = 50},
    [SECONDS] =
        {.name = "seconds", .kind = RP_KEY_WHOLE, .fallback = 30, .minimum = 1, .maximum = 3600},
    [MARKER] = {.name = "marker", .kind = RP_KEY_PAWN},
    [CONTENDING] = {.name = "contending", .kind = RP_KEY_EFFECT},
    [HOLDING] = {.name = "holding", .kind = RP_KEY_EFFECT},
    {0},
};

static void check_hill(const rp_engine *engine, rp_call *call) {
    if (engine->count(call, PLACES) < 2) {
        engine->reject(call, PLACES, "a hill that moves needs at least two places");
    }
}

static void put_hill(const rp_engine *engine, const rp_module_referee *referee, rp_call *call,
                     uint32_t place) {
    hill_state *hill = engine->state(call);
    hill->place = place % engine->count(call, PLACES);
    hill->ticks_here = 0;
    referee->remove(call, hill->marker);
    hill->marker = referee->spawn(call, engine->id(call, MARKER, 0),
                                  engine->vector(call, PLACES, hill->place), 0);
}

static void begin(const rp_engine *engine, const rp_module_referee *referee, rp_call *call) {
    *(hill_state *)engine->state(call) = (hill_state){0};
    put_hill(engine, referee, call, 0);
}

static void spawned(const rp_engine *engine, const rp_module_referee *referee, rp_call *call,
                    uint32_t player, uint32_t body) {
    (void)referee;
    (void)player;
    engine->apply_effect(call, body, engine->id(call, CONTENDING, 0));
}

static bool is_on_hill(const rp_engine *engine, rp_call *call, uint32_t id) {
    const hill_state *hill = engine->state(call);
    rp_module_body body = {.size = sizeof body};
    if (!engine->body(call, id, &body) || body.is_dead) {
        return false;
    }
    rp_module_vector top = engine->vector(call, PLACES, hill->place);
    float radius = engine->number(call, RADIUS, 0);
    float x = body.position.x - top.x;
    float y = body.position.y - top.y;
    float z = body.position.z - top.z;
    return x * x + y * y + z * z <= radius * radius;
}

// Its id and its body are 0 if the hill is empty or contested.
static rp_module_player find_holder(const rp_engine *engine, const rp_module_referee *referee,
                                    rp_call *call) {
    rp_module_player holder = {0};
    rp_module_player player = {.size = sizeof player};
    uint32_t count = 0;
    for (uint32_t index = 0; referee->player(call, index, &player); index++) {
        if (is_on_hill(engine, call, player.body)) {
            holder = player;
            count++;
        }
    }
    return count == 1 ? holder : (rp_module_player){0};
}

static void hand_over(const rp_engine *engine, rp_call *call, uint32_t body) {
    hill_state *hill = engine->state(call);
    engine->remove_effect(call, hill->holder, engine->id(call, HOLDING, 0));
    engine->apply_effect(call, body, engine->id(call, HOLDING, 0));
    hill->holder = body;
    hill->held_ticks = 0;
}

static void tick(const rp_engine *engine, const rp_module_referee *referee, rp_call *call) {
    hill_state *hill = engine->state(call);
    uint32_t rate = engine->tick_rate(call);
    uint32_t seconds = (uint32_t)engine->number(call, SECONDS, 0);
    if (++hill->ticks_here >= seconds * rate || hill->place >= engine->count(call, PLACES)) {
        put_hill(engine, referee, call, hill->place + 1);
    }
    referee->show_progress(call, hill->ticks_here / rate, seconds);
    rp_module_player holder = find_holder(engine, referee, call);
    if (holder.body != hill->holder) {
        hand_over(engine, call, holder.body);
    }
    if (holder.body != 0 && ++hill->held_ticks % rate == 0) {
        referee->award(call, holder.id, 1);
    }
}

static const rp_module_mode moving_hill = {.size = sizeof(rp_module_mode),
                                           .name = "moving_hill",
                                           .keys = hill_keys,
                                           .check = check_hill,
                                           .begin = begin,
                                           .tick = tick,
                                           .spawned = spawned};

// The stage of damage.

enum { PER_SECOND, MOST };

static const rp_module_key burden_keys[] = {
    [PER_SECOND] = {.name = "per_second", .kind = RP_KEY_NUMBER, .fallback = 0.05F, .maximum = 10},
    [MOST] = {.name = "most", .kind = RP_KEY_NUMBER, .fallback = 2, .minimum = 1, .maximum = 100},
    {0},
};

static float burden_holder(const rp_engine *engine, rp_call *call, const rp_module_hit *hit) {
    const hill_state *hill = engine->state(call);
    if (hill == NULL || hill->holder != hit->victim || hit->attacker == hit->victim) {
        return hit->amount;
    }
    float seconds = (float)hill->held_ticks / (float)engine->tick_rate(call);
    float factor = 1 + seconds * engine->number(call, PER_SECOND, 0);
    float most = engine->number(call, MOST, 0);
    return hit->amount * (factor < most ? factor : most);
}

static const rp_module_stage burden = {
    .size = sizeof(rp_module_stage), .name = "burden", .keys = burden_keys, .run = burden_holder};

// The step: throws its owner back the way that it came. It reads no state, so it can be predicted.

enum { FACTOR, UP };

static const rp_module_key rebound_keys[] = {
    [FACTOR] = {.name = "factor", .kind = RP_KEY_VALUE, .fallback = 1},
    [UP] = {.name = "up", .kind = RP_KEY_VALUE},
    {0},
};

static void turn_back(const rp_engine *engine, rp_call *call,
                      const rp_module_activation *activation) {
    float factor = engine->number(call, FACTOR, 0);
    float up = engine->number(call, UP, 0);
    rp_module_body body = {.size = sizeof body};
    if (engine->body(call, activation->owner, &body)) {
        rp_module_vector velocity = {-factor * body.velocity.x, up, -factor * body.velocity.z};
        engine->set_velocity(call, activation->owner, velocity);
    }
}

static const rp_module_step rebound = {
    .size = sizeof(rp_module_step), .name = "rebound", .keys = rebound_keys, .run = turn_back};

const rp_module *riposte_module(uint32_t api) {
    static const rp_module_step *const steps[] = {&rebound, NULL};
    static const rp_module_stage *const stages[] = {&burden, NULL};
    static const rp_module_mode *const modes[] = {&moving_hill, NULL};
    static const rp_module hill = {.size = sizeof(rp_module),
                                   .api = RP_MODULE_API,
                                   .name = "hill",
                                   .version = 1,
                                   .state_bytes = sizeof(hill_state),
                                   .extra_bodies = 1,
                                   .steps = steps,
                                   .stages = stages,
                                   .modes = modes};
    (void)api;
    return &hill;
}
