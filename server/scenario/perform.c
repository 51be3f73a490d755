// Carries out a scenario's steps.
#include "scenario/run.h"

static void pass_time(rp_run *run, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        run->ticks++;
        rp_run_follow_disguises(run);
        rp_run_give_targets(run);
        if (run->rehearsal != NULL) {
            rp_link_tick(run);
        } else {
            rp_world_tick(run->world);
        }
    }
    rp_run_follow_disguises(run);
}

static void apply(rp_run *run, const rp_plan_step *step, rp_actor *target) {
    rp_stage *stage = &run->world->stage;
    rp_application application = {
        .effect = step->subject,
        .source = step->other != RP_NONE ? rp_run_id(run, step->other) : target->id,
        .level = step->level,
        .callers = step->callers,
        .caller_count = step->caller_count,
        .cause = rp_stage_new_cause(stage),
    };
    bool was_applied = rp_effect_apply(stage, target, &application).was_applied;
    if (was_applied == step->expects_refusal) {
        rp_run_fail(run, step->place, "%s: the effect %s: expected %s, got %s",
                    run->plan->roles[step->actor].name, stage->rules->effects[step->subject].name,
                    was_applied ? "refused" : "applied", was_applied ? "applied" : "refused");
    }
}

// The dead are refused, as they are over a link.
static void press(rp_stage *stage, rp_actor *actor, uint16_t button) {
    uint32_t cause = rp_stage_new_cause(stage);
    if (rp_body_of(actor->state)->is_dead) {
        rp_button_refuse(stage, actor, button, cause, RP_ANSWER_DEAD);
    } else {
        rp_button_press(stage, actor, button, cause);
    }
}

static void activate(rp_run *run, const rp_plan_step *step, rp_actor *actor) {
    rp_stage *stage = &run->world->stage;
    const rp_rules *rules = stage->rules;
    bool is_by_tag = step->kind == RP_PLAN_ACTIVATE_TAG;
    uint32_t cause = rp_stage_new_cause(stage);
    rp_actor_id target = rp_run_id(run, step->other);
    rp_verdict verdict =
        is_by_tag ? rp_ability_activate_tagged(stage, actor, step->subject, target, cause, false)
                  : rp_ability_activate(stage, actor, step->subject, target, cause);
    if (verdict.answer != step->answer) {
        rp_run_fail(run, step->place, "%s: activating %s: expected %s, got %s",
                    run->plan->roles[step->actor].name,
                    is_by_tag ? rules->tags[step->subject].name
                              : rules->abilities[step->subject].name,
                    rp_answer_name(step->answer), rp_run_describe(run, verdict));
    }
}

static void grant(rp_stage *stage, const rp_plan_step *step, rp_actor *actor) {
    uint32_t cause = rp_stage_new_cause(stage);
    if (step->is_once) {
        rp_ability_grant_once(stage, actor, step->subject, step->level, 0, cause);
    } else {
        rp_ability_grant(stage, actor, step->subject, step->level, cause);
    }
}

static void send_event(rp_run *run, const rp_plan_step *step, const rp_actor *recipient) {
    rp_game_event event = {.tag = step->subject,
                           .only_ability = RP_NONE,
                           .sender = rp_run_id(run, step->other),
                           .magnitude = step->magnitude,
                           .cause = rp_stage_new_cause(&run->world->stage)};
    rp_event_send(&run->world->stage, recipient->id, &event);
}

static void act_on_server(rp_run *run, const rp_plan_step *step, rp_actor *actor) {
    rp_stage *stage = &run->world->stage;
    switch (step->kind) {
    case RP_PLAN_APPLY:
        apply(run, step, actor);
        break;
    case RP_PLAN_REMOVE:
        rp_effect_remove(stage, actor, step->subject, step->count);
        break;
    case RP_PLAN_GRANT:
        grant(stage, step, actor);
        break;
    case RP_PLAN_REVOKE:
        rp_ability_revoke(stage, actor, step->subject);
        break;
    case RP_PLAN_CANCEL:
        rp_ability_cancel(stage, actor, step->subject);
        break;
    case RP_PLAN_PRESS:
        press(stage, actor, step->subject);
        break;
    case RP_PLAN_RELEASE:
        rp_button_release(stage, actor, step->subject);
        break;
    case RP_PLAN_SEND:
        send_event(run, step, actor);
        break;
    case RP_PLAN_ADD_TAG:
        rp_actor_add_tag(stage, actor, step->subject);
        break;
    case RP_PLAN_REMOVE_TAG:
        rp_actor_remove_tag(stage, actor, step->subject);
        break;
    default:
        activate(run, step, actor);
        break;
    }
}

static bool is_command(rp_plan_step_kind kind) {
    return kind == RP_PLAN_PRESS || kind == RP_PLAN_RELEASE || kind == RP_PLAN_ACTIVATE;
}

void rp_run_step(rp_run *run, const rp_plan_step *step) {
    run->place = step->place;
    if (step->kind == RP_PLAN_WAIT) {
        pass_time(run, step->count);
    } else if (step->kind == RP_PLAN_EXPECT) {
        rp_run_expect(run, step);
    } else if (step->kind == RP_PLAN_EXPECT_MATCH) {
        rp_run_expect_match(run, step);
    } else if (rp_concerns_cutscene(step->kind)) {
        rp_run_cutscene_step(run, step);
    } else if (step->kind == RP_PLAN_EXPECT_SITE) {
        rp_run_expect_site(run, step);
    } else if (step->kind == RP_PLAN_DAMAGE_SITE || step->kind == RP_PLAN_BREAK_SITE) {
        rp_run_harm_site(run, step);
    } else if (rp_run_actor(run, step->actor) == NULL) {
        rp_run_fail(run, step->place, "%s is gone", run->plan->roles[step->actor].name);
    } else if (step->kind == RP_PLAN_STEER) {
        rp_run_steer(run, step->actor, &step->steering);
    } else if (step->kind == RP_PLAN_AIM) {
        rp_run_aim(run, step);
    } else if (step->kind == RP_PLAN_PLACE) {
        rp_run_place(run, step);
    } else if (run->cast[step->actor].client != NULL && is_command(step->kind)) {
        rp_link_command(run, step);
    } else {
        act_on_server(run, step, rp_run_actor(run, step->actor));
    }
}
