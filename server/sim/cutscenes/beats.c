// Carries out a show's events.
#include "base/hash.h"
#include "sim/breaking/breaking.h"
#include "sim/parts.h"
#include "sim/possession/pilots.h"

// Without a role as its source, an actor is its own.
static void befall(rp_session *session, const rp_beat *beat, rp_actor_id recipient) {
    rp_stage *stage = &session->world->stage;
    rp_actor *actor = rp_stage_find(stage, recipient);
    if (actor == NULL) {
        return;
    }
    rp_actor_id source = beat->source != RP_NONE ? session->show.roles[beat->source].actor : 0;
    source = rp_stage_find(stage, source) != NULL ? source : recipient;
    uint32_t cause = rp_stage_new_cause(stage);
    if (beat->kind == RP_BEAT_EFFECT) {
        rp_effect_apply(stage, actor,
                        &(rp_application){
                            .effect = beat->subject, .source = source, .level = 1, .cause = cause});
    } else if (beat->kind == RP_BEAT_REMOVE_EFFECT) {
        rp_effect_remove(stage, actor, beat->subject, RP_NEVER);
    } else if (beat->kind == RP_BEAT_EVENT) {
        rp_event_send(stage, recipient,
                      &(rp_game_event){.tag = beat->subject,
                                       .only_ability = RP_NONE,
                                       .sender = source,
                                       .magnitude = beat->amount,
                                       .cause = cause});
    } else if (session->world->pilots[rp_actor_slot(recipient)] == 0) {
        rp_body_retire(session->world, actor);
    }
}

static void blast(rp_session *session, const rp_beat *beat) {
    if (session->world->ruin != NULL) {
        rp_breaking_blast(
            session->world,
            &(rp_blast){.centre = rp_show_place(&session->show, beat->mark).at,
                        .radius = beat->radius,
                        .falloff = {beat->radius, beat->radius, 1},
                        .cover = 1},
            &(rp_battering){.amount = beat->amount, .impulse = beat->impulse, .element = RP_NONE});
    }
}

static void run(rp_session *session, const rp_beat *beat) {
    if (beat->kind == RP_BEAT_BREAK) {
        blast(session, beat);
    } else if (beat->kind == RP_BEAT_SPAWN) {
        rp_show_spawn(session, beat->breed, beat->mark);
        rp_show_lock(session);
    } else if (beat->role != RP_EVERY_PLAYER) {
        befall(session, beat, session->show.roles[beat->role].actor);
    } else {
        RP_EACH_CONTENDER (player, session) {
            befall(session, beat, player->body);
        }
    }
}

// Each draws its own random numbers, whatever else has drawn any since the start.
void rp_show_run_beats(rp_session *session) {
    rp_stagehand *show = &session->show;
    const rp_cutscene_rules *rules = show->request.rules;
    uint32_t frame = rules->beats[show->next_beat].frame;
    while (show->next_beat < rules->beat_count && rules->beats[show->next_beat].frame == frame) {
        session->world->stage.generator = rp_hash_pair(show->seed, show->next_beat);
        run(session, &rules->beats[show->next_beat++]);
    }
}
