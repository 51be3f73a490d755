// The steps that take no time: for each, how it is compiled and what it does.
#include "ability/runtime.h"
#include "base/scalar.h"

// Each step uses the fields that it needs.
typedef struct {
    uint16_t id; // its effect, tag or ability
    uint16_t only_ability;
    bool is_for_target;
    bool is_while_active;
    bool is_once;
    bool pays_cost;
    bool pays_cooldown;
    bool resets;
    rp_expression amount;
    rp_expression seconds;
    rp_expression level;
    rp_caller_terms callers;
    const rp_query *filter;
} action;

static action *new_action(rp_compiler *compiler, const rp_value *step, const char *recipient_key) {
    action *made = RP_ARENA_NEW(compiler->arena, action, 1);
    made->is_for_target = rp_compile_recipient(compiler, rp_value_member(step, recipient_key));
    made->level = rp_compile_expression(compiler, rp_value_member(step, "level"), 1);
    return made;
}

static float level_for(const rp_step *step, const action *what, rp_actor_id recipient) {
    return what->level.is_given ? rp_step_value(step, &what->level, recipient) : step->level;
}

static void forbid_own_relay(rp_compiler *compiler, const rp_effect *effect, rp_place place) {
    if (!rp_attribute_set_is_empty(&effect->relayed)) {
        rp_report_error(compiler->report, place,
                        "live values form a cycle: \"%s\" follows the source's value of an "
                        "attribute that it changes, so it cannot go to \"self\"; read source.base",
                        effect->name);
    }
}

static const void *compile_apply(rp_compiler *compiler, const rp_value *step) {
    action *apply = new_action(compiler, step, "to");
    const rp_value *while_active = rp_value_member(step, "while_active");
    apply->id =
        rp_compile_effect_name(compiler, rp_value_member(step, "apply"), RP_MENTION_EFFECT_APPLIED);
    apply->callers = rp_compile_caller(compiler, rp_value_member(step, "caller"));
    apply->is_while_active = rp_expect_flag(compiler->report, while_active, false);
    if (apply->is_while_active && compiler->setting == RP_IN_ON_END) {
        rp_report_error(compiler->report, while_active->key_place,
                        "\"while_active\" cannot be used in \"on_end\": the ability has ended");
    }
    if (apply->id != RP_NONE && !apply->is_for_target) {
        forbid_own_relay(compiler, &compiler->rules->effects[apply->id], step->place);
    }
    return apply;
}

static void run_apply(rp_step *step, const void *details) {
    const action *apply = details;
    rp_actor *target = rp_step_recipient(step, apply->is_for_target);
    if (target == NULL || (apply->is_while_active && !rp_has_room_to_hold(step, target))) {
        return;
    }
    rp_caller_value callers[RP_MAX_CALLER_VALUES];
    rp_step_callers(step, &apply->callers, target->id, callers);
    rp_application application = {.effect = apply->id,
                                  .source = step->actor->id,
                                  .level = level_for(step, apply, target->id),
                                  .callers = callers,
                                  .caller_count = apply->callers.count,
                                  .cause = step->cause};
    rp_outcome outcome = rp_effect_apply(step->stage, target, &application);
    if (apply->is_while_active && outcome.serial != 0) {
        rp_add_hold(step, target, outcome.serial);
    }
}

static action *new_removal(rp_compiler *compiler, const rp_value *step) {
    action *removal = new_action(compiler, step, "from");
    removal->amount = rp_compile_expression(compiler, rp_value_member(step, "stacks"), FLT_MAX);
    return removal;
}

static uint32_t stacks_for(const rp_step *step, const action *removal, const rp_actor *target) {
    return (uint32_t)rp_clamp(rp_step_value(step, &removal->amount, target->id), 0, 1e9F);
}

static const void *compile_remove(rp_compiler *compiler, const rp_value *step) {
    action *removal = new_removal(compiler, step);
    removal->id =
        rp_compile_effect_name(compiler, rp_value_member(step, "remove"), RP_MENTION_EFFECT_NAMED);
    return removal;
}

static void run_remove(rp_step *step, const void *details) {
    const action *removal = details;
    rp_actor *target = rp_step_recipient(step, removal->is_for_target);
    if (target != NULL) {
        rp_effect_remove(step->stage, target, removal->id, stacks_for(step, removal, target));
    }
}

static const void *compile_remove_with_tags(rp_compiler *compiler, const rp_value *step) {
    action *removal = new_removal(compiler, step);
    removal->filter = rp_compile_filter(compiler, rp_value_member(step, "remove_with_tags"));
    return removal;
}

static void run_remove_with_tags(rp_step *step, const void *details) {
    const action *removal = details;
    rp_actor *target = rp_step_recipient(step, removal->is_for_target);
    if (target != NULL) {
        rp_remove_picked(step->stage, target, removal->filter, stacks_for(step, removal, target),
                         0);
    }
}

