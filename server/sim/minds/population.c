#include "sim/minds/population.h"

#include "base/hash.h"
#include "sim/minds/footing.h"
#include "sim/minds/thinkers.h"

enum { PLACE_DRAWS = 16, POPULATION_SALT = 0x706f70 };

const rp_populace *rp_populace_of(const rp_game *game, const rp_level *level) {
    static const rp_populace nobody = {0};
    return level != NULL ? &game->minds->populaces[level->number] : &nobody;
}

static void add_posts(rp_population *population, const rp_group *group) {
    for (uint32_t copy = 0; copy < rp_placement_copies(&group->placement); copy++) {
        rp_copy_pose pose = rp_placement_pose(&group->placement, copy);
        rp_spawn_point point = {.yaw = pose.yaw_degrees * RP_RADIANS_PER_DEGREE};
        rp_placement_apply(&pose, &point.position);
        for (uint32_t index = 0; index < group->count; index++) {
            population->posts[population->post_count++] = (rp_post){group, point, RP_NEVER};
        }
    }
}

void rp_population_create(rp_world *world) {
    const rp_minds *minds = world->surroundings.game->minds;
    const rp_populace *populace =
        rp_populace_of(world->surroundings.game, world->surroundings.level);
    rp_arena *arena = &world->pool.arena;
    world->population = RP_ARENA_NEW(arena, rp_population, 1);
    *world->population = (rp_population){
        .generator = rp_hash_pair(world->stage.generator, POPULATION_SALT),
        .origins = RP_ARENA_NEW(arena, rp_origin, world->slot_count),
        .posts = RP_ARENA_NEW(arena, rp_post, populace->body_count),
        .next_fill_tick = RP_NEVER,
        .births = RP_ARENA_NEW(arena, rp_birth, minds->spawned_room),
        .summoned = RP_ARENA_NEW(arena, uint32_t, minds->summons_count),
    };
    for (uint32_t index = 0; index < populace->group_count; index++) {
        add_posts(world->population, &populace->groups[index]);
    }
}

static rp_origin *origin_of(const rp_world *world, const rp_actor *actor) {
    return &world->population->origins[rp_actor_slot(actor->id)];
}

static uint32_t tick_after(const rp_world *world, uint32_t tick, float seconds) {
    return tick + rp_ticks_of(seconds, world->stage.tick_rate);
}

void rp_population_enrol(rp_world *world, const rp_actor *actor, rp_origin origin) {
    *origin_of(world, actor) = origin;
    if (origin.secret != NULL && origin.secret->disguise->mind != NULL) {
        rp_thinkers_assign(world, actor, origin.secret->disguise->mind);
    } else if (origin.secret == NULL && origin.breed != NULL && origin.breed->has_own_mind) {
        rp_thinkers_assign(world, actor, origin.breed->mind);
    }
}

static rp_actor *spawn(rp_world *world, const rp_arrangement *arrangement, rp_origin origin) {
    rp_actor *actor = rp_world_spawn(world, arrangement);
    if (actor != NULL) {
        rp_population_enrol(world, actor, origin);
    }
    return actor;
}

static rp_actor *spawn_disguised(rp_world *world, rp_arrangement arrangement, rp_origin origin) {
    const rp_pawn *pawn = &world->surroundings.game->pawns[arrangement.pawn];
    if (pawn->disguise != NULL) {
        origin.secret = pawn;
        origin.secret_team = arrangement.team != 0 ? arrangement.team : pawn->team;
        arrangement.pawn = pawn->disguise->pawn;
        arrangement.team = pawn->disguise->team;
    }
    return spawn(world, &arrangement, origin);
}

rp_actor *rp_population_admit(rp_world *world, const rp_arrangement *arrangement) {
    return world->population != NULL ? spawn_disguised(world, *arrangement, (rp_origin){0})
                                     : rp_world_spawn(world, arrangement);
}

