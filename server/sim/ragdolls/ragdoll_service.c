// Decides which ragdolls are simulated, and turns hits into pushes.
#include "anim/solver_math.h"
#include "character/attitude.h"
#include "combat/damage_harm.h"
#include "ragdoll/falling.h"
#include "sim/ragdolls/bed.h"
#include "sim/ragdolls/ragdolls.h"
#include "sim/ragdolls/simulation.h"
#include "sim/rubble/rubble.h"
#include "sim/service.h"
#include "sim/strikes/pipeline.h"

static const float fastest_push = 20;

// A killing blow that pushes this hard leaves no time to stumble.
static const float felling_speed = 3;

// Whoever has moved the actor further between two ticks has put it somewhere else.
static const float teleport_metres = 0.5F;

// What the service keeps about one body.
typedef struct {
    rp_simulation *simulation; // or NULL
    rp_vec3 push;              // from the hits of the last tick
    uint32_t wound;            // the ragdoll's body that was last hit, plus 1
    float bed_gap;             // while it lies
    bool stood;                // as this tick began
    bool is_lost;              // so it is not simulated again in this fall
} tumbler;

typedef struct rp_ragdolls {
    rp_simulation simulations[RP_MAX_SIMULATED_RAGDOLLS];
    rp_poser *posers[RP_MAX_RIGS];
    uint32_t able_count;   // of the bodies that can be ragdolls
    rp_box changed_ground; // since the last tick began
    tumbler by_slot[];
} rp_ragdolls;

// A session pays for nothing until it has a body that can be a ragdoll.
static void provide_for(rp_world *world, const rp_pawn *pawn) {
    rp_arena *arena = &world->pool.arena;
    if (world->ragdolls == NULL) {
        world->ragdolls =
            rp_arena_take(arena, sizeof(rp_ragdolls) + world->slot_count * sizeof(tumbler));
        world->ragdolls->changed_ground = RP_NO_BOX;
    }
    if (pawn->ragdoll->is_simulated && world->ragdolls->posers[pawn->rig->number] == NULL) {
        world->ragdolls->posers[pawn->rig->number] = rp_poser_create(arena, pawn->rig);
        rp_world_need_physics(world);
    }
}

// The players' pawn is sure to come, so it need not take from the heap in a tick.
static void create(rp_world *world) {
    const rp_game *game = world->surroundings.game;
    const rp_level *level = world->surroundings.level;
    uint16_t pawn = rp_game_match(game, level != NULL ? level->number : RP_NONE)->pawn;
    if (pawn < game->pawn_names.list.count && game->pawns[pawn].ragdoll != NULL) {
        provide_for(world, &game->pawns[pawn]);
    }
}

// NULL if the slot is empty, or its body cannot be a ragdoll.
static rp_fall *fall_of(const rp_world *world, const rp_actor *actor) {
    return actor->state != NULL ? rp_fall_of(world->surroundings.game, actor->state) : NULL;
}

static const rp_pawn *pawn_of(const rp_world *world, const rp_actor *actor) {
    return rp_pawn_of(world->surroundings.game, actor->state);
}

static tumbler *tumbler_of(const rp_world *world, const rp_actor *actor) {
    return &world->ragdolls->by_slot[rp_actor_slot(actor->id)];
}

static bool has_able_bodies(const rp_world *world) {
    return world->ragdolls != NULL && world->ragdolls->able_count > 0;
}

static void stop_simulating(rp_world *world, const rp_actor *actor) {
    tumbler *self = tumbler_of(world, actor);
    if (self->simulation != NULL) {
        rp_doll_remove(&self->simulation->doll, world->physics);
        self->simulation = NULL;
        fall_of(world, actor)->is_simulated = false;
    }
}

static void add_body(rp_world *world, rp_actor *actor) {
    if (fall_of(world, actor) != NULL) {
        provide_for(world, pawn_of(world, actor));
        world->ragdolls->able_count++;
        *tumbler_of(world, actor) = (tumbler){.stood = true};
    }
}

static void remove_body(rp_world *world, rp_actor *actor) {
    if (fall_of(world, actor) != NULL) {
        world->ragdolls->able_count--;
        stop_simulating(world, actor);
    }
}