static const void *compile_send(rp_compiler *compiler, const rp_value *step) {
    action *send = new_action(compiler, step, "to");
    send->id = rp_compile_tag(compiler, rp_value_member(step, "send"), RP_MENTION_EVENT_SENT);
    send->amount = rp_compile_expression(compiler, rp_value_member(step, "magnitude"), 0);
    send->only_ability = rp_compile_ability_name(compiler, rp_value_member(step, "ability"),
                                                 RP_MENTION_ABILITY_NAMED);
    return send;
}

static void run_send(rp_step *step, const void *details) {
    const action *send = details;
    const rp_actor *recipient = rp_step_recipient(step, send->is_for_target);
    if (recipient != NULL) {
        rp_game_event event = {.tag = send->id,
                               .only_ability = send->only_ability,
                               .sender = step->actor->id,
                               .magnitude = rp_step_value(step, &send->amount, recipient->id),
                               .cause = step->cause};
        rp_event_send(step->stage, recipient->id, &event);
    }
}

static const void *compile_cue(rp_compiler *compiler, const rp_value *step) {
    action *cue = new_action(compiler, step, "to");
    cue->id = rp_compile_tag(compiler, rp_value_member(step, "cue"), RP_MENTION_TAG_CUE);
    cue->amount = rp_compile_expression(compiler, rp_value_member(step, "magnitude"), 0);
    return cue;
}

static void run_cue(rp_step *step, const void *details) {
    const action *cue = details;
    const rp_actor *target = rp_step_recipient(step, cue->is_for_target);
    if (target != NULL) {
        rp_notify(step->stage, &(rp_notice){
                                   .kind = RP_NOTICE_CUE_EXECUTED,
                                   .actor = target->id,
                                   .source = step->actor->id,
                                   .subject = cue->id,
                                   .cause = step->cause,
                                   .magnitude = rp_step_value(step, &cue->amount, target->id),
                                   .level = step->level,
                               });
    }
}

static action *new_ability_action(rp_compiler *compiler, const rp_value *step, const char *key,
                                  rp_mention_kind use) {
    action *made = new_action(compiler, step, "to");
    made->id = rp_compile_ability_name(compiler, rp_value_member(step, key), use);
    return made;
}

// The target goes along a chain of abilities.
static rp_actor_id target_to_pass_on(const rp_step *step) {
    return step->target != step->actor->id ? step->target : 0;
}

static const void *compile_activate(rp_compiler *compiler, const rp_value *step) {
    compiler->ability->uses_target = true;
    return new_ability_action(compiler, step, "activate", RP_MENTION_ABILITY_ACTIVATED);
}

static void run_activate(rp_step *step, const void *details) {
    const action *activate = details;
    rp_ability_activate(step->stage, step->actor, activate->id, target_to_pass_on(step),
                        step->cause);
}

static const void *compile_activate_tag(rp_compiler *compiler, const rp_value *step) {
    action *activate = new_action(compiler, step, "to");
    compiler->ability->uses_target = true;
    activate->id =
        rp_compile_tag(compiler, rp_value_member(step, "activate_tag"), RP_MENTION_TAG_ACTIVATED);
    return activate;
}

static void run_activate_tag(rp_step *step, const void *details) {
    const action *activate = details;
    rp_ability_activate_tagged(step->stage, step->actor, activate->id, target_to_pass_on(step),
                               step->cause, false);
}

static const void *compile_cancel(rp_compiler *compiler, const rp_value *step) {
    return new_ability_action(compiler, step, "cancel", RP_MENTION_ABILITY_CANCELLED);
}

static void run_cancel(rp_step *step, const void *details) {
    rp_ability_cancel(step->stage, step->actor, ((const action *)details)->id);
}

static const void *compile_grant(rp_compiler *compiler, const rp_value *step) {
    action *grant = new_ability_action(compiler, step, "grant", RP_MENTION_ABILITY_GRANTED);
    grant->is_once = rp_expect_flag(compiler->report, rp_value_member(step, "once"), false);
    if (grant->is_once && grant->id != RP_NONE) {
        compiler->ability->uses_target = true;
        rp_compile_ability_name(compiler, rp_value_member(step, "grant"),
                                RP_MENTION_ABILITY_ACTIVATED);
    }
    return grant;
}

static void run_grant(rp_step *step, const void *details) {
    const action *grant = details;
    float level = level_for(step, grant, step->actor->id);
    if (grant->is_once) {
        rp_ability_grant_once(step->stage, step->actor, grant->id, level, target_to_pass_on(step),
                              step->cause);
    } else {
        rp_ability_grant(step->stage, step->actor, grant->id, level, step->cause);
    }
}

static const void *compile_revoke(rp_compiler *compiler, const rp_value *step) {
    return new_ability_action(compiler, step, "revoke", RP_MENTION_ABILITY_NAMED);
}

