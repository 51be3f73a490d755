// Hits, and the condition of actors.
#include "combat/damage_harm.h"
#include "src/client.h"

_Static_assert((int)RP_HIT_REVIVED == (int)RP_ENDS_KINDS - 1 &&
                   (int)RP_REACTION_DODGE == (int)RP_REACT_KINDS - 1,
               "the public numbers are those on the wire");

static rp_vector place_of(const rp_play *play, const rp_news *news, rp_actor_id victim) {
    rp_actor_info info;
    if (news->has_place || victim == 0 || !rp_shown_actor(play, victim, &info)) {
        return rp_vector_of(rp_spot_position(news->place));
    }
    info.position.y += info.height / 2;
    return info.position;
}

static rp_vector direction_of(const rp_damage_news *hit) {
    const float step = 2 * RP_PI / 256;
    return hit->has_direction
               ? rp_vector_of(rp_vec3_facing((float)hit->yaw * step, (float)hit->pitch * step))
               : (rp_vector){0};
}

void rp_damage_report_show(rp_play *play, const rp_news *news) {
    const rp_damage_news *hit = &news->damage;
    rp_actor_id victim = rp_shown_id(play, news->actor);
    rp_hit_event event = {.attacker = news->other != 0 ? rp_shown_id(play, news->other) : 0,
                          .victim = victim,
                          .outcome = (rp_hit_outcome)hit->ending,
                          .reaction = (rp_reaction)hit->reaction,
                          .amount = hit->amount,
                          .absorbed = hit->absorbed,
                          .zone = rp_id_of(play, RP_KIND_TAG, hit->zone),
                          .element = rp_id_of(play, RP_KIND_TAG, hit->element),
                          .place = place_of(play, news, victim),
                          .direction = direction_of(hit),
                          .is_amount_hidden = !hit->has_amount};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_HIT, .hit = event});
}

rp_result rp_inner_client_condition(const rp_inner_client *client, rp_actor_id actor,
                                    rp_condition_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    *info = (rp_condition_info){0};
    const rp_facts *facts = rp_shown_facts(client->play, actor);
    if (facts == NULL) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    const rp_fact *part = rp_facts_find(facts, RP_FACT_PART, RP_SYSTEM_DAMAGE);
    if (part != NULL) {
        uint32_t reaction = part->values[RP_PUBLISHED_REACTION];
        info->reaction = reaction < RP_REACT_KINDS ? (rp_reaction)reaction : RP_REACTION_NONE;
        info->is_downed = part->values[RP_PUBLISHED_DOWNED] != 0;
        info->bleed_out_seconds = (float)part->values[RP_PUBLISHED_BLEED_OUT];
    }
    return RP_OK;
}