static void equip(rp_world *world, rp_actor *actor) {
    rp_pawn_equip(&world->stage, actor, rp_pawn_of(world->surroundings.game, actor->state));
    const rp_origin *origin = origin_of(world, actor);
    if (origin->secret == NULL) {
        rp_pawn_apply(&world->stage, actor, origin->effects, actor->id);
    }
}

// Where no draw finds room, it is the anchor itself.
static rp_vec3 draw_place(rp_world *world, const rp_birth *birth) {
    const rp_pawn *pawns = world->surroundings.game->pawns;
    const rp_pawn *pawn = &pawns[birth->arrangement.pawn];
    pawn = pawn->disguise != NULL ? &pawns[pawn->disguise->pawn] : pawn;
    float spread = birth->origin.breed->spread;
    rp_vec3 centre = birth->arrangement.position;
    rp_vec3 anchor = rp_footing_clear_of_ruin(&world->surroundings, &pawn->walker, birth->anchor);
    bool is_exact = spread == 0 && rp_vec3_distance(centre, birth->anchor) == 0;
    for (uint32_t draw = 0; draw < PLACE_DRAWS && !is_exact; draw++) {
        rp_vec3 place = rp_draw_near(&world->population->generator, centre, spread);
        if (rp_footing_at(&world->surroundings, &pawn->walker, anchor, place, &place)) {
            return rp_footing_clear_of_ruin(&world->surroundings, &pawn->walker, place);
        }
    }
    return anchor;
}

static rp_actor *bear(rp_world *world, rp_birth birth) {
    birth.arrangement.position = draw_place(world, &birth);
    rp_actor *actor = spawn_disguised(world, birth.arrangement, birth.origin);
    if (actor == NULL) {
        rp_world_fault(world, birth.origin.summoner, "a body was not spawned: no slot is free");
        return NULL;
    }
    equip(world, actor);
    return actor;
}

rp_actor *rp_population_place(rp_world *world, rp_spawn_point point, rp_origin origin) {
    const rp_breed *breed = origin.breed;
    if (breed->spread > 0) {
        point.yaw = 2 * RP_PI * rp_random_fraction(&world->population->generator);
    }
    return bear(world, (rp_birth){.origin = origin,
                                  .arrangement = {.pawn = breed->pawn,
                                                  .team = breed->team,
                                                  .position = point.position,
                                                  .yaw = point.yaw},
                                  .anchor = point.position});
}

static void fill(rp_world *world, rp_post *post) {
    post->fills_tick = RP_NEVER;
    rp_population_place(world, post->point,
                        (rp_origin){.breed = &post->group->breed, .post = post});
}

// Clients have the level's file, so the order of the slots would tell them who is in disguise.
static void shuffle_posts(rp_population *population) {
    for (uint32_t count = population->post_count; count > 1; count--) {
        rp_post *drawn = &population->posts[rp_random_below(&population->generator, count)];
        rp_post last = population->posts[count - 1];
        population->posts[count - 1] = *drawn;
        *drawn = last;
    }
}

static bool has_disguises(const rp_world *world) {
    const rp_population *population = world->population;
    for (uint32_t index = 0; index < population->post_count; index++) {
        uint16_t pawn = population->posts[index].group->breed.pawn;
        if (world->surroundings.game->pawns[pawn].disguise != NULL) {
            return true;
        }
    }
    return false;
}

void rp_population_set_out(rp_world *world) {
    rp_population *population = world->population;
    if (population == NULL) {
        return;
    }
    for (; population->birth_count > 0; population->birth_count--) {
        population
            ->summoned[population->births[population->birth_count - 1].origin.summons->number]--;
    }
    if (has_disguises(world)) {
        shuffle_posts(population);
    }
    for (uint32_t index = 0; index < population->post_count; index++) {
        fill(world, &population->posts[index]);
    }
}

