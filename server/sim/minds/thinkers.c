#include "base/hash.h"
#include "character/speech.h"
#include "net/wire.h"
#include "sim/minds/thought.h"

static const float noise_seconds = 0.5F;
static const float startling_metres = 10; // from a change, for a mind that sees less far

void rp_thinkers_create(rp_world *world) {
    if (world->surroundings.game->minds->assets.count == 0) {
        return;
    }
    rp_arena *arena = &world->pool.arena;
    rp_thinkers *thinkers = RP_ARENA_NEW(arena, rp_thinkers, 1);
    thinkers->memories = RP_ARENA_NEW(arena, rp_memory, world->slot_count);
    thinkers->stride =
        rp_wire_of(world->surroundings.game, world->slot_count, world->stage.tick_rate).interval;
    thinkers->commanders = RP_ARENA_NEW(arena, uint16_t, world->slot_count);
    thinkers->taken = RP_ARENA_NEW(arena, rp_pill, world->slot_count);
    thinkers->census = rp_census_create(arena, world->slot_count);
    // Without a population there may never be a mind at work, so the first one maps the level.
    if (world->surroundings.level != NULL && world->surroundings.level->population != NULL) {
        rp_thinkers_map_level(world, thinkers);
    }
    world->population->thinkers = thinkers;
}

void rp_thinkers_release(rp_world *world) {
    const rp_thinkers *thinkers = world->population->thinkers;
    for (uint32_t index = 0; index < thinkers->chart_count; index++) {
        rp_chart_release(thinkers->charts[index]);
    }
}

static rp_memory *memory_of(const rp_world *world, rp_actor_id actor) {
    return &world->population->thinkers->memories[rp_actor_slot(actor)];
}

void rp_thinkers_assign(rp_world *world, const rp_actor *actor, const rp_mind *mind) {
    if (world->population != NULL && world->population->thinkers != NULL) {
        *memory_of(world, actor->id) = (rp_memory){.mind = mind};
    }
}

static uint32_t thinking_ticks(const rp_world *world, const rp_mind *mind, float slowdown) {
    return rp_max_u32(rp_ticks_of(mind->think_seconds * slowdown, world->stage.tick_rate), 1);
}

// The next tick that is this body's own, so that a crowd's thoughts are spread evenly.
static uint32_t next_beat(const rp_world *world, rp_actor_id actor, uint32_t period) {
    uint32_t first = world->stage.tick + 1;
    return first + (rp_actor_slot(actor) + period - first % period) % period;
}

// Home is where the mind takes over.
static void take_control(rp_thought *thought) {
    const rp_world *world = thought->world;
    rp_memory *memory = thought->memory;
    uint32_t seed = rp_hash_pair(world->population->generator + thought->now, thought->actor->id);
    *memory = (rp_memory){
        .mind = memory->mind,
        .is_in_control = true,
        .thinks_tick = next_beat(world, thought->actor->id, thinking_ticks(world, memory->mind, 1)),
        .hurt_tick = memory->hurt_tick,
        .attacker = memory->attacker,
        .generator = seed,
        .sequence = seed,
        .home = thought->body->motion.position,
        .progress_tick = thought->now};
    memory->leaning = 2 * rp_random_fraction(&memory->generator) - 1;
}

static uint32_t slowdown_of(const rp_thought *thought) {
    rp_census *census = thought->thinkers->census;
    if (!rp_census_has_pilots(census)) {
        return 1;
    }
    float far = thought->mind->far_distance;
    rp_lookout lookout = {.parties = 1U << RP_PILOTED_PARTY,
                          .centre = thought->body->motion.position,
                          .radius = far * 3,
                          .capacity = 1};
    rp_census_search(census, &lookout);
    return lookout.count > 0
               ? rp_min_u32(1U << (uint32_t)(sqrtf(lookout.found[0].squared_distance) / far),
                            RP_MAX_SLOWDOWN)
               : RP_MAX_SLOWDOWN;
}

static void think(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    rp_chart *chart = thought->thinkers->charts_of_pawns[thought->body->pawn];
    memory->is_startled = false;
    if (chart != NULL && chart->upkeep != NULL) {
        rp_chart_want_near(chart, thought->body->motion.position);
    }
    rp_senses_update(thought);
    rp_outward_show(thought);
    rp_judgement_make(thought);
    rp_legs_plan(thought);
    rp_legs_check_progress(thought);
    uint32_t period = thinking_ticks(thought->world, thought->mind, 1) * slowdown_of(thought);
    uint32_t beat = next_beat(thought->world, thought->actor->id, period);
    memory->thinks_tick = beat > thought->now ? beat : beat + period;
    memory->thoughts++;
}

// Until the next thought, which may be some ticks off.
static void lose_target(rp_memory *memory) {
    memory->target = 0;
    memory->is_in_sight = false;
    memory->move = NULL;
    memory->cover = (rp_cover){0};
    memory->legs = RP_LEGS_STILL;
    memory->releases_tick = 0;
    memory->action = memory->is_holding ? memory->action : NULL;
}

