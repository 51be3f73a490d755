// Every snapshot that a client has read says what was true, and no more than it may know. This
// looks at what was decoded, since the SDK's functions would hide a leak.
#include "net/state_delta.h"
#include "simulation/ordeal.h"

static const float rounding_metres = 0.05F;

static rp_visibility visibility_of(const rp_rules *rules, const rp_fact *fact) {
    switch (rp_fact_kind_of(fact)) {
    case RP_FACT_ATTRIBUTE:
    case RP_FACT_BASE:
        return rules->attributes[rp_fact_id(fact)].visibility;
    case RP_FACT_TAG:
        return rules->tags[rp_fact_id(fact)].visibility;
    case RP_FACT_RUNNING:
        return rules->abilities[rp_fact_id(fact)].visibility;
    case RP_FACT_EFFECT:
        return rules->effects[fact->values[0]].visibility;
    case RP_FACT_CUE:
        return rules->tags[fact->values[0]].visibility;
    default:
        return RP_SEEN_BY_ALL;
    }
}

static void check_secrets(rp_ordeal *run, const rp_chair *chair, const rp_entity *entity,
                          bool may_be_ally) {
    const rp_rules *rules = rp_play_rules(rp_chair_play(chair));
    for (uint32_t index = 0; index < entity->facts->count; index++) {
        const rp_fact *fact = &entity->facts->items[index];
        if (visibility_of(rules, fact) < (may_be_ally ? RP_SEEN_BY_TEAM : RP_SEEN_BY_ALL)) {
            rp_ordeal_fail(run, chair, RP_CHECK_SECRETS, "it was sent the fact %x of actor %x",
                           fact->key, entity->id);
        }
    }
}

// `own` is NULL while the player has no body. It then keeps its team, and its place.
static void check_entity(rp_ordeal *run, const rp_chair *chair, const rp_true_body *own,
                         const rp_sample *sample) {
    const rp_entity *entity = &sample->entity;
    const rp_true_body *body = rp_truth_of(run, sample->number, entity->id);
    if (body == NULL) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it was sent actor %x, which had gone",
                       entity->id);
        return;
    }
    bool is_ally = own != NULL && own->team != 0 && own->team == body->team;
    bool may_be_ally = own != NULL ? is_ally : body->team != 0;
    check_secrets(run, chair, entity, may_be_ally);
    float reach =
        RP_VIEW_STICKINESS * rp_chair_play(chair)->wire.game->view_distance + rounding_metres;
    if (own != NULL && rp_vec3_distance(own->position, body->position) > reach) {
        rp_ordeal_fail(run, chair, RP_CHECK_SECRETS, "it was sent actor %x, which is out of view",
                       entity->id);
    }
    uint32_t digest = rp_facts_digest(entity->facts);
    if (!(may_be_ally && digest == body->team_digest) &&
        !(!is_ally && digest == body->public_digest)) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE,
                       "snapshot %u has the wrong facts of actor %x", sample->number, entity->id);
    }
    float error = rp_vec3_distance(rp_spot_position(entity->placement.spot), body->position);
    if (error > rounding_metres && !body->is_fallen) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "snapshot %u has actor %x out by %g m",
                       sample->number, entity->id, (double)error);
    }
    run->result.tallies[RP_TALLY_STATES]++;
}

static void check_snapshot(rp_ordeal *run, const rp_chair *chair, uint32_t number) {
    const rp_play *play = rp_chair_play(chair);
    const rp_kept_state *told = &play->received[number % RP_SNAPSHOT_RING].states.body;
    const rp_true_body *own = rp_truth_of(run, number, told->id);
    if (told->id != 0 && (own == NULL || own->pilot != chair->player)) {
        rp_ordeal_fail(run, chair, RP_CHECK_SECRETS,
                       "it was sent all of actor %x, which is not its own", told->id);
    } else if (own != NULL && own->fingerprint != rp_state_fingerprint(told->state, told->id)) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE,
                       "snapshot %u has the wrong state of its body", number);
    }
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        const rp_sample *sample = other != NULL ? &other->samples[number % RP_SNAPSHOT_RING] : NULL;
        if (sample != NULL && sample->number == number && sample->entity.id != 0) {
            check_entity(run, chair, own, sample);
        }
    }
}

void rp_check_snapshots(rp_ordeal *run, rp_chair *chair) {
    const rp_play *play = rp_chair_play(chair);
    if (play->newest <= chair->checked_number) {
        return;
    }
    uint32_t oldest = play->newest - rp_min_u32(play->newest, RP_SNAPSHOT_RING);
    for (uint32_t number = rp_max_u32(oldest, chair->checked_number); number++ < play->newest;) {
        if (play->received[number % RP_SNAPSHOT_RING].number == number &&
            run->truths[number % RP_TRUTH_RING].number == number) {
            check_snapshot(run, chair, number);
        }
    }
    chair->checked_number = play->newest;
    chair->heard_tick = rp_play_newest_tick(play);
}