// The body is taken to be as straight as its rig at rest. A strike may have hit it where it was
// some ticks ago, and then only the height counts.
static uint32_t body_nearest(rp_world *world, rp_actor *actor, rp_vec3 place) {
    const rp_pawn *pawn = pawn_of(world, actor);
    const rp_ragdoll_model *model = pawn->ragdoll->model;
    rp_hips hips = rp_present_hips(&world->stage, actor);
    place = rp_vec3_subtract(place, rp_body_of(actor->state)->motion.position);
    place = rp_quat_rotate(rp_quat_inverse(hips.rotation), rp_vec3_subtract(place, hips.offset));
    if (rp_vec3_length(rp_vec3_level(place)) > 1.5F * pawn->walker.radius) {
        place = (rp_vec3){0, place.y, 0};
    }
    place = rp_vec3_add(place, model->bodies[0].from);
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t index = 0; index < model->body_count; index++) {
        const rp_ragdoll_body *body = &model->bodies[index];
        rp_rod rod = {body->from, body->to, body->radius};
        float distance = rp_vec3_distance(rp_rod_nearest(&rod, place), place);
        nearest = distance < least ? index : nearest;
        least = rp_min(least, distance);
    }
    return nearest;
}

static bool has_thrown(rp_react_kind reaction) {
    return reaction == RP_REACT_KNOCK_BACK || reaction == RP_REACT_KNOCK_DOWN ||
           reaction == RP_REACT_LAUNCH;
}

static void add_push(rp_world *world, const rp_actor *actor, float strength, rp_vec3 direction,
                     float lift) {
    tumbler *self = tumbler_of(world, actor);
    float speed = rp_clamp(strength * pawn_of(world, actor)->ragdoll->push, 0, fastest_push);
    rp_vec3 level = rp_vec3_normalize(rp_vec3_level(direction));
    rp_vec3 way = rp_vec3_along((rp_vec3){0, rp_sin(lift), 0}, level, rp_cos(lift));
    self->push = rp_vec3_at_most(rp_vec3_along(self->push, way, speed), fastest_push);
}

static void hear(rp_world *world, const rp_notice *notice) {
    if (notice->kind != RP_NOTICE_HIT || !has_able_bodies(world)) {
        return;
    }
    const rp_hit_details *hit = notice->details;
    rp_actor *actor = rp_stage_find(&world->stage, notice->actor);
    if (actor == NULL || fall_of(world, actor) == NULL || hit->ending != RP_ENDS_HURT) {
        return;
    }
    tumbler_of(world, actor)->wound =
        hit->has_place ? body_nearest(world, actor, hit->place) + 1 : 0;
    if (!has_thrown(hit->reaction)) {
        add_push(world, actor, hit->strength, hit->direction, hit->lift);
    }
}

static float weight_ratio(const rp_world *world, const rp_blow *blow, const rp_actor *corpse) {
    const rp_actor *striker = rp_stage_find(&world->stage, blow->striker);
    const rp_state *state = striker != NULL ? striker->state : blow->striker_at_launch;
    float weight = blow->strike->damage->weight;
    if (weight == 0 && state != NULL) {
        weight = rp_pawn_of(world->surroundings.game, state)->weight;
    }
    return weight > 0 ? weight / pawn_of(world, corpse)->weight : 1;
}

static void blast_corpse(rp_world *world, const rp_blow *blow, rp_vec3 centre, rp_actor *corpse) {
    const rp_damage *damage = blow->strike->damage;
    float radius = pawn_of(world, corpse)->walker.radius;
    rp_neighbour ball = {
        corpse->id, {rp_body_middle(world->surroundings.game, corpse->state), radius, 2 * radius}};
    if (rp_vec3_distance(rp_capsule_nearest(&ball.capsule, centre), centre) >
        blow->strike->radius) {
        return;
    }
    rp_impact impact = rp_area_impact(world, blow, centre, &ball, 0);
    rp_application influence = {.source = blow->striker,
                                .source_at_launch = blow->striker_at_launch,
                                .level = blow->level,
                                .callers = blow->callers,
                                .caller_count = blow->strike->callers.count,
                                .cause = impact.cause};
    float force = rp_influence_value(&world->stage, corpse, &influence, &damage->force);
    add_push(world, corpse, rp_finite(force * impact.share * weight_ratio(world, blow, corpse)),
             impact.direction, damage->has_lift ? damage->lift : rp_pitch_along(impact.direction));
}

void rp_ragdolls_blast(rp_world *world, const rp_blow *blow, rp_vec3 centre) {
    if (!has_able_bodies(world) || blow->strike->damage == NULL) {
        return;
    }
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_actor *actor = &world->stage.actors[slot];
        if (actor->state != NULL && rp_body_of(actor->state)->is_fallen &&
            rp_body_of(actor->state)->is_dead) {
            blast_corpse(world, blow, centre, actor);
        }
    }
}

static void deliver_push(rp_world *world, rp_actor *actor, rp_vec3 push) {
    rp_body *body = rp_body_of(actor->state);
    bool is_felled = body->is_dead && !body->is_stowed &&
                     pawn_of(world, actor)->ragdoll->falls_on_death &&
                     rp_vec3_length(push) >= felling_speed;
    if (body->is_fallen || is_felled) {
        body->motion.velocity =
            rp_vec3_at_most(rp_vec3_add(body->motion.velocity, push), RP_MAX_SPEED);
        rp_fall_begin(&world->stage, actor, (rp_power){.clip = RP_NONE});
    }
}

