// Brings a mode's bodies: its population, and one wave after another.
#include "base/hash.h"
#include "sim/minds/population.h"
#include "sim/parts.h"

enum { BIRTHS_PER_TICK = 4 };

typedef struct {
    uint32_t standing_counts[RP_MAX_COHORTS]; // of the living
    uint32_t standing_body_count;             // with the dead that still lie
    uint32_t attacker_count;
    uint32_t body_count;
} head_count;

bool rp_death_is_unmasking(const rp_world *world, rp_actor_id body) {
    const rp_pawn *secret =
        world->population != NULL ? world->population->origins[rp_actor_slot(body)].secret : NULL;
    return secret != NULL && secret->disguise->is_revealed_by_death;
}

static head_count count_heads(const rp_world *world) {
    head_count heads = {0};
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_cohort *cohort = world->population->origins[slot].cohort;
        if (cohort == NULL) {
            continue;
        }
        const rp_actor *actor = &world->stage.actors[slot];
        bool is_alive =
            !rp_body_of(actor->state)->is_dead || rp_death_is_unmasking(world, actor->id);
        heads.body_count++;
        if (cohort->wave == 0) {
            heads.standing_counts[cohort->number] += is_alive;
            heads.standing_body_count++;
        } else {
            heads.attacker_count += is_alive;
        }
    }
    return heads;
}

// To the nearest whole number, but never from some to none.
static uint32_t size_of(const rp_session *session, const rp_cohort *cohort) {
    float size = (float)cohort->count;
    RP_EACH_CONTENDER (player, session) {
        size += cohort->per_player;
    }
    size *= cohort->scales ? session->referee.difficulty->count_factor : 1;
    return size > 0 ? rp_max_u32((uint32_t)(size + 0.5F), 1) : 0;
}

static void muster(const rp_session *session, const rp_wave *wave, rp_muster *musters) {
    for (uint32_t number = 0; number < RP_MAX_COHORTS; number++) {
        uint32_t size = number < wave->cohort_count ? size_of(session, &wave->cohorts[number]) : 0;
        musters[number] = (rp_muster){.waiting_count = size, .refill_tick = RP_NEVER};
    }
}

void rp_waves_begin(rp_session *session) {
    rp_referee *referee = &session->referee;
    muster(session, &referee->mode->population, referee->standing);
    memset(referee->attacking, 0, sizeof referee->attacking);
    referee->is_wave_mustered = true;
    referee->is_bearing = referee->mode->max_bodies > 0;
}

void rp_waves_put_off(rp_session *session, uint32_t ticks) {
    rp_referee *referee = &session->referee;
    if (!referee->is_wave_mustered && referee->progress.wave != 0) {
        referee->progress.wave_tick += ticks;
    }
    for (uint32_t number = 0; number < RP_MAX_COHORTS; number++) {
        rp_muster *muster = &referee->standing[number];
        muster->refill_tick = rp_time_after(muster->refill_tick, ticks);
    }
}

static uint32_t count_waiting(const rp_wave *wave, const rp_muster *musters) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < wave->cohort_count; number++) {
        count += musters[number].waiting_count;
    }
    return count;
}

// Those who pass for others must not be told by where they stand, so a spread draws its point.
static rp_spawn_point point_for(rp_session *session, const rp_cohort *cohort, uint32_t turn) {
    rp_world *world = session->world;
    const rp_named_place *place =
        cohort->place != NULL ? rp_place_find(session->wire.game, session->level, cohort->place)
                              : NULL;
    if (place == NULL) {
        rp_arrangement roomy = rp_spawn_place(world, cohort->breed.pawn);
        return (rp_spawn_point){roomy.position, roomy.yaw};
    }
    return place->points[cohort->breed.spread > 0
                             ? rp_random_below(&world->population->generator, place->count)
                             : turn % place->count];
}

static rp_ids effects_of(const rp_session *session, const rp_cohort *cohort) {
    return cohort != NULL && cohort->wave != 0 ? session->referee.difficulty->enemy_effects
                                               : (rp_ids){0};
}

void rp_waves_adopt(rp_session *session) {
    rp_world *world = session->world;
    for (uint32_t slot = 0; world->population != NULL && slot < world->stage.actor_count; slot++) {
        rp_origin *origin = &world->population->origins[slot];
        origin->effects = effects_of(session, origin->cohort);
    }
}

static bool bear(rp_session *session, const rp_cohort *cohort, rp_muster *muster) {
    rp_origin origin = {
        .breed = &cohort->breed, .cohort = cohort, .effects = effects_of(session, cohort)};
    if (rp_population_place(session->world, point_for(session, cohort, muster->born_count),
                            origin) == NULL) {
        return false;
    }
    muster->waiting_count--;
    muster->born_count++;
    return true;
}

