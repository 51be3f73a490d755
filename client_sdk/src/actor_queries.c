// The public functions that read actors and the player's abilities.
#include "character/animator.h"
#include "src/client.h"

// NULL, after recording why, unless the actor is in view. `play` may be NULL.
static const rp_facts *facts_of(const rp_inner_client *client, const rp_play *play,
                                rp_actor_id actor) {
    const rp_facts *facts = play != NULL ? rp_shown_facts(play, actor) : NULL;
    if (play != NULL && facts == NULL) {
        rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    return facts;
}

rp_actor_id rp_inner_client_body(const rp_inner_client *client) {
    if (client == NULL || client->play == NULL) {
        return 0;
    }
    const rp_prediction *prediction = &client->play->prediction;
    return client->is_light ? prediction->server_body : prediction->actor.id;
}

static size_t list_actor(const rp_play *play, rp_actor_id actor, rp_actor_info *actors,
                         size_t count, size_t capacity) {
    if (actor != 0 && count < capacity) {
        rp_shown_actor(play, actor, &actors[count]);
    }
    return count + (actor != 0);
}

size_t rp_inner_client_actors(const rp_inner_client *client, rp_actor_info *actors,
                              size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, actors, capacity);
    if (play == NULL) {
        return 0;
    }
    rp_actor_id own = play->prediction.actor.id;
    size_t count = list_actor(play, own, actors, 0, capacity);
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        if (other != NULL && other->shown.id != own) {
            count = list_actor(play, other->shown.id, actors, count, capacity);
        }
    }
    return count;
}

rp_result rp_inner_client_actor(const rp_inner_client *client, rp_actor_id actor,
                                rp_actor_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    if (facts_of(client, client->play, actor) == NULL) {
        return RP_ERROR_NO_SUCH_ACTOR;
    }
    rp_shown_actor(client->play, actor, info);
    return RP_OK;
}

rp_result rp_inner_client_attribute(const rp_inner_client *client, rp_actor_id actor,
                                    rp_id attribute, rp_attribute_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result == RP_OK) {
        *info = (rp_attribute_info){0};
        result = rp_client_check_id(client, attribute, RP_KIND_ATTRIBUTE);
    }
    if (result != RP_OK) {
        return result;
    }
    const rp_rules *rules = rp_play_rules(client->play);
    const rp_attribute *definition = &rules->attributes[rp_id_number(client->play, attribute)];
    const rp_facts *facts = facts_of(client, client->play, actor);
    if (facts == NULL) {
        return RP_ERROR_NO_SUCH_ACTOR;
    }
    if (!rp_shown_may_see(client->play, actor, definition->visibility)) {
        return rp_client_fail(client, RP_ERROR_HIDDEN,
                              "the \"visibility\" of \"%s\" hides it from this player",
                              definition->name);
    }
    rp_attribute_value value =
        rp_facts_attribute(facts, rules, rp_id_number(client->play, attribute));
    *info = (rp_attribute_info){.current = value.current, .base = value.base};
    return RP_OK;
}

bool rp_inner_client_has_tag(const rp_inner_client *client, rp_actor_id actor, rp_id tag) {
    if (rp_client_check_id(client, tag, RP_KIND_TAG) != RP_OK) {
        return false;
    }
    const rp_facts *facts = facts_of(client, client->play, actor);
    return facts != NULL &&
           rp_facts_have_tag(facts, rp_play_rules(client->play), rp_id_number(client->play, tag));
}

static size_t list_ids(const rp_play *play, const rp_facts *facts, rp_fact_kind fact_kind,
                       rp_kind kind, rp_id *ids, size_t capacity) {
    if (facts == NULL) {
        return 0;
    }
    rp_fact_range range = rp_facts_of_kind(facts, fact_kind);
    size_t count = (size_t)(range.end - range.first);
    for (size_t index = 0; index < count && index < capacity; index++) {
        ids[index] = rp_id_of(play, kind, rp_fact_id(&range.first[index]));
    }
    return count;
}

size_t rp_inner_client_tags(const rp_inner_client *client, rp_actor_id actor, rp_id *tags,
                            size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, tags, capacity);
    return list_ids(play, facts_of(client, play, actor), RP_FACT_TAG, RP_KIND_TAG, tags, capacity);
}

