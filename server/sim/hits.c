#include "sim/hits.h"

typedef struct {
    rp_actor_id victim;
    float fraction;
    rp_vec3 place;
} hit;

typedef struct {
    const rp_strike *strike;
    rp_actor_id striker;
    uint32_t team;
    rp_moment moment;
    rp_vec3 from;
    float range; // from there, of the strike's centre
} search;

// The trail is asked first, because that touches no actor.
static bool find_capsule(const rp_world *world, const search *looking, uint32_t slot,
                         rp_capsule *capsule) {
    rp_vec3 feet = rp_moment_position(&looking->moment, slot);
    float range = looking->range + looking->strike->radius + world->widest_radius;
    if (fabsf(feet.x - looking->from.x) > range || fabsf(feet.z - looking->from.z) > range) {
        return false;
    }
    const rp_actor *actor = &world->stage.actors[slot];
    if (actor->state == NULL || actor->id == looking->striker) {
        return false;
    }
    const rp_body *body = rp_body_of(actor->state);
    *capsule = rp_pawn_capsule(rp_pawn_of(world->surroundings.game, actor->state), feet);
    return !body->is_dead &&
           (looking->strike->hits_allies || !rp_are_allies(looking->team, body->team));
}

static hit trace_body(const search *looking, const rp_capsule *capsule, rp_vec3 to) {
    hit found = {.fraction = rp_capsule_trace(capsule, looking->from, to, looking->strike->radius)};
    found.place = rp_capsule_nearest(capsule, rp_vec3_blend(looking->from, to, found.fraction));
    return found;
}

static void land(rp_world *world, const rp_blow *blow, const hit *found) {
    if (blow->strike->cue != RP_NONE && world->observer.notice != NULL) {
        rp_notice cue = rp_blow_cue(blow, found->victim);
        world->observer.notice(world->observer.context, &cue, &found->place);
    }
    rp_blow_land(&world->stage, blow, rp_stage_find(&world->stage, found->victim));
}

// Keeps the nearest `limit`, in order, and returns how many there are then.
static uint32_t insert_hit(hit *hits, uint32_t count, uint32_t limit, hit found) {
    uint32_t place = count;
    for (; place > 0 && hits[place - 1].fraction > found.fraction; place--) {
        hits[place] = hits[place - 1];
    }
    hits[place] = found;
    return rp_min_u32(count + 1, limit);
}

static uint32_t find_swept(const rp_world *world, const search *looking, rp_steering aim,
                           hit *hits) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_capsule capsule;
        if (!find_capsule(world, looking, slot, &capsule)) {
            continue;
        }
        rp_vec3 blade =
            rp_sweep_direction(looking->strike, looking->from, rp_angle_radians(aim.yaw),
                               rp_angle_radians(aim.pitch), capsule.feet);
        rp_vec3 tip = rp_vec3_along(looking->from, blade, looking->range);
        hit found = trace_body(looking, &capsule, tip);
        found.victim = world->stage.actors[slot].id;
        if (found.fraction < 1 &&
            rp_surroundings_trace(&world->surroundings, looking->from, found.place, 0) == 1) {
            count = insert_hit(hits, count, looking->strike->max_targets, found);
        }
    }
    return count;
}

static uint16_t view_lag_of(const rp_world *world, const rp_actor *actor) {
    return world->turns[rp_actor_slot(actor->id)].controls.view_lag;
}

static void sweep(rp_world *world, const rp_step *step, const rp_strike *strike) {
    const rp_body *body = rp_body_of(step->actor->state);
    search looking = {
        .strike = strike,
        .striker = step->actor->id,
        .team = body->team,
        .moment =
            rp_trail_moment(&world->trail, world->stage.tick, view_lag_of(world, step->actor)),
        .from = rp_body_aim_origin(world->surroundings.game, step->actor->state),
        .range = strike->reach,
    };
    hit hits[RP_MAX_SWEEP_TARGETS + 1];
    uint32_t count = find_swept(world, &looking, body->steering, hits);
    rp_blow blow = rp_blow_of(step, strike);
    for (uint32_t index = 0; index < count; index++) {
        land(world, &blow, &hits[index]);
    }
}

