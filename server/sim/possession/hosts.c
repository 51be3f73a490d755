// Finds the body that a step reaches for, and tells players what came of it.
#include "sim/boxes/search.h"
#include "sim/possession/custody.h"
#include "sim/slot_set.h"

rp_host_view rp_host_seen(rp_world *world, const rp_actor *visitor, const rp_actor *host) {
    rp_host_view view = rp_host_view_of(world->surroundings.game, host);
    rp_search search = rp_search_by(world, visitor, true);
    view.feet = rp_body_capsule_seen(world, &search, host).feet;
    view.has_pilot = world->pilots[rp_actor_slot(host->id)] != 0;
    return view;
}

static rp_reckoning judge_named(rp_world *world, const rp_step *step, const rp_reach *reach) {
    const rp_actor *host = rp_stage_find(&world->stage, rp_named_host(step));
    if (host == NULL) {
        return (rp_reckoning){.denial = RP_DENIAL_NOTHING_THERE};
    }
    rp_host_view view = rp_host_seen(world, step->actor, host);
    return rp_reach_judge(&world->surroundings, reach, step->actor->state, &view);
}

rp_reckoning rp_host_find(rp_world *world, const rp_step *step, const rp_reach *reach,
                          const uint64_t *hosts) {
    if (rp_named_host(step) != 0) {
        return judge_named(world, step, reach);
    }
    rp_host_choice choice =
        rp_host_choice_begin(&world->surroundings, reach, step->actor->state,
                             rp_turn_of(&world->stage, step->actor)->controls.target);
    for (uint32_t word = 0; word < rp_set_words(world->stage.actor_count); word++) {
        for (uint64_t bits = hosts[word]; bits != 0;) {
            const rp_actor *host = &world->stage.actors[rp_set_pop(&bits, word)];
            if (host != step->actor) {
                rp_host_view view = rp_host_seen(world, step->actor, host);
                rp_host_choice_offer(&choice, &view);
            }
        }
    }
    return choice.best;
}

void rp_tell_denial(const rp_world *world, rp_actor_id asker, uint16_t ability,
                    rp_reckoning refused) {
    rp_news news = {.kind = RP_NEWS_CONTROL,
                    .actor = asker,
                    .other = refused.host,
                    .control = {RP_CONTROL_NEWS_REFUSED, refused.denial, ability}};
    rp_world_report(world, &news, RP_SEEN_BY_OWNER);
}