size_t rp_inner_client_running(const rp_inner_client *client, rp_actor_id actor, rp_id *abilities,
                               size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, abilities, capacity);
    return list_ids(play, facts_of(client, play, actor), RP_FACT_RUNNING, RP_KIND_ABILITY,
                    abilities, capacity);
}

static float seconds_of(const rp_play *play, double ticks) {
    return (float)(fmax(ticks, 0) / play->wire.tick_rate);
}

// The player's timers run on from the newest tick, so that they do not move in steps.
static double own_tick(const rp_play *play) {
    return (double)play->prediction.stage.tick + play->prediction.fraction;
}

static rp_effect_info effect_info(const rp_play *play, const rp_fact *fact, double now) {
    bool has_end = fact->values[3] != 0;
    return (rp_effect_info){
        .effect = rp_id_of(play, RP_KIND_EFFECT, fact->values[0]),
        .stacks = fact->values[1] / 2,
        .is_paused = fact->values[1] % 2 == 0,
        .source = fact->values[2],
        .seconds_left = has_end ? seconds_of(play, fact->values[3] - 1 - now) : INFINITY,
        .seconds = has_end ? seconds_of(play, fact->values[4]) : INFINITY,
    };
}

size_t rp_inner_client_effects(const rp_inner_client *client, rp_actor_id actor,
                               rp_effect_info *effects, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, effects, capacity);
    const rp_facts *facts = facts_of(client, play, actor);
    if (facts == NULL) {
        return 0;
    }
    double now = actor == play->prediction.actor.id ? own_tick(play) : play->others.tick;
    rp_fact_range range = rp_facts_of_kind(facts, RP_FACT_EFFECT);
    size_t count = (size_t)(range.end - range.first);
    for (size_t index = 0; index < count && index < capacity; index++) {
        effects[index] = effect_info(play, &range.first[index], now);
    }
    return count;
}

static rp_ability_info ability_info(const rp_play *play, uint16_t number) {
    const rp_actor *actor = &play->prediction.actor;
    const rp_ability *ability = &rp_play_rules(play)->abilities[number];
    const rp_cooldown *cooldown = rp_state_cooldown(actor->state, number);
    rp_ability_info info = {.ability = rp_id_of(play, RP_KIND_ABILITY, number),
                            .button = rp_id_of(play, RP_KIND_BUTTON, ability->button),
                            .charges = ability->charges,
                            .max_charges = ability->charges,
                            .is_running = rp_state_running(actor->state, number) != NULL,
                            .is_requestable = ability->is_requestable,
                            .priority = ability->priority};
    if (cooldown != NULL) {
        double now = rp_clock_reading(&rp_header_of(actor->state)->clock, own_tick(play));
        info.charges -= rp_min_u32(cooldown->spent, ability->charges);
        info.cooldown_seconds_left = seconds_of(play, cooldown->next_return - now);
        info.cooldown_seconds = seconds_of(play, cooldown->length);
    }
    return info;
}

size_t rp_inner_client_abilities(const rp_inner_client *client, rp_ability_info *abilities,
                                 size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, abilities, capacity);
    const rp_state *state = play != NULL ? play->prediction.actor.state : NULL;
    if (state == NULL) {
        return 0;
    }
    size_t count = 0;
    RP_EACH_RECORD (rp_grant, grant, state, RP_SECTION_GRANTS) {
        if (rp_state_is_granted(state, grant->ability) && count++ < capacity) {
            abilities[count - 1] = ability_info(play, grant->ability);
        }
    }
    return count;
}

rp_obstacle rp_inner_client_obstacle(const rp_inner_client *client, rp_id ability) {
    if (rp_client_check_id(client, ability, RP_KIND_ABILITY) != RP_OK ||
        client->play->prediction.actor.id == 0) {
        return (rp_obstacle){.reason = RP_REASON_NOT_GRANTED};
    }
    return rp_obstacle_of(client->play,
                          rp_prediction_check(client->play, rp_id_number(client->play, ability)));
}