static void run_revoke(rp_step *step, const void *details) {
    rp_ability_revoke(step->stage, step->actor, ((const action *)details)->id);
}

static const void *compile_commit(rp_compiler *compiler, const rp_value *step) {
    action *commit = new_action(compiler, step, "to");
    const rp_value *what = rp_value_member(step, "commit");
    if (rp_value_is(what, RP_VALUE_FLAG)) {
        commit->pays_cost = what->flag;
        commit->pays_cooldown = what->flag;
    } else {
        commit->pays_cost =
            rp_expect_choice(compiler->report, what, RP_WORDS("cost", "cooldown"), 0) == 0;
        commit->pays_cooldown = !commit->pays_cost;
    }
    compiler->ability->commits_itself = true;
    return commit;
}

static void run_commit(rp_step *step, const void *details) {
    const action *commit = details;
    rp_stage *stage = step->stage;
    rp_actor *actor = step->actor;
    uint16_t ability = (uint16_t)(step->ability - stage->rules->abilities);
    rp_scope scope = rp_frame_scope(stage, actor, rp_find_frame(actor->state, step->serial));
    rp_bill bill;
    bool lacks_charge =
        commit->pays_cooldown &&
        rp_cooldown_obstacle(actor->state, stage->rules, ability).answer != RP_ANSWER_ACTIVATED;
    if (lacks_charge ||
        (commit->pays_cost &&
         rp_cost_obstacle(&scope, step->ability, &bill).answer != RP_ANSWER_ACTIVATED)) {
        step->stops_here = true;
        rp_end_ability(stage, actor, step->serial, true);
        return;
    }
    if (commit->pays_cooldown) {
        rp_spend_charge(stage, actor, ability, rp_evaluate(&scope, &step->ability->cooldown));
    }
    if (commit->pays_cost) {
        rp_pay_costs(stage, actor, step->ability, &bill);
    }
    rp_settle(stage, actor);
}

static const void *compile_cooldown(rp_compiler *compiler, const rp_value *step) {
    action *change = new_ability_action(compiler, step, "cooldown", RP_MENTION_ABILITY_NAMED);
    const rp_value *reset = rp_value_member(step, "reset");
    change->seconds = rp_compile_expression(compiler, rp_value_member(step, "add"), 0);
    change->resets = rp_expect_flag(compiler->report, reset, false);
    if (!change->seconds.is_given && reset == NULL) {
        rp_report_error(compiler->report, step->place,
                        "a cooldown step needs \"add\" or \"reset\"");
    }
    return change;
}

static void run_cooldown(rp_step *step, const void *details) {
    const action *change = details;
    if (change->resets) {
        rp_reset_cooldown(step->stage, step->actor, change->id);
    } else {
        rp_shift_cooldown(step->stage, step->actor, change->id,
                          rp_step_value(step, &change->seconds, step->actor->id));
    }
    rp_settle(step->stage, step->actor);
}

static const void *compile_time_scale(rp_compiler *compiler, const rp_value *step) {
    action *scaling = new_action(compiler, step, "to");
    scaling->amount = rp_compile_expression(compiler, rp_value_member(step, "time_scale"), 1);
    scaling->seconds =
        rp_compile_expression(compiler, rp_expect_member(compiler->report, step, "seconds"), 0);
    return scaling;
}

static void run_time_scale(rp_step *step, const void *details) {
    const action *scaling = details;
    rp_actor *target = rp_step_recipient(step, scaling->is_for_target);
    if (target != NULL) {
        float scale = rp_step_value(step, &scaling->amount, target->id);
        float seconds = rp_step_value(step, &scaling->seconds, target->id);
        rp_actor_scale_time(step->stage, target, scale,
                            rp_ticks_of(seconds, step->stage->tick_rate));
    }
}

#define STEP(name, ...)                                                    \
    &(const rp_step_kind) {                                                \
        {#name " step", RP_WORDS(__VA_ARGS__)}, compile_##name, run_##name \
    }

const rp_step_kind *const rp_ability_steps[] = {
    STEP(apply, "apply", "to", "caller", "while_active", "level"),
    STEP(remove, "remove", "from", "stacks"),
    STEP(remove_with_tags, "remove_with_tags", "from", "stacks"),
    STEP(send, "send", "to", "magnitude", "ability"),
    STEP(cue, "cue", "magnitude", "to"),
    STEP(activate, "activate"),
    STEP(activate_tag, "activate_tag"),
    STEP(cancel, "cancel"),
    STEP(grant, "grant", "level", "once"),
    STEP(revoke, "revoke"),
    STEP(commit, "commit"),
    STEP(cooldown, "cooldown", "add", "reset"),
    STEP(time_scale, "time_scale", "seconds", "to"),
    NULL,
};