static void take_turn(rp_thought *thought, rp_turn *turn) {
    rp_memory *memory = thought->memory;
    if (!memory->is_in_control) {
        rp_thinkers_map_level(thought->world, thought->thinkers);
        take_control(thought);
    }
    thought->target = rp_stage_find(&thought->world->stage, memory->target);
    if (thought->target == NULL && memory->target != 0) {
        lose_target(memory);
    }
    thought->ticks = rp_min_u32(thought->now - memory->turn_tick, thought->thinkers->stride);
    memory->turn_tick = thought->now;
    if (rp_thought_pace(thought) < 1) {
        rp_thought_lose_time(thought);
    }
    bool is_exposed = memory->cover.phase != RP_COVER_NONE && !rp_cover_check(thought);
    if (is_exposed || thought->now >= memory->thinks_tick) {
        think(thought);
    }
    if (thought->thinkers->hazards.count > 0 && thought->mind->dodges_debris) {
        rp_legs_dodge(thought);
    }
    rp_conduct_fill(thought, rp_legs_way(thought), turn);
}

static void give_up_control(rp_world *world, uint32_t slot) {
    rp_memory *memory = &world->population->thinkers->memories[slot];
    if (memory->is_in_control && world->pilots[slot] == 0) {
        world->turns[slot] = (rp_turn){.kind = RP_TURN_SILENT};
    }
    if (memory->is_in_control) {
        rp_actor_watch(&world->stage, &world->stage.actors[slot], 0);
    }
    memory->is_in_control = false;
}

void rp_thinkers_start_afresh(rp_world *world, uint32_t slot) {
    if (world->population != NULL && world->population->thinkers != NULL) {
        give_up_control(world, slot);
    }
}

// A mind stops with its body's clock, and keeps hold of what it held.
static void attend_to(rp_thought *thought, uint32_t slot) {
    rp_world *world = thought->world;
    thought->actor = &world->stage.actors[slot];
    thought->memory = &thought->thinkers->memories[slot];
    thought->mind = thought->memory->mind;
    if (thought->actor->state == NULL || thought->mind == NULL) {
        return;
    }
    thought->body = rp_body_of(thought->actor->state);
    thought->pawn = &thought->game->pawns[thought->body->pawn];
    if (world->pilots[slot] != 0 || thought->body->is_dead || thought->body->is_stowed) {
        give_up_control(world, slot);
    } else if (rp_state_time_scale(thought->actor->state) > 0) {
        rp_turn *turn = &world->turns[slot];
        take_turn(thought, turn);
        if (turn->command_count > 0) {
            thought->thinkers->commanders[thought->thinkers->commander_count++] = (uint16_t)slot;
        }
    }
}

// The rest of a turn stands until the next, as a player's would if its hands kept still.
static void withdraw_commands(rp_world *world, rp_thinkers *thinkers) {
    for (; thinkers->commander_count > 0; thinkers->commander_count--) {
        uint32_t slot = thinkers->commanders[thinkers->commander_count - 1];
        if (world->pilots[slot] == 0) {
            world->turns[slot].command_count = 0;
        }
    }
}

// The charts take turns to be first, so that none waits for another's whole queue.
static void keep_charts(const rp_world *world, rp_thinkers *thinkers) {
    int64_t work = RP_MAX_TICK_SURVEY;
    for (uint32_t index = 0; index < thinkers->chart_count; index++) {
        rp_chart *chart = thinkers->charts[(index + world->stage.tick) % thinkers->chart_count];
        if (chart->upkeep != NULL) {
            rp_chart_survey(chart, &work);
        }
        rp_routes_tick(chart->routes);
    }
}

static bool is_near_change(const rp_thinkers *thinkers, rp_vec3 place, float metres) {
    rp_box around = rp_box_grow((rp_box){place, place}, metres);
    for (uint32_t index = 0; index < thinkers->change_count; index++) {
        if (rp_boxes_meet(around, thinkers->changes[index])) {
            return true;
        }
    }
    return false;
}

// Whether a change gives it a turn now. Cover is checked at once, and thoughts as they have room.
static bool is_roused(rp_thought *thought, uint32_t slot, uint32_t *thoughts_left) {
    rp_thinkers *thinkers = thought->thinkers;
    rp_memory *memory = &thinkers->memories[slot];
    const rp_state *state = thought->world->stage.actors[slot].state;
    if (state == NULL || !memory->is_in_control) {
        return false;
    }
    float range = rp_max(memory->mind->senses.sight, startling_metres);
    memory->is_startled |= is_near_change(thinkers, rp_body_of(state)->motion.position, range);
    if (memory->is_startled && *thoughts_left > 0) {
        --*thoughts_left;
        thinkers->next_startled = slot + 1;
        memory->is_startled = false;
        memory->thinks_tick = thought->now;
        return true;
    }
    thinkers->has_startled |= memory->is_startled;
    return thinkers->change_count > 0 && memory->cover.phase != RP_COVER_NONE;
}

