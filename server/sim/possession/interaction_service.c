// The host's side of an interaction: whether it can be had, and what comes of it.
#include "pilots/interaction.h"
#include "sim/possession/custody.h"
#include "sim/service.h"
#include "sim/slot_set.h"

typedef struct rp_interactions {
    uint64_t *hosts; // sets of slots
    uint64_t *spent;
    const rp_reach **reaches; // by the user's slot: that of its last step
} rp_interactions;

static void create(rp_world *world) {
    const rp_possession_rules *rules = world->surroundings.game->possession;
    if (rules == NULL || !rules->has_interaction) {
        return;
    }
    rp_arena *arena = &world->pool.arena;
    uint32_t words = rp_set_words(world->slot_count);
    world->interactions = RP_ARENA_NEW(arena, rp_interactions, 1);
    world->interactions->hosts = RP_ARENA_NEW(arena, uint64_t, words);
    world->interactions->spent = RP_ARENA_NEW(arena, uint64_t, words);
    world->interactions->reaches = RP_ARENA_NEW(arena, const rp_reach *, world->slot_count);
}

static const rp_interaction *interaction_of(const rp_world *world, const rp_actor *host) {
    return rp_pawn_of(world->surroundings.game, host->state)->interaction;
}

static rp_interaction_part *part_of(const rp_world *world, const rp_actor *body) {
    return rp_interaction_part_of(world->surroundings.game, body->state);
}

static void body_added(rp_world *world, rp_actor *body) {
    if (world->interactions != NULL && interaction_of(world, body) != NULL) {
        rp_set_add(world->interactions->hosts, rp_actor_slot(body->id));
        if (rp_body_is_spent(world->surroundings.game, body->state)) {
            rp_set_add(world->interactions->spent, rp_actor_slot(body->id));
        }
    }
}

static void body_removed(rp_world *world, rp_actor *body) {
    if (world->interactions != NULL) {
        rp_set_remove(world->interactions->hosts, rp_actor_slot(body->id));
        rp_set_remove(world->interactions->spent, rp_actor_slot(body->id));
    }
}

// The user keeps to its leash by itself. This is for what happens to the host.
static rp_reckoning review(rp_world *world, const rp_actor *user, rp_actor_id held) {
    const rp_actor *host = rp_stage_find(&world->stage, held);
    if (host == NULL) {
        return (rp_reckoning){.host = held, .denial = RP_DENIAL_TAKEN};
    }
    rp_reach loose = *world->interactions->reaches[rp_actor_slot(user->id)];
    loose.range += interaction_of(world, host)->leash;
    loose.least_cosine = RP_ANY_COSINE;
    loose.needs_sight = false;
    rp_host_view view = rp_host_seen(world, user, host);
    return rp_reach_judge(&world->surroundings, &loose, user->state, &view);
}

static void bring_about(rp_world *world, rp_actor *body, const rp_consequence *consequence,
                        rp_actor_id other) {
    rp_pawn_apply(&world->stage, body, consequence->effects, other);
    rp_tell_body(&world->stage, body->id, consequence->event, other, 0);
}

// It is spent before anything follows, so nothing that follows can use it again.
static void finish(rp_world *world, rp_actor *user, rp_actor *host) {
    const rp_interaction *use = interaction_of(world, host);
    if (use->is_consumed || use->recharge_seconds > 0) {
        uint32_t ticks = rp_ticks_of(use->recharge_seconds, world->stage.tick_rate);
        part_of(world, host)->spent_until = use->is_consumed ? RP_NEVER : world->stage.tick + ticks;
        rp_set_add(world->interactions->spent, rp_actor_slot(host->id));
        rp_actor_wake(host);
    }
    rp_news news = {.kind = RP_NEWS_CONTROL,
                    .actor = user->id,
                    .other = host->id,
                    .control.kind = RP_CONTROL_NEWS_USED};
    rp_world_report(world, &news, RP_SEEN_BY_ALL);
    bring_about(world, host, &use->for_itself, user->id);
    bring_about(world, user, &use->for_user, host->id);
}

static void perform(rp_world *world, rp_step *step, const void *details) {
    const rp_use_deed *deed = details;
    const rp_reach **reach = &world->interactions->reaches[rp_actor_slot(step->actor->id)];
    rp_reckoning found;
    if (deed->stage == RP_USE_FINISH) {
        finish(world, step->actor, rp_stage_find(&world->stage, deed->answer->host));
        return;
    }
    if (deed->stage == RP_USE_FIND) {
        *reach = deed->reach;
        found = rp_host_find(world, step, *reach, world->interactions->hosts);
    } else {
        found = review(world, step->actor, deed->answer->host);
    }
    if (found.denial != RP_DENIAL_NONE) {
        *deed->answer = (rp_use_answer){0};
        rp_tell_denial(world, step->actor->id, (*reach)->ability, found);
    } else {
        *deed->answer = (rp_use_answer){
            found.host, interaction_of(world, rp_stage_find(&world->stage, found.host))};
    }
}

static void restore_or_remove(rp_world *world, rp_actor *host) {
    rp_interaction_part *part = part_of(world, host);
    if (part->spent_until == RP_NEVER) {
        rp_world_remove(world, host);
    } else if (part->spent_until <= world->stage.tick) {
        part->spent_until = 0;
        rp_set_remove(world->interactions->spent, rp_actor_slot(host->id));
        rp_actor_wake(host);
    }
}

static void after_step(rp_world *world) {
    uint32_t words = world->interactions != NULL ? rp_set_words(world->slot_count) : 0;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = world->interactions->spent[word]; bits != 0;) {
            restore_or_remove(world, &world->stage.actors[rp_set_pop(&bits, word)]);
        }
    }
}

const rp_service rp_interaction_service = {.create = create,
                                           .body_added = body_added,
                                           .body_removed = body_removed,
                                           .after_step = after_step,
                                           .system = RP_SYSTEM_INTERACTION,
                                           .perform = perform};
