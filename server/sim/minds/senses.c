#include "ability/runtime.h"
#include "sim/minds/solidity.h"
#include "sim/minds/thought.h"

// Another enemy must be this much nearer to take the target's place.
static const float loyalty = 0.7F;
static const float alarm_seconds = 1;

typedef struct {
    const rp_thought *thought;
    uint32_t team;
    rp_vec3 facing;
} watch;

// A disguised body with a mind of its own knows whose side it is on.
static uint32_t team_of(const rp_thought *thought) {
    const rp_origin *origin = rp_thought_origin(thought);
    return origin->secret != NULL && origin->secret->disguise->mind != NULL ? origin->secret_team
                                                                            : thought->body->team;
}

static bool is_of_interest(const watch *self, const rp_actor *other) {
    const rp_thought *thought = self->thought;
    const rp_query *notices = thought->mind->senses.notices;
    return other != NULL && other != thought->actor &&
           rp_body_is_tangible(thought->game, other->state) &&
           !rp_are_allies(self->team, rp_body_of(other->state)->team) &&
           (notices == NULL ||
            rp_satisfies(other->state, &thought->game->rules, notices, (rp_ids){0}));
}

// A held button stands for whatever goes on while it is, such as automatic fire.
static bool is_noisy(const rp_thought *thought, uint32_t slot) {
    return thought->now <= thought->thinkers->memories[slot].noisy_until ||
           rp_state_buttons(thought->world->stage.actors[slot].state) != 0;
}

static bool is_felt(const rp_thought *thought, uint32_t slot, float distance) {
    const rp_senses *senses = &thought->mind->senses;
    return distance <= senses->awareness ||
           (distance <= senses->hearing && is_noisy(thought, slot)) ||
           thought->world->stage.actors[slot].id == thought->memory->attacker;
}

static bool is_in_view(const watch *self, rp_vec3 offset, float distance) {
    const rp_senses *senses = &self->thought->mind->senses;
    float level_distance = sqrtf(offset.x * offset.x + offset.z * offset.z);
    return distance <= senses->sight &&
           rp_vec3_dot(offset, self->facing) >= senses->least_cosine * level_distance;
}

// The target and the attacker are added afterwards.
static bool may_be_sensed(const void *context, uint32_t slot, rp_vec3 offset) {
    const watch *self = context;
    const rp_thought *thought = self->thought;
    const rp_actor *other = &thought->world->stage.actors[slot];
    float distance = rp_vec3_length(offset);
    return (is_in_view(self, offset, distance) || is_felt(thought, slot, distance)) &&
           other != thought->target && other->id != thought->memory->attacker &&
           is_of_interest(self, other);
}

static rp_vec3 offset_to(const rp_thought *thought, const rp_actor *other) {
    return rp_vec3_subtract(rp_body_of(other->state)->motion.position,
                            thought->body->motion.position);
}

static void add_known(const watch *self, rp_lookout *lookout, const rp_actor *other, float bias) {
    if (other != NULL && is_of_interest(self, other)) {
        rp_vec3 offset = rp_vec3_scale(offset_to(self->thought, other), bias);
        rp_lookout_add(lookout,
                       (rp_sighting){rp_actor_slot(other->id), rp_vec3_dot(offset, offset)});
    }
}

static bool has_line_to(const rp_thought *thought, const rp_actor *other) {
    const rp_surroundings *surroundings = &thought->world->surroundings;
    rp_vec3 eye = rp_body_aim_origin(thought->game, thought->actor->state);
    rp_vec3 middle = rp_body_middle(thought->game, other->state);
    return surroundings->level != NULL ? rp_sight_is_clear(surroundings->level, eye, middle)
                                       : rp_surroundings_trace(surroundings, eye, middle, 0) == 1;
}

static void sense(rp_thought *thought, const rp_actor *other, bool is_in_sight) {
    rp_memory *memory = thought->memory;
    if (other != thought->target || (is_in_sight && !memory->is_in_sight)) {
        memory->reacts_tick = rp_thought_after(thought, thought->mind->reaction_seconds);
    }
    thought->target = other;
    memory->target = other->id;
    memory->target_place = rp_body_of(other->state)->motion.position;
    memory->sensed_tick = thought->now;
    memory->is_in_sight = is_in_sight;
}

