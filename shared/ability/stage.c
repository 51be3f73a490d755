// Actors' births, clocks and ticks. Each phase passes over an actor with nothing due by comparing
// one number, which is not in its state block.
#include "ability/runtime.h"
#include "base/compiler.h"
#include "base/scalar.h"

enum { GROUP_SIZE = 64, USUAL_STATE_BYTES = 768 };

uint32_t rp_ticks_of(double seconds, uint32_t tick_rate) {
    if (!(seconds > 0)) {
        return 0;
    }
    double ticks = seconds * tick_rate + 0.501;
    return ticks < RP_NEVER ? rp_max_u32((uint32_t)ticks, 1) : RP_NEVER;
}

uint32_t rp_stage_new_cause(rp_stage *stage) {
    return rp_hash_pair(++stage->server_events, RP_SALT_SERVER);
}

uint32_t rp_stage_branch_causes(rp_stage *stage, uint32_t cause) {
    uint32_t resumed = stage->server_events;
    stage->server_events = cause;
    return resumed;
}

void rp_stage_resume_causes(rp_stage *stage, uint32_t resumed) {
    stage->server_events = resumed;
}

void rp_stage_release(rp_stage *stage) {
    rp_free(stage->queue.items);
}

void rp_actor_create(rp_stage *stage, rp_actor *actor, rp_actor_id id, uint32_t body_words) {
    *actor = (rp_actor){.state = rp_state_create(stage->pool, body_words), .id = id};
    rp_header *header = rp_header_of(actor->state);
    header->clock =
        (rp_clock){.tick = stage->tick, .scale = RP_NORMAL_SCALE, .scale_ends = RP_NEVER};
    header->generator = rp_random_bits(&stage->generator);
    rp_touch(actor);
}

void rp_actor_destroy(rp_stage *stage, rp_actor *actor) {
    rp_actor leaving = *actor;
    *actor = (rp_actor){.wake_tick = RP_NEVER};
    rp_release_holds(stage, &leaving, RP_SECTION_SERVER_HOLDS, RP_NEVER);
    rp_pool_give_back(stage->pool, leaving.state);
}

void rp_actor_restore(rp_stage *stage, rp_actor *actor, const rp_state *saved) {
    rp_state_copy(stage->pool, &actor->state, saved);
    rp_touch(actor);
}

void rp_actor_wake(rp_actor *actor) {
    rp_touch(actor);
}

static void set_scale(rp_clock *clock, uint32_t tick, uint32_t scale, uint32_t scale_ends) {
    uint64_t passed = (uint64_t)(tick - clock->tick) * rp_clock_pace(clock) + clock->fraction;
    *clock = (rp_clock){.tick = tick,
                        .time = rp_clock_time(clock, tick),
                        .fraction = (uint16_t)(passed % RP_NORMAL_SCALE),
                        .slowing = clock->slowing,
                        .scale = scale,
                        .scale_ends = scale_ends};
}

void rp_actor_scale_time(rp_stage *stage, rp_actor *actor, float scale, uint32_t ticks) {
    if (ticks == 0 || rp_state_is_locked(actor->state)) {
        return;
    }
    uint32_t fixed = (uint32_t)rp_round(rp_clamp(scale, 0, RP_MAX_TIME_SCALE) * RP_NORMAL_SCALE);
    set_scale(&rp_header_of(actor->state)->clock, stage->tick, fixed,
              rp_min_u32(rp_time_after(stage->tick, ticks), RP_NEVER - 1));
    rp_touch(actor);
}

void rp_actor_set_locked(rp_stage *stage, rp_actor *actor, bool is_locked) {
    set_scale(&rp_header_of(actor->state)->clock, stage->tick, is_locked ? 0 : RP_NORMAL_SCALE,
              RP_NEVER);
    rp_touch(actor);
}

bool rp_actor_is_beyond_reach(const rp_stage *stage, const rp_actor *actor, rp_actor_id source) {
    if (!rp_state_is_locked(actor->state)) {
        return false;
    }
    const rp_actor *other = rp_stage_find(stage, source);
    return other == NULL || !rp_state_is_locked(other->state);
}

void rp_actor_slow(const rp_stage *stage, rp_actor *actor, uint32_t scale) {
    rp_clock *clock = &rp_header_of(actor->state)->clock;
    uint16_t slowing = (uint16_t)(RP_NORMAL_SCALE - scale);
    if (clock->slowing != slowing) {
        set_scale(clock, stage->tick, clock->scale, clock->scale_ends);
        clock->slowing = slowing;
        rp_touch(actor);
    }
}

uint32_t rp_clock_tick_of(const rp_clock *clock, uint32_t time) {
    uint32_t pace = rp_clock_pace(clock);
    if (time <= clock->time) {
        return clock->tick;
    }
    if (time == RP_NEVER || pace == 0) {
        return RP_NEVER;
    }
    if (pace == RP_NORMAL_SCALE) {
        return rp_time_after(clock->tick, time - clock->time);
    }
    uint64_t distance = (uint64_t)(time - clock->time) * RP_NORMAL_SCALE - clock->fraction;
    uint64_t ticks = (distance + pace - 1) / pace;
    return ticks < RP_NEVER ? rp_time_after(clock->tick, (uint32_t)ticks) : RP_NEVER;
}

