// A scenario's actors: setting them up, finding them again, and keeping count of what befalls them.
#include "game/mode.h"
#include "scenario/run.h"
#include "sim/boxes/history.h"
#include "sim/minds/population.h"
#include "sim/minds/thinkers.h"
#include "sim/possession/pilots.h"

uint32_t rp_run_slot_count(const rp_run *run) {
    uint32_t roles = rp_max_u32(run->plan->role_count, 1);
    return rp_session_slots(run->game, rp_mode_find(run->game, run->plan->mode), run->plan->level,
                            roles);
}

// It borrows a pawn's shape, but neither its team nor its mind.
static rp_actor *spawn_bare(rp_world *world, const rp_arrangement *arrangement) {
    rp_actor *actor = rp_world_spawn(world, arrangement);
    rp_body_of(actor->state)->team = (uint8_t)arrangement->team;
    rp_history_note_team(world, actor);
    rp_thinkers_assign(world, actor, NULL);
    return actor;
}

void rp_run_spawn(rp_run *run) {
    run->world->stage.is_tracing = run->is_tracing || run->coverage != NULL;
    run->roles_by_slot = RP_ARENA_NEW(&run->arena, uint16_t, run->world->slot_count);
    for (uint32_t index = 0; index < run->plan->role_count; index++) {
        const rp_role *role = &run->plan->roles[index];
        rp_arrangement arrangement = {.pawn = role->pawn != RP_NONE ? role->pawn : 0,
                                      .team = role->team,
                                      .position = role->position,
                                      .yaw = role->yaw};
        if (role->body_role == index) {
            rp_actor *actor = role->pawn != RP_NONE ? rp_population_admit(run->world, &arrangement)
                                                    : spawn_bare(run->world, &arrangement);
            run->cast[index].body = actor->id;
            run->cast[index].last_place = role->position;
            run->roles_by_slot[rp_actor_slot(actor->id)] = (uint16_t)index;
        }
    }
}

rp_actor *rp_run_first_body(const rp_run *run, uint16_t role) {
    return rp_stage_find(&run->world->stage, run->cast[run->plan->roles[role].body_role].body);
}

// The actor's own bases and tags come before the pawn's effects and passives, which may read them.
static void equip(rp_run *run, const rp_role *role, rp_actor *actor) {
    rp_pawn pawn = role->pawn != RP_NONE ? *rp_pawn_of(run->game, actor->state) : (rp_pawn){0};
    rp_base_value *bases =
        RP_ARENA_NEW(&run->arena, rp_base_value, pawn.base_count + role->base_count);
    for (uint32_t index = 0; index < pawn.base_count + role->base_count; index++) {
        bases[index] =
            index < pawn.base_count ? pawn.bases[index] : role->bases[index - pawn.base_count];
    }
    pawn.bases = bases;
    pawn.base_count += role->base_count;
    pawn.tags = rp_ids_join(&run->arena, pawn.tags, role->tags);
    pawn.abilities = rp_ids_join(&run->arena, pawn.abilities, role->abilities);
    rp_pawn_equip(&run->world->stage, actor, &pawn);
}

void rp_run_equip(rp_run *run) {
    for (uint32_t index = 0; index < run->plan->role_count; index++) {
        const rp_role *role = &run->plan->roles[index];
        if (role->body_role == index) {
            equip(run, role, rp_run_first_body(run, (uint16_t)index));
        }
        if (role->is_player) {
            rp_pilot_move_in(run->world, rp_run_first_body(run, (uint16_t)index), NULL);
        }
    }
}

rp_actor *rp_run_actor(const rp_run *run, uint16_t role) {
    const rp_world *world = run->world;
    const rp_cast_member *member = &run->cast[role];
    rp_actor *first = rp_run_first_body(run, role);
    if (member->player == 0 ||
        (first != NULL && world->pilots[rp_actor_slot(first->id)] == member->player)) {
        return first;
    }
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->pilots[slot] == member->player) {
            return &world->stage.actors[slot];
        }
    }
    return NULL;
}

rp_actor_id rp_run_id(const rp_run *run, uint16_t role) {
    if (role == RP_NONE) {
        return 0;
    }
    const rp_actor *actor = rp_run_actor(run, role);
    return actor != NULL ? actor->id : run->cast[role].body;
}