static void vacate(rp_world *world, rp_post *post, uint32_t since_tick) {
    rp_population *population = world->population;
    if (post->group->respawns) {
        post->fills_tick = tick_after(world, since_tick, post->group->respawn_seconds);
        population->next_fill_tick = rp_min_u32(population->next_fill_tick, post->fills_tick);
    }
}

void rp_population_note_removal(rp_world *world, const rp_actor *actor) {
    rp_origin *origin = origin_of(world, actor);
    if (origin->post != NULL) {
        vacate(world, origin->post,
               origin->died_tick != 0 ? origin->died_tick : rp_world_present_tick(world));
    }
    if (origin->summons != NULL) {
        world->population->summoned[origin->summons->number]--;
    }
    *origin = (rp_origin){0};
}

static uint32_t count_living(const rp_world *world, const rp_summons *summons,
                             rp_actor_id summoner) {
    const rp_population *population = world->population;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_origin *origin = &population->origins[slot];
        count +=
            origin->summons == summons && origin->summoner == summoner && origin->died_tick == 0;
    }
    for (uint32_t index = 0; index < population->birth_count; index++) {
        const rp_origin *origin = &population->births[index].origin;
        count += origin->summons == summons && origin->summoner == summoner;
    }
    return count;
}

static uint32_t room_for(const rp_world *world, const rp_summons *summons, rp_actor_id summoner) {
    uint32_t room = summons->max_alive - world->population->summoned[summons->number];
    if (room > 0 && summons->max_each < summons->max_alive) {
        uint32_t living = rp_min_u32(count_living(world, summons, summoner), summons->max_each);
        room = rp_min_u32(room, summons->max_each - living);
    }
    return room;
}

static rp_birth birth_by(const rp_world *world, const rp_step *step, const rp_summons *summons) {
    const rp_body *owner = rp_body_of(step->actor->state);
    const rp_actor *host = rp_step_recipient(step, summons->is_at_target);
    rp_vec3 anchor = (host != NULL ? rp_body_of(host->state) : owner)->motion.position;
    float yaw = rp_angle_radians(owner->steering.yaw);
    rp_vec3 offset = rp_turn_by_degrees(summons->offset, yaw / RP_RADIANS_PER_DEGREE);
    rp_birth birth = {
        .origin = {.breed = &summons->breed, .summons = summons, .summoner = step->actor->id},
        .arrangement = {.pawn = summons->breed.pawn,
                        .team = summons->breed.team != 0 ? summons->breed.team : owner->team,
                        .position = rp_vec3_add(anchor, offset),
                        .yaw = yaw},
        .anchor = anchor};
    if (summons->seconds > 0) {
        birth.origin.expires_tick =
            tick_after(world, rp_world_present_tick(world), summons->seconds);
    }
    return birth;
}

// The bodies come after the step, so that none takes part in half a tick.
void rp_population_summon(rp_world *world, const rp_step *step, const rp_summons *summons) {
    rp_population *population = world->population;
    float wanted = rp_step_value(step, &summons->count, 0);
    uint32_t count =
        (uint32_t)rp_clamp(wanted, 0, (float)room_for(world, summons, step->actor->id));
    rp_birth birth = birth_by(world, step, summons);
    population->summoned[summons->number] += count;
    for (uint32_t index = 0; index < count; index++) {
        population->births[population->birth_count++] = birth;
    }
}

// A newborn's passives may ask for more, and "max_alive" ends that.
static void bear_summoned(rp_world *world) {
    rp_population *population = world->population;
    while (population->birth_count > 0) {
        rp_birth birth = population->births[--population->birth_count];
        if (bear(world, birth) == NULL) {
            population->summoned[birth.origin.summons->number]--;
        }
    }
}

static void fill_due_posts(rp_world *world) {
    rp_population *population = world->population;
    population->next_fill_tick = RP_NEVER;
    for (uint32_t index = 0; index < population->post_count; index++) {
        rp_post *post = &population->posts[index];
        if (post->fills_tick <= world->stage.tick) {
            fill(world, post);
        }
        population->next_fill_tick = rp_min_u32(population->next_fill_tick, post->fills_tick);
    }
}

