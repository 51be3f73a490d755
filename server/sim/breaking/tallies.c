// Tells each body how many parts it has spent.
#include "ability/influence.h"
#include "combat/damage_rules.h"
#include "sim/breaking/works.h"

static uint16_t event_of(const rp_world *world) {
    return world->surroundings.game->damage->events.broke;
}

void rp_tally_count(rp_world *world, rp_actor_id body) {
    if (body == 0 || event_of(world) == RP_NONE) {
        return;
    }
    const rp_backlog *tallies = &world->breaking->tallies;
    for (size_t offset = tallies->first; offset < tallies->end; offset += sizeof(rp_tally)) {
        rp_tally *tally = (void *)(tallies->items + offset);
        if (tally->body == body) {
            tally->parts++;
            return;
        }
    }
    RP_BACKLOG_ADD(world->breaking, tallies, rp_tally) = (rp_tally){body, 1};
}

void rp_tallies_tell(rp_world *world) {
    rp_stage *stage = &world->stage;
    while (!rp_backlog_is_empty(&world->breaking->tallies)) {
        rp_tally tally = RP_BACKLOG_TAKE(world->breaking, tallies, rp_tally);
        const rp_actor *body = rp_stage_find(stage, tally.body);
        if (body != NULL) {
            rp_application influence = {.source = tally.body, .cause = rp_stage_new_cause(stage)};
            rp_influence_send(stage, body, &influence, event_of(world), (float)tally.parts);
        }
    }
}
