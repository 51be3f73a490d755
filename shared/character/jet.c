#include "character/jet.h"

#include "character/movement.h"

// Of the most energy. Sums of small steps miss their mark by less.
static const float rounding = 1e-5F;

static void change_tag(rp_stage *stage, rp_actor *actor, uint16_t tag, bool before, bool after) {
    if (tag != RP_NONE && after && !before) {
        rp_actor_add_tag(stage, actor, tag);
    } else if (tag != RP_NONE && before && !after) {
        rp_actor_remove_tag(stage, actor, tag);
    }
}

static float limit_of(const rp_rules *rules, const rp_state *state, rp_limit limit) {
    return rp_max(rp_rate_of(rules, state, limit, FLT_MAX), 0);
}

// By the second.
static float energy_change(const rp_stage *stage, const rp_actor *actor, const rp_jet_model *model,
                           const rp_jet *jet) {
    const rp_body *body = rp_body_of(actor->state);
    if (jet->is_flying) {
        return -rp_rate_of(stage->rules, actor->state, model->drain, RP_MAX_ENERGY_RATE);
    }
    if (body->is_dead || rp_actor_time(stage, actor) < jet->recharges_at) {
        return 0;
    }
    rp_limit rate =
        body->motion.is_grounded || body->is_stowed ? model->recharge : model->air_recharge;
    return rp_rate_of(stage->rules, actor->state,
                      jet->is_overheated ? model->overheat_recharge : rate, RP_MAX_ENERGY_RATE);
}

// Tags and attributes change last, since what they set off may move the state.
void rp_jet_burn(rp_stage *stage, rp_actor *actor) {
    const rp_rules *rules = stage->rules;
    const rp_state *state = actor->state;
    const rp_body *body = rp_body_of(state);
    const rp_jet_model *model = &rp_pawn_of(rp_stage_game(stage), state)->movement->jet;
    rp_jet *kept = rp_jet_of(rp_stage_game(stage), state);
    rp_jet before = *kept;
    rp_jet jet = before;
    float base = rp_state_attribute(state, rules, model->energy)->base;
    float least = limit_of(rules, state, rules->attributes[model->energy].minimum);
    float most = limit_of(rules, state, rules->attributes[model->energy].maximum);
    float share = most > least ? (base - least) / (most - least) : 0;

    jet.is_overheated =
        share <= rounding || (jet.is_overheated && share < model->resume_share - rounding);
    jet.is_flying = !jet.is_overheated && !body->is_dead && !body->is_stowed && !body->is_fallen &&
                    rp_state_has_tag(state, rules, model->thrust_tag);
    if (before.is_flying && !jet.is_flying) {
        jet.recharges_at =
            rp_actor_time(stage, actor) + rp_ticks_of(model->recharge_delay, stage->tick_rate);
    }
    float change = energy_change(stage, actor, model, &jet) * rp_tick_seconds(stage, state);
    float energy = rp_clamp(base + change, rp_min(base, least), rp_max(base, most));
    *kept = jet;

    if (energy != base) {
        rp_actor_set_bases(stage, actor, &(rp_base_value){model->energy, energy}, 1);
    }
    change_tag(stage, actor, model->flying_tag, before.is_flying, jet.is_flying);
    change_tag(stage, actor, model->overheat_tag, before.is_overheated, jet.is_overheated);
}