static uint16_t body_role_of(const rp_run *run, rp_actor_id actor) {
    uint32_t slot = rp_actor_slot(actor);
    if (run->roles_by_slot == NULL || slot >= run->world->slot_count) {
        return RP_NONE;
    }
    uint16_t role = run->roles_by_slot[slot];
    return run->cast[role].body == actor ? role : RP_NONE;
}

static uint16_t pilot_role_of(const rp_run *run, rp_actor_id actor) {
    bool is_here = run->world != NULL && rp_stage_find(&run->world->stage, actor) != NULL;
    uint32_t player = is_here ? run->world->pilots[rp_actor_slot(actor)] : 0;
    for (uint32_t role = 0; player != 0 && role < run->plan->role_count; role++) {
        if (run->cast[role].player == player) {
            return (uint16_t)role;
        }
    }
    return RP_NONE;
}

uint32_t rp_run_roles_of(const rp_run *run, rp_actor_id actor, uint16_t *roles) {
    uint16_t body = body_role_of(run, actor);
    uint16_t pilot = pilot_role_of(run, actor);
    uint32_t count = 0;
    if (body != RP_NONE) {
        roles[count++] = body;
    }
    if (pilot != RP_NONE && pilot != body) {
        roles[count++] = pilot;
    }
    return count;
}

const char *rp_run_name_of(rp_run *run, rp_actor_id actor) {
    uint16_t role = body_role_of(run, actor);
    const rp_actor *found = rp_stage_find(&run->world->stage, actor);
    if (role != RP_NONE) {
        return run->plan->roles[role].name;
    }
    return found == NULL
               ? "nobody"
               : rp_arena_format(&run->arena, "%s #%u", rp_pawn_of(run->game, found->state)->name,
                                 rp_actor_slot(actor));
}

// A body that is revealed gives way to a new one in its place.
static void find_revealed(rp_run *run, uint16_t role) {
    const float near_metres = (float)RP_MAX_SPEED / (float)run->plan->tick_rate;
    const rp_stage *stage = &run->world->stage;
    rp_cast_member *member = &run->cast[role];
    float least = near_metres;
    rp_actor_id found = member->body;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_actor *actor = &stage->actors[slot];
        if (actor->state == NULL || body_role_of(run, actor->id) != RP_NONE ||
            rp_body_of(actor->state)->pawn != run->plan->roles[role].pawn) {
            continue;
        }
        float distance =
            rp_vec3_distance(rp_body_of(actor->state)->motion.position, member->last_place);
        found = distance < least ? actor->id : found;
        least = rp_min(least, distance);
    }
    member->body = found;
    run->roles_by_slot[rp_actor_slot(found)] =
        least < near_metres ? role : run->roles_by_slot[rp_actor_slot(found)];
}

void rp_run_follow_disguises(rp_run *run) {
    for (uint32_t index = 0; index < run->plan->role_count; index++) {
        rp_cast_member *member = &run->cast[index];
        const rp_actor *actor = rp_stage_find(&run->world->stage, member->body);
        if (actor == NULL && member->is_disguised) {
            find_revealed(run, (uint16_t)index);
        }
        uint16_t pawn = run->plan->roles[index].pawn;
        member->is_disguised =
            actor != NULL && pawn != RP_NONE && rp_body_of(actor->state)->pawn != pawn;
        if (member->is_disguised) {
            member->last_place = rp_body_of(actor->state)->motion.position;
        }
    }
}

uint32_t *rp_run_tally(rp_run *run, uint16_t role, rp_tally_key key) {
    rp_cast_member *member = &run->cast[role];
    for (uint32_t index = 0; index < member->tallies.count; index++) {
        if (memcmp(&member->tallies.items[index].key, &key, sizeof key) == 0) {
            return &member->tallies.items[index].count;
        }
    }
    rp_tally *tally = RP_LIST_PUSH(member->tallies);
    *tally = (rp_tally){.key = key};
    return &tally->count;
}

void rp_run_count(rp_run *run, rp_actor_id actor, rp_tally_key key) {
    uint16_t roles[RP_ROLES_OF_ACTOR];
    if (actor == 0) {
        (*rp_run_tally(run, (uint16_t)run->plan->role_count, key))++;
        return;
    }
    for (uint32_t index = rp_run_roles_of(run, actor, roles); index-- > 0;) {
        (*rp_run_tally(run, roles[index], key))++;
    }
}
