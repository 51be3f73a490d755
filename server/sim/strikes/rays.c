// Hitscans, and beams, which are a hitscan in each period.
#include "base/hash.h"
#include "combat/strike_beams.h"
#include "combat/targeting.h"
#include "sim/strikes/pipeline.h"
#include "sim/strikes/telling.h"

typedef struct rp_live_beam {
    rp_payload *payload;
    uint32_t cause;
    uint32_t pulses; // so far
} rp_live_beam;

// Over that share of its range. Returns whether a body or the level stopped it, and if so where.
static bool cast(rp_world *world, rp_payload *payload, const rp_aim *aim, float share,
                 uint16_t view_lag, rp_vec3 *end) {
    const rp_strike *strike = payload->blows->strike;
    rp_missile missile = rp_missile_of(world, payload, rp_flight_of(strike, aim), view_lag);
    rp_hindsight hindsight;
    const rp_surroundings *seen = rp_surroundings_seen(world, view_lag, &hindsight);
    rp_stretch stretch;
    for (bool goes_on = false; rp_flight_advance(&missile.flight, strike, seen, share, &stretch);
         goes_on = true) {
        rp_actor_id victim = rp_missile_pass(world, &missile, &stretch);
        if (strike->kind == RP_STRIKE_HITSCAN) {
            rp_tell_leg(world, payload->blows, stretch.from,
                        (rp_tracer_leg){rp_spot_of(stretch.to), rp_leg_ending_of(&stretch, victim),
                                        goes_on});
        }
        if (victim != 0) {
            *end = stretch.to;
            return true;
        }
        if (world->ruin != NULL && stretch.ending != RP_STRETCH_OPEN) {
            rp_missile_batter(world, &missile, seen->level, &stretch);
        }
    }
    *end = rp_flight_position(&missile.flight);
    return missile.flight.is_stopped;
}

void rp_hitscan_start(rp_world *world, rp_payload *payload, const rp_aim *aim, uint16_t view_lag) {
    rp_vec3 end;
    if (cast(world, payload, aim, 1, view_lag, &end)) {
        rp_strike_follow_up(world, payload, payload->blows, end, view_lag);
    } else {
        rp_payload_destroy(world, payload);
    }
}

static void pulse(rp_world *world, rp_live_beam *beam, const rp_actor *actor, rp_aim aim) {
    rp_payload *payload = beam->payload;
    const rp_strike *strike = payload->blows->strike;
    const rp_sights *sights = rp_sights_of(world->surroundings.game, actor->state);
    bool is_turned = strike->ends_at_point && sights != NULL && sights->has_point;
    float share = is_turned ? rp_beam_turn(strike, sights->point, &aim) : 1;
    rp_vec3 end;
    payload->pierced_count = 0;
    payload->passed_count = 0;
    payload->blows->cause = rp_hash_pair(beam->cause, beam->pulses++);
    cast(world, payload, &aim, share, rp_turn_of(&world->stage, actor)->controls.view_lag, &end);
}

static void destroy_beam(rp_world *world, rp_live_beam *beam) {
    if (beam != NULL) {
        rp_payload_destroy(world, beam->payload);
        rp_pool_give_back(&world->hits->pool, beam);
    }
}

// A landing can make its striker begin another beam, so one is out of its place while it pulses.
static void put_back(rp_world *world, rp_live_beam **place, rp_live_beam *beam) {
    if (*place == NULL) {
        *place = beam;
    } else {
        destroy_beam(world, beam);
    }
}

void rp_beam_start(rp_world *world, rp_payload *payload, const rp_strike_deed *deed) {
    uint32_t slot = rp_actor_slot(payload->blows->striker);
    rp_live_beam **place = &world->hits->strikers[slot].beams[deed->beam];
    destroy_beam(world, *place);
    *place = NULL;
    rp_live_beam *beam = rp_pool_take(&world->hits->pool, sizeof *beam);
    *beam = (rp_live_beam){.payload = payload, .cause = payload->blows->cause};
    pulse(world, beam, &world->stage.actors[slot], deed->aim);
    put_back(world, place, beam);
    world->hits->wields[slot] = true;
}

// On its body's clock, to the end of this tick, in which a fast clock goes through several.
static uint32_t ticks_held(const rp_stage *stage, const rp_actor *actor, const rp_strike *strike,
                           const rp_beam *held) {
    uint32_t end = rp_clock_time(&rp_header_of(actor->state)->clock, stage->tick + 1);
    uint32_t ticks = rp_max_u32(end, rp_actor_time(stage, actor) + 1) - held->started;
    return strike->seconds > 0 ? rp_min_u32(ticks, rp_ticks_of(strike->seconds, stage->tick_rate))
                               : ticks;
}

static bool is_due(const rp_world *world, const rp_live_beam *beam, const rp_actor *actor,
                   uint32_t index) {
    const rp_strike *strike = beam->payload->blows->strike;
    const rp_beam *held = &rp_beams_of(world->surroundings.game, actor->state)[index];
    uint32_t ticks = ticks_held(&world->stage, actor, strike, held);
    return held->strike == strike->number + 1 &&
           beam->pulses < rp_pulses_within(strike->period, ticks, world->stage.tick_rate);
}

bool rp_beams_run(rp_world *world, rp_striker *striker, const rp_actor *actor) {
    const rp_game *game = world->surroundings.game;
    bool has_any = false;
    for (uint32_t index = 0; index < RP_MAX_BEAMS; index++) {
        rp_live_beam *beam = striker->beams[index];
        striker->beams[index] = NULL;
        if (beam == NULL || actor == NULL || rp_beams_of(game, actor->state)[index].strike == 0) {
            destroy_beam(world, beam);
            continue;
        }
        while (striker->beams[index] == NULL && is_due(world, beam, actor, index)) {
            pulse(world, beam, actor, rp_aim_of(&world->surroundings, actor->state));
        }
        put_back(world, &striker->beams[index], beam);
        has_any = true;
    }
    return has_any;
}