static void prepare(rp_world *world, rp_actor *actor) {
    tumbler *self = tumbler_of(world, actor);
    const rp_body *body = rp_body_of(actor->state);
    if (world->ruin != NULL && !self->stood && !body->is_fallen && !body->is_stowed) {
        rp_rubble_unbury(world, actor->state);
    }
    self->stood = !body->is_fallen;
    if (self->simulation != NULL &&
        (body->is_stowed ||
         rp_vec3_distance(body->motion.position, self->simulation->position) > teleport_metres)) {
        stop_simulating(world, actor);
    }
    if (world->ruin != NULL && fall_of(world, actor)->phase == RP_FALL_LYING) {
        rp_bed_follow_change(world, actor, self->bed_gap, world->ragdolls->changed_ground);
    }
    rp_vec3 push = self->push;
    self->push = (rp_vec3){0};
    if (rp_vec3_dot(push, push) > 0) {
        deliver_push(world, actor, push);
    }
}

static void simulate_if_room(rp_world *world, rp_actor *actor) {
    tumbler *self = tumbler_of(world, actor);
    rp_poser *poser = world->ragdolls->posers[pawn_of(world, actor)->rig->number];
    for (uint32_t index = 0; index < RP_MAX_SIMULATED_RAGDOLLS; index++) {
        rp_simulation *simulation = &world->ragdolls->simulations[index];
        if (simulation->doll.model == NULL) {
            self->is_lost = !rp_simulation_begin(simulation, world, actor, poser, self->stood);
            self->simulation = self->is_lost ? NULL : simulation;
            return;
        }
    }
}

static void advance_simulation(rp_world *world, rp_actor *actor) {
    tumbler *self = tumbler_of(world, actor);
    rp_doll_outcome outcome =
        rp_simulation_advance(self->simulation, world, actor, rp_max_u32(self->wound, 1) - 1);
    if (outcome != RP_DOLL_MOVES) {
        stop_simulating(world, actor);
    }
    self->is_lost = outcome == RP_DOLL_IS_LOST;
    if (outcome == RP_DOLL_RESTS) {
        rp_fall_rest(&world->stage, actor);
    }
}

static void note_bed(rp_world *world, const rp_actor *actor) {
    const rp_fall *fall = fall_of(world, actor);
    if (world->ruin != NULL && fall->phase == RP_FALL_LYING && fall->sliding_left > 0) {
        tumbler_of(world, actor)->bed_gap = rp_bed_gap(world, actor->state);
    }
}

static void advance(rp_world *world, rp_actor *actor) {
    tumbler *self = tumbler_of(world, actor);
    rp_fall *fall = fall_of(world, actor);
    if (fall->phase == RP_FALL_POWERED && fall->wound != self->wound) {
        fall->wound = (uint16_t)self->wound;
        actor->has_news = true;
    }
    if (!rp_fall_is_tumbling(fall) || rp_body_of(actor->state)->is_stowed) {
        stop_simulating(world, actor);
        self->is_lost = false;
    } else if (self->simulation != NULL) {
        advance_simulation(world, actor);
    } else if (pawn_of(world, actor)->ragdoll->is_simulated && !self->is_lost) {
        simulate_if_room(world, actor);
    }
    note_bed(world, actor);
}

static void visit_able_bodies(rp_world *world, void (*visit)(rp_world *world, rp_actor *actor)) {
    for (uint32_t slot = 0; has_able_bodies(world) && slot < world->stage.actor_count; slot++) {
        if (fall_of(world, &world->stage.actors[slot]) != NULL) {
            visit(world, &world->stage.actors[slot]);
        }
    }
}

static void ground_changed(void *context, rp_box box) {
    rp_ragdolls *ragdolls = ((rp_world *)context)->ragdolls;
    if (ragdolls != NULL) {
        ragdolls->changed_ground = rp_box_join(ragdolls->changed_ground, box);
    }
}

static void before_step(rp_world *world) {
    visit_able_bodies(world, prepare);
    if (world->ragdolls != NULL) {
        world->ragdolls->changed_ground = RP_NO_BOX;
    }
}

static void after_step(rp_world *world) {
    visit_able_bodies(world, advance);
}

const rp_service rp_ragdoll_service = {.create = create,
                                       .body_added = add_body,
                                       .body_removed = remove_body,
                                       .before_step = before_step,
                                       .after_step = after_step,
                                       .phase = RP_WORK_PHYSICS,
                                       .hear = hear,
                                       .ruin = {.ground_changed = ground_changed}};