// Counts `turn` down over those who wait. NULL if they are too few.
static const rp_cohort *pick(const rp_wave *wave, const rp_muster *musters, uint32_t *turn) {
    for (uint32_t number = 0; number < wave->cohort_count; number++) {
        if (*turn < musters[number].waiting_count) {
            return &wave->cohorts[number];
        }
        *turn -= musters[number].waiting_count;
    }
    return NULL;
}

static const rp_wave *wave_in_hand(const rp_referee *referee) {
    static const rp_wave none = {0};
    return referee->progress.wave != 0 ? rp_mode_wave(referee->mode, referee->progress.wave)
                                       : &none;
}

// They come in an order that is drawn, so that it gives no disguise away. The population leaves
// the waves one body, without which they could never be beaten.
static bool bear_next(rp_session *session, head_count *heads) {
    rp_referee *referee = &session->referee;
    const rp_mode *mode = referee->mode;
    bool has_room = heads->standing_body_count + (mode->wave_count > 0) < mode->max_bodies;
    uint32_t attacking = count_waiting(wave_in_hand(referee), referee->attacking);
    uint32_t standing = has_room ? count_waiting(&mode->population, referee->standing) : 0;
    if (attacking + standing == 0 || heads->body_count >= mode->max_bodies) {
        return false;
    }
    uint32_t turn = rp_random_below(&session->world->population->generator, attacking + standing);
    const rp_cohort *cohort = pick(wave_in_hand(referee), referee->attacking, &turn);
    rp_muster *musters = cohort != NULL ? referee->attacking : referee->standing;
    cohort = cohort != NULL ? cohort : pick(&mode->population, referee->standing, &turn);
    if (!bear(session, cohort, &musters[cohort->number])) {
        return false;
    }
    *heads = count_heads(session->world);
    return true;
}

// All who are missing come back together, so long after the first was missed.
static void refill(rp_session *session, const rp_cohort *cohort, uint32_t living_count) {
    rp_muster *muster = &session->referee.standing[cohort->number];
    uint32_t now = rp_session_now(session);
    uint32_t size = size_of(session, cohort);
    if (living_count + muster->waiting_count >= size) {
        muster->refill_tick = RP_NEVER;
    } else if (muster->refill_tick == RP_NEVER) {
        muster->refill_tick = now + rp_session_ticks(session, cohort->respawn_seconds);
    } else if (now >= muster->refill_tick) {
        muster->waiting_count = size - living_count;
    }
}

// Returns whether none is left.
static bool advance(rp_session *session, uint32_t attacker_count) {
    rp_referee *referee = &session->referee;
    rp_mode_progress *progress = &referee->progress;
    uint32_t now = rp_session_now(session);
    if (referee->is_wave_mustered &&
        attacker_count + count_waiting(wave_in_hand(referee), referee->attacking) == 0) {
        if (progress->wave == referee->mode->wave_count) {
            return true;
        }
        progress->wave++;
        float delay = wave_in_hand(referee)->delay_seconds;
        progress->wave_tick = now + (delay > 0 ? rp_session_ticks(session, delay) : 0);
        referee->is_wave_mustered = false;
        memset(referee->attacking, 0, sizeof referee->attacking);
    }
    if (!referee->is_wave_mustered && now >= progress->wave_tick) {
        muster(session, wave_in_hand(referee), referee->attacking);
        referee->is_wave_mustered = true;
        rp_show_begin_wave(session);
    }
    return false;
}

bool rp_waves_tick(rp_session *session) {
    rp_referee *referee = &session->referee;
    const rp_mode *mode = referee->mode;
    referee->is_bearing = false;
    if (mode->max_bodies == 0) {
        return false;
    }
    head_count heads = count_heads(session->world);
    for (uint32_t number = 0; number < mode->population.cohort_count; number++) {
        if (mode->population.cohorts[number].respawns) {
            refill(session, &mode->population.cohorts[number], heads.standing_counts[number]);
        }
    }
    bool is_beaten = mode->wave_count > 0 && session->match.state.phase == RP_PHASE_PLAYING &&
                     advance(session, heads.attacker_count);
    uint32_t births = 0;
    while (births < BIRTHS_PER_TICK && bear_next(session, &heads)) {
        births++;
    }
    referee->is_bearing = births == BIRTHS_PER_TICK;
    referee->progress.enemies_left =
        heads.attacker_count + count_waiting(wave_in_hand(referee), referee->attacking);
    return is_beaten;
}