static void refuse_projectile(rp_world *world, const rp_step *step) {
    world->stage.fault_count++;
    world->stage.notice(world, &(rp_notice){.kind = RP_NOTICE_FAULT,
                                            .actor = step->actor->id,
                                            .text = "a projectile was refused: as many as a "
                                                    "session can hold are in flight"});
}

static void launch(rp_world *world, const rp_step *step, const rp_strike *strike) {
    if (world->projectiles.count == RP_MAX_PROJECTILES) {
        refuse_projectile(world, step);
        return;
    }
    rp_projectile *projectile = RP_LIST_PUSH(world->projectiles);
    *projectile = (rp_projectile){.launch = rp_body_launch(step, strike),
                                  .blow = rp_blow_of(step, strike),
                                  .number = ++world->last_projectile,
                                  .view_lag = view_lag_of(world, step->actor),
                                  .team = rp_body_of(step->actor->state)->team};
    projectile->flight = rp_flight_of(&projectile->launch);
    rp_state *striker = NULL;
    rp_state_copy(&world->pool, &striker, step->actor->state);
    projectile->blow.striker_at_launch = striker;
    if (world->observer.launched != NULL) {
        world->observer.launched(world->observer.context, projectile);
    }
}

void rp_hits_strike(const rp_step *step, const rp_strike *strike) {
    rp_world *world = step->stage->context;
    if (strike->kind == RP_STRIKE_SWEEP) {
        sweep(world, step, strike);
    } else {
        launch(world, step, strike);
    }
}

// Without a victim, it is the level that was hit, if anything.
static hit find_first(const rp_world *world, const rp_projectile *projectile, rp_vec3 from,
                      rp_vec3 to) {
    search looking = {
        .strike = projectile->blow.strike,
        .striker = projectile->blow.striker,
        .team = projectile->team,
        .moment = rp_trail_moment(&world->trail, world->stage.tick, projectile->view_lag),
        .from = from,
        .range = rp_vec3_distance(from, to),
    };
    hit first = {.fraction =
                     rp_surroundings_trace(&world->surroundings, from, to, looking.strike->radius)};
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_capsule capsule;
        if (find_capsule(world, &looking, slot, &capsule)) {
            hit found = trace_body(&looking, &capsule, to);
            found.victim = world->stage.actors[slot].id;
            first = found.fraction < first.fraction ? found : first;
        }
    }
    return first;
}

// Returns whether it flies on.
static bool fly(rp_world *world, rp_projectile *projectile) {
    float rate = (float)world->stage.tick_rate;
    rp_vec3 from = rp_flight_position(&projectile->flight, (float)projectile->ticks_flown / rate);
    projectile->ticks_flown++;
    rp_vec3 to = rp_flight_position(&projectile->flight, (float)projectile->ticks_flown / rate);
    hit first = find_first(world, projectile, from, to);
    if (first.victim != 0) {
        if (world->observer.projectile_hit != NULL) {
            world->observer.projectile_hit(world->observer.context, projectile, first.victim,
                                           first.place);
        }
        land(world, &projectile->blow, &first);
    }
    uint32_t lifetime = rp_ticks_of(projectile->blow.strike->seconds, world->stage.tick_rate);
    return first.fraction == 1 && projectile->ticks_flown < lifetime;
}

// A hit can launch more. The list never moves, and those wait for the next tick.
void rp_hits_fly(rp_world *world) {
    rp_projectile *projectiles = world->projectiles.items;
    uint32_t due_count = world->projectiles.count;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < world->projectiles.count; index++) {
        if (index < due_count && !fly(world, &projectiles[index])) {
            rp_pool_give_back(&world->pool, (void *)projectiles[index].blow.striker_at_launch);
        } else if (kept++ != index) {
            projectiles[kept - 1] = projectiles[index];
        }
    }
    world->projectiles.count = kept;
}
