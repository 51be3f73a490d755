// Ends the slow motion of those who die or go, and forgets what has passed.
#include "base/hash.h"
#include "character/bubbles.h"
#include "sim/service.h"

// New bodies are not held for the delay by what has ended. Such a bubble is made shorter rather
// than dropped, so that clients and replays hear of it as of any change.
static void begin_match(rp_world *world) {
    rp_bubbles *bubbles = world->surroundings.bubbles;
    uint32_t tick = world->stage.tick;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        rp_bubble bubble = bubbles->items[index];
        if (bubble.ends + bubbles->delay > tick + 1) {
            bubble.ends = rp_max_u32(bubble.begins + bubbles->delay, tick + 1) - bubbles->delay;
            rp_bubbles_put(bubbles, &bubble, tick);
        }
    }
}

static void body_removed(rp_world *world, rp_actor *actor) {
    rp_bubbles_end(world->surroundings.bubbles, actor->id, world->stage.tick);
}

static void after_step(rp_world *world) {
    rp_bubbles *bubbles = world->surroundings.bubbles;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        const rp_actor *owner = rp_stage_find(&world->stage, bubbles->items[index].owner);
        if (owner != NULL && rp_body_of(owner->state)->is_dead) {
            rp_bubbles_end(bubbles, owner->id, world->stage.tick);
        }
    }
    rp_bubbles_forget(bubbles, world->stage.tick, world->stage.tick_rate);
}

static uint64_t add_to_hash(const rp_world *world, uint64_t hash) {
    const rp_bubbles *bubbles = world->surroundings.bubbles;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        hash = rp_hash_bytes(hash, &bubbles->items[index], sizeof(rp_bubble));
    }
    return hash;
}

// The step puts its bubble in the table itself, and delegates only a refusal.
static void report_refusal(rp_world *world, rp_step *step, const void *deed) {
    (void)deed;
    rp_world_fault(world, step->actor->id,
                   "slow motion was refused: a session can hold no more bubbles");
}

void rp_world_end_slow_motion(rp_world *world) {
    rp_bubbles *bubbles = world->surroundings.bubbles;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        rp_bubbles_end(bubbles, bubbles->items[index].owner, world->stage.tick);
    }
}

const rp_service rp_bubble_service = {.begin_match = begin_match,
                                      .body_removed = body_removed,
                                      .after_step = after_step,
                                      .hash = add_to_hash,
                                      .system = RP_SYSTEM_SLOW_MOTION,
                                      .perform = report_refusal};