// It keeps an eye on its target, wherever it faces.
static bool try_to_sense(rp_thought *thought, const watch *self, uint32_t slot) {
    const rp_actor *other = &thought->world->stage.actors[slot];
    rp_vec3 offset = offset_to(thought, other);
    float distance = rp_vec3_length(offset);
    bool is_known = is_felt(thought, slot, distance);
    bool is_watched = is_known || (other == thought->target && thought->memory->is_in_sight) ||
                      is_in_view(self, offset, distance);
    bool is_seen =
        is_watched && distance <= thought->mind->senses.sight && has_line_to(thought, other);
    if (is_known || is_seen) {
        sense(thought, other, is_seen);
    }
    return is_known || is_seen;
}

static bool look_around(rp_thought *thought, const watch *self) {
    const rp_senses *senses = &thought->mind->senses;
    rp_lookout lookout = {
        .parties = self->team != 0 ? RP_ALL_TEAMS & ~(1U << self->team) : RP_ALL_TEAMS,
        .centre = thought->body->motion.position,
        .radius = rp_max(senses->sight, rp_max(senses->hearing, senses->awareness)),
        .capacity = RP_MOST_FOUND - 2,
        .accepts = may_be_sensed,
        .context = self};
    rp_census_search(thought->thinkers->census, &lookout);
    lookout.capacity = RP_MOST_FOUND;
    const rp_actor *attacker = rp_stage_find(&thought->world->stage, thought->memory->attacker);
    add_known(self, &lookout, thought->target, loyalty);
    add_known(self, &lookout, attacker != thought->target ? attacker : NULL, loyalty);
    for (uint32_t index = 0; index < lookout.count; index++) {
        if (try_to_sense(thought, self, lookout.found[index].slot)) {
            return true;
        }
    }
    return false;
}

static void listen_for_alarm(rp_thought *thought, const watch *self) {
    rp_actor_id enemy =
        rp_census_listen(thought->thinkers->census, self->team, thought->body->motion.position,
                         thought->mind->senses.hearing);
    const rp_actor *other = rp_stage_find(&thought->world->stage, enemy);
    if (is_of_interest(self, other)) {
        sense(thought, other, false);
    }
}

static bool remembers(const rp_thought *thought) {
    return thought->now - thought->memory->sensed_tick <=
           rp_ticks_of(thought->mind->senses.memory_seconds, thought->world->stage.tick_rate);
}

void rp_senses_update(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    watch self = {thought, team_of(thought),
                  rp_vec3_facing(rp_angle_radians(thought->body->steering.yaw), 0)};
    if (!look_around(thought, &self)) {
        memory->is_in_sight = false;
        if (!is_of_interest(&self, thought->target) || !remembers(thought)) {
            thought->target = NULL;
            memory->target = 0;
            listen_for_alarm(thought, &self);
        }
    }
    if (memory->is_in_sight && thought->mind->senses.raises_alarm) {
        rp_census_raise(thought->thinkers->census,
                        &(rp_alarm){thought->body->motion.position, memory->target, self.team,
                                    rp_thought_after(thought, alarm_seconds)});
    }
    memory->attacker = 0;
}

rp_vec3 rp_senses_target_middle(const rp_thought *thought) {
    const rp_state *state = thought->target->state;
    if (thought->memory->is_in_sight) {
        return rp_body_middle(thought->game, state);
    }
    rp_vec3 middle = thought->memory->target_place;
    middle.y += rp_pawn_of(thought->game, state)->walker.height / 2;
    return middle;
}

float rp_senses_distance(const rp_thought *thought) {
    const rp_walker *walker = &rp_pawn_of(thought->game, thought->target->state)->walker;
    rp_vec3 offset = rp_vec3_subtract(rp_senses_target_middle(thought),
                                      rp_body_aim_origin(thought->game, thought->actor->state));
    offset.y = rp_max(fabsf(offset.y) - (walker->height / 2 - walker->radius), 0);
    return rp_max(rp_vec3_length(offset) - walker->radius, 0);
}
