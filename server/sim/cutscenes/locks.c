// Takes bodies out of play for a show, and gives them back.
#include "character/speech.h"
#include "combat/damage_reactions.h"
#include "sim/minds/thinkers.h"
#include "sim/parts.h"

static bool must_be_locked(const rp_session *session, const rp_actor *actor) {
    const rp_stagehand *show = &session->show;
    bool must = rp_show_holds(show, RP_HOLDS_MINDS) || rp_body_of(actor->state)->is_stowed ||
                session->world->pilots[rp_actor_slot(actor->id)] != 0;
    for (uint32_t index = 0; index < show->news.role_count && !must; index++) {
        must = show->roles[index].actor == actor->id;
    }
    return must;
}

// What a trigger has started is not the body's own doing, and might not start again. That only
// stands still, as does the ability that has asked for the show.
static void cancel_doings(rp_stage *stage, rp_actor *actor, uint32_t spared_run) {
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t serial = 0;
    for (const rp_running *running;
         (running = rp_running_after(actor->state, serial)) != NULL && running->serial <= newest;) {
        serial = running->serial;
        if (serial != spared_run && stage->rules->abilities[running->ability].trigger_count == 0) {
            rp_ability_interrupt(stage, actor, serial, true);
        }
    }
}

static void lock(rp_session *session, rp_actor *actor) {
    rp_stage *stage = &session->world->stage;
    const rp_show_request *request = &session->show.request;
    rp_actor_set_locked(stage, actor, true);
    cancel_doings(stage, actor, actor->id == request->instigator ? request->run : 0);
    rp_buttons_let_go(stage, actor);
    rp_reaction_stop(stage, actor);
    rp_actor_fall_silent(stage, actor);
    rp_body *body = rp_body_of(actor->state);
    body->motion.velocity = (rp_vec3){0};
    body->dash_ends = 0;
    for (uint32_t index = 0; index < request->rules->tags.count; index++) {
        rp_actor_add_tag(stage, actor, request->rules->tags.items[index]);
    }
}

void rp_show_lock(rp_session *session) {
    rp_stage *stage = &session->world->stage;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        rp_actor *actor = &stage->actors[slot];
        if (actor->state != NULL && !rp_state_is_locked(actor->state) &&
            must_be_locked(session, actor)) {
            lock(session, actor);
        }
    }
}

void rp_show_unlock(rp_session *session) {
    rp_stage *stage = &session->world->stage;
    rp_ids tags = session->show.request.rules->tags;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        rp_actor *actor = &stage->actors[slot];
        if (actor->state == NULL || !rp_state_is_locked(actor->state)) {
            continue;
        }
        rp_actor_set_locked(stage, actor, false);
        rp_thinkers_start_afresh(session->world, slot);
        for (uint32_t index = 0; index < tags.count; index++) {
            rp_actor_remove_tag(stage, actor, tags.items[index]);
        }
    }
}