// Those whose shift it is have their turns afterwards.
static void rouse(rp_thought *thought, uint32_t shift, uint32_t shifts) {
    rp_thinkers *thinkers = thought->thinkers;
    uint32_t count = thought->world->stage.actor_count;
    uint32_t first = thinkers->next_startled;
    uint32_t thoughts_left = RP_MAX_STARTLED_THOUGHTS;
    thinkers->has_startled = false;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t slot = (first + index) % count;
        if (is_roused(thought, slot, &thoughts_left) && slot % shifts != shift) {
            attend_to(thought, slot);
        }
    }
    thinkers->change_count = 0;
}

// Each mind has one turn for each snapshot. They share out the ticks that have no snapshot to send,
// which evens out a session's load.
void rp_thinkers_take_turns(rp_world *world) {
    rp_thinkers *thinkers = world->population->thinkers;
    rp_thought thought = {.world = world,
                          .game = world->surroundings.game,
                          .thinkers = thinkers,
                          .now = world->stage.tick + 1};
    withdraw_commands(world, thinkers);
    keep_charts(world, thinkers);
    uint32_t shifts = rp_max_u32(thinkers->stride - 1, 1);
    uint32_t shift = world->stage.tick % thinkers->stride;
    bool has_news = thinkers->change_count > 0 || thinkers->has_startled;
    if (shift == shifts && !has_news) {
        return;
    }
    rp_census_take(thinkers->census, world);
    rp_hazards_find(&thinkers->hazards, world->ruin);
    thinkers->cover_searches_left = RP_MAX_COVER_SEARCHES;
    thinkers->probes_left = RP_MAX_STALE_PROBES;
    if (has_news) {
        rouse(&thought, shift, shifts);
    }
    for (uint32_t slot = shift; shift < shifts && slot < world->stage.actor_count; slot += shifts) {
        rp_stage_prefetch_ahead(&world->stage, slot, RP_BODY_PREFETCH_BYTES);
        attend_to(&thought, slot);
    }
}

void rp_thinkers_note_ground(rp_world *world, rp_box box) {
    rp_thinkers *thinkers = world->population->thinkers;
    for (uint32_t index = 0; index < thinkers->chart_count; index++) {
        rp_chart_note_change(thinkers->charts[index], box);
    }
    rp_boxes_add(thinkers->changes, &thinkers->change_count, RP_MAX_NOTED_CHANGES, box);
    thinkers->hazards.may_have_any = true; // a piece may have woken
}

void rp_thinkers_note_piece(rp_world *world) {
    world->population->thinkers->hazards.may_have_any = true;
}

// A far mind that is hurt thinks as soon as a near one would.
static void feel_injury(rp_world *world, const rp_notice *notice) {
    rp_memory *memory = memory_of(world, notice->actor);
    if (memory->mind != NULL) {
        uint32_t beat = next_beat(world, notice->actor, thinking_ticks(world, memory->mind, 1));
        memory->attacker = notice->source;
        memory->hurt_tick = rp_max_u32(world->stage.tick, 1);
        memory->thinks_tick = rp_min_u32(memory->thinks_tick, beat);
    }
}

void rp_thinkers_hear(rp_world *world, const rp_notice *notice) {
    if (rp_stage_find(&world->stage, notice->actor) == NULL) {
        return;
    }
    bool is_start =
        notice->kind == RP_NOTICE_ACTIVATION && notice->verdict.answer == RP_ANSWER_ACTIVATED;
    if (notice->kind == RP_NOTICE_LOWERED) {
        feel_injury(world, notice);
    } else if (is_start || notice->kind == RP_NOTICE_CUE_EXECUTED) {
        memory_of(world, notice->actor)->noisy_until =
            world->stage.tick + rp_ticks_of(noise_seconds, world->stage.tick_rate);
    }
}

uint64_t rp_thinkers_hash(const rp_world *world, uint64_t hash) {
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_memory *memory = &world->population->thinkers->memories[slot];
        uint32_t words[] = {memory->generator,
                            memory->sequence,
                            memory->target,
                            memory->thinks_tick,
                            memory->sensed_tick,
                            memory->legs,
                            memory->cover.phase,
                            memory->cover.due_tick,
                            rp_float_to_bits(memory->waypoint.x),
                            rp_float_to_bits(memory->waypoint.z)};
        for (size_t index = 0; index < RP_COUNT_OF(words); index++) {
            hash = rp_scramble(hash + words[index]);
        }
    }
    return hash;
}

uint32_t rp_thinkers_thoughts(const rp_world *world, const rp_actor *actor) {
    return memory_of(world, actor->id)->thoughts;
}

rp_actor_id rp_thinkers_target(const rp_world *world, const rp_actor *actor) {
    const rp_memory *memory = memory_of(world, actor->id);
    return memory->is_in_control ? memory->target : 0;
}