static bool is_found_out(const rp_world *world, const rp_actor *actor) {
    const rp_disguise *disguise = origin_of(world, actor)->secret->disguise;
    if (rp_body_of(actor->state)->is_dead) {
        return disguise->is_revealed_by_death;
    }
    return origin_of(world, actor)->wants_to_show ||
           (disguise->tag != RP_NONE &&
            rp_state_has_tag(actor->state, world->stage.rules, disguise->tag));
}

static void reveal(rp_world *world, rp_actor *actor) {
    const rp_body *body = rp_body_of(actor->state);
    rp_origin origin = *origin_of(world, actor);
    rp_arrangement arrangement = {.pawn =
                                      (uint16_t)(origin.secret - world->surroundings.game->pawns),
                                  .team = origin.secret_team,
                                  .position = body->motion.position,
                                  .yaw = rp_angle_radians(body->steering.yaw)};
    origin.secret = NULL;
    *origin_of(world, actor) = (rp_origin){0};
    rp_world_remove(world, actor);
    equip(world, spawn(world, &arrangement, origin));
}

// A post has one slot, so its dead make way for the next body.
static float corpse_seconds(const rp_origin *origin) {
    const rp_post *post = origin->post;
    return post != NULL && post->group->respawns
               ? rp_min(origin->breed->corpse_seconds, post->group->respawn_seconds)
               : origin->breed->corpse_seconds;
}

static bool is_due_to_go(const rp_world *world, rp_origin *origin, const rp_actor *actor) {
    uint32_t now = world->stage.tick;
    if (!rp_body_of(actor->state)->is_dead) {
        origin->died_tick = 0;
        return origin->expires_tick != 0 && now >= origin->expires_tick;
    }
    origin->died_tick = origin->died_tick != 0 ? origin->died_tick : now;
    return now >= tick_after(world, origin->died_tick, corpse_seconds(origin));
}

void rp_population_tick(rp_world *world) {
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_origin *origin = &world->population->origins[slot];
        rp_actor *actor = &world->stage.actors[slot];
        if (actor->state == NULL || world->pilots[slot] != 0 ||
            rp_body_of(actor->state)->is_stowed) {
            continue;
        }
        if (origin->secret != NULL && is_found_out(world, actor)) {
            reveal(world, actor);
        } else if (origin->breed != NULL && is_due_to_go(world, origin, actor)) {
            rp_world_remove(world, actor);
        }
    }
    if (world->stage.tick >= world->population->next_fill_tick) {
        fill_due_posts(world);
    }
    bear_summoned(world);
}

static void put_off(uint32_t *tick, uint32_t ticks) {
    *tick += *tick != 0 && *tick != RP_NEVER ? ticks : 0;
}

void rp_population_put_off(rp_world *world, uint32_t ticks) {
    rp_population *population = world->population;
    if (population == NULL) {
        return;
    }
    put_off(&population->next_fill_tick, ticks);
    for (uint32_t index = 0; index < population->post_count; index++) {
        put_off(&population->posts[index].fills_tick, ticks);
    }
    for (uint32_t index = 0; index < population->birth_count; index++) {
        put_off(&population->births[index].origin.expires_tick, ticks);
    }
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        put_off(&population->origins[slot].expires_tick, ticks);
        put_off(&population->origins[slot].died_tick, ticks);
    }
}

uint64_t rp_population_hash(const rp_world *world, uint64_t hash) {
    const rp_population *population = world->population;
    hash = rp_scramble(hash + population->generator) + population->birth_count;
    for (uint32_t index = 0; index < population->post_count; index++) {
        hash = rp_scramble(hash + population->posts[index].fills_tick);
    }
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_origin *origin = &population->origins[slot];
        hash = rp_scramble(hash + rp_hash_pair(origin->expires_tick, origin->died_tick)) +
               (origin->secret != NULL);
    }
    return hash;
}