static bool is_awake(const rp_stage *stage, const rp_actor *actor) {
    return actor->wake_tick <= stage->tick && actor->state != NULL;
}

static void run_effects(rp_stage *stage, rp_actor *actor) {
    rp_clock *clock = &rp_header_of(actor->state)->clock;
    if (clock->scale_ends <= stage->tick) {
        set_scale(clock, stage->tick, RP_NORMAL_SCALE, RP_NEVER);
        rp_touch(actor);
    }
    uint32_t now = rp_actor_time(stage, actor);
    rp_run_due_executions(stage, actor, now);
    rp_run_due_expiries(stage, actor, now);
    rp_return_due_charges(stage, actor, now);
}

// A bit for each actor of a group that is awake. In a crowd most of a tick is spent waiting for
// memory, so their states are sent for now.
static uint64_t call_group(const rp_stage *stage, uint32_t first) {
    uint32_t count = first < stage->actor_count ? stage->actor_count - first : 0;
    uint64_t awake = 0;
    for (uint32_t index = rp_min_u32(count, GROUP_SIZE); index-- > 0;) {
        awake = awake << 1 | (stage->actors[first + index].wake_tick <= stage->tick);
    }
    for (uint64_t left = awake; left != 0; left &= left - 1) {
        rp_prefetch(stage->actors[first + rp_lowest_bit(left)].state, USUAL_STATE_BYTES);
    }
    return awake;
}

// An actor that is woken meanwhile had nothing due, so this phase may pass over it.
void rp_stage_run_effects(rp_stage *stage) {
    uint64_t next_group = call_group(stage, 0);
    for (uint32_t first = 0; first < stage->actor_count; first += GROUP_SIZE) {
        uint64_t group = next_group;
        next_group = call_group(stage, first + GROUP_SIZE);
        for (; group != 0; group &= group - 1) {
            rp_actor *actor = &stage->actors[first + rp_lowest_bit(group)];
            if (actor->state != NULL) {
                run_effects(stage, actor);
            }
        }
    }
}

static void run_abilities(rp_stage *stage, rp_actor *actor) {
    // From here on, any change asks for another look at the conditions in the next tick.
    actor->needs_polling = false;
    uint32_t now = rp_actor_time(stage, actor);
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t serial = 0;
    for (const rp_running *running;
         (running = rp_running_after(actor->state, serial)) != NULL && running->serial <= newest;) {
        serial = running->serial;
        rp_run_due_threads(stage, actor, serial, now);
    }
}

void rp_stage_run_abilities(rp_stage *stage) {
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        if (is_awake(stage, &stage->actors[index])) {
            run_abilities(stage, &stage->actors[index]);
        }
    }
}

// 0 if a thread waits for a condition that may have changed.
static uint32_t next_thread_time(const rp_rules *rules, const rp_actor *actor, rp_section section) {
    uint32_t time = RP_NEVER;
    RP_EACH_SIZED (rp_frame, frame, actor->state, section) {
        const rp_ability *ability = &rules->abilities[frame->ability];
        for (uint32_t slot = 0; slot < ability->thread_count; slot++) {
            const rp_thread *thread = &frame->threads[slot];
            if (thread->status == RP_THREAD_WAITING) {
                rp_instruction_code wait = ability->instructions[thread->place].code;
                bool is_polled =
                    actor->needs_polling && (wait == RP_DO_WAIT_UNTIL || wait == RP_DO_AWAIT);
                time = is_polled ? 0 : rp_min_u32(time, thread->due);
            }
        }
    }
    return time;
}

static uint32_t next_wake_tick(const rp_stage *stage, const rp_actor *actor) {
    const rp_state *state = actor->state;
    uint32_t time = rp_min_u32(next_thread_time(stage->rules, actor, RP_SECTION_FRAMES),
                               next_thread_time(stage->rules, actor, RP_SECTION_SERVER_FRAMES));
    RP_EACH_EFFECT (active, state) {
        time = rp_min_u32(time, rp_min_u32(active->expires, active->next_execution));
    }
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        time = rp_min_u32(time, cooldown->next_return);
    }
    const rp_clock *clock = &rp_header_of(state)->clock;
    return rp_min_u32(rp_clock_tick_of(clock, time), clock->scale_ends);
}

void rp_stage_run_triggers(rp_stage *stage) {
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        rp_actor *actor = &stage->actors[index];
        if (!is_awake(stage, actor)) {
            continue;
        }
        bool keeps_press = rp_retry_press(stage, actor);
        bool is_polled = stage->rules->has_polled_abilities && rp_poll_triggers(stage, actor);
        bool is_restless = keeps_press || (is_polled && actor->needs_polling);
        actor->wake_tick = is_restless ? stage->tick + 1 : next_wake_tick(stage, actor);
    }
}
