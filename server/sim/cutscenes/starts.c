// What asks for a show: the mode, the level's trigger volumes, and abilities.
#include "sim/parts.h"
#include "sim/service.h"

static bool may_start(const rp_session *session) {
    return rp_session_is_in_match(session) ||
           (session->is_scripted && session->match.state.phase == RP_PHASE_WAITING);
}

// NULL without a mode, or in a game without cutscenes.
static const rp_mode_cutscenes *cutscenes_of_mode(const rp_session *session) {
    const rp_game *game = session->wire.game;
    const rp_mode *mode = session->referee.mode;
    return game->playbill != NULL && mode != NULL
               ? &game->playbill->modes[mode - game->modes->items]
               : NULL;
}

void rp_show_begin_phase(rp_session *session) {
    const rp_mode_cutscenes *cutscenes = cutscenes_of_mode(session);
    memset(session->show.have_played, 0, sizeof session->show.have_played);
    session->show.occupied_triggers = 0;
    if (cutscenes != NULL && may_start(session)) {
        rp_show_ask(session, (rp_show_request){.rules = cutscenes->start});
    }
}

void rp_show_begin_wave(rp_session *session) {
    const rp_mode_cutscenes *cutscenes = cutscenes_of_mode(session);
    if (cutscenes != NULL) {
        uint32_t wave = session->referee.progress.wave;
        rp_show_ask(session, (rp_show_request){.rules = cutscenes->waves[wave - 1]});
    }
}

void rp_show_end_match(rp_session *session) {
    const rp_mode_cutscenes *cutscenes = cutscenes_of_mode(session);
    if (cutscenes == NULL) {
        return;
    }
    uint32_t outcome = session->referee.progress.outcome;
    const rp_cutscene_rules *fitting = outcome == RP_VICTORY ? cutscenes->victory : NULL;
    fitting = outcome == RP_DEFEAT ? cutscenes->defeat : fitting;
    const rp_player *winner = rp_player_find(session, session->match.state.winner);
    rp_show_ask(session, (rp_show_request){.rules = fitting != NULL ? fitting : cutscenes->end,
                                           .instigator = winner != NULL ? winner->body : 0});
}

static bool contains(const rp_trigger_volume *volume, rp_vec3 place) {
    rp_vec3 offset =
        rp_turn_by_degrees(rp_vec3_subtract(place, volume->base.at), -volume->base.yaw_degrees);
    return fabsf(offset.x) <= volume->size.x / 2 && fabsf(offset.z) <= volume->size.z / 2 &&
           offset.y >= 0 && offset.y <= volume->size.y;
}

// The first living player's body whose middle is in it, or 0.
static rp_actor_id occupant_of(const rp_session *session, const rp_trigger_volume *volume) {
    RP_EACH_CONTENDER (player, session) {
        const rp_actor *body = rp_stage_find(&session->world->stage, player->body);
        if (body != NULL && !rp_body_of(body->state)->is_dead &&
            contains(volume, rp_body_middle(session->wire.game, body->state))) {
            return body->id;
        }
    }
    return 0;
}

void rp_show_watch_triggers(rp_session *session) {
    if (session->level == RP_NONE || !may_start(session)) {
        return;
    }
    rp_stagehand *show = &session->show;
    const rp_playbill *playbill = session->wire.game->playbill;
    rp_trigger_volumes volumes = playbill->triggers[session->level];
    uint64_t occupied = 0;
    for (uint32_t index = 0; index < volumes.count; index++) {
        const rp_cutscene_rules *rules = volumes.items[index].cutscene;
        bool is_spent = rules->plays_once && show->have_played[rules - playbill->items];
        rp_actor_id occupant = is_spent ? 0 : occupant_of(session, &volumes.items[index]);
        occupied |= (uint64_t)(occupant != 0) << index;
        if (occupant != 0 && (show->occupied_triggers >> index & 1) == 0) {
            rp_show_ask(session, (rp_show_request){.rules = rules, .instigator = occupant});
        }
    }
    show->occupied_triggers = occupied;
}

void rp_show_hear_step(void *context, const char *name, const rp_step *step) {
    rp_session *session = context;
    if (may_start(session)) {
        rp_show_ask(session, (rp_show_request){rp_cutscene_rules_find(session->wire.game, name),
                                               step->actor->id, step->serial});
    }
}

static void perform(rp_world *world, rp_step *step, const void *name) {
    if (world->observer.cutscene_wanted != NULL) {
        world->observer.cutscene_wanted(world->observer.context, ((const rp_value *)name)->text,
                                        step);
    }
}

static uint32_t extra_slots(const rp_game *game, uint16_t level, uint32_t max_players) {
    (void)level;
    (void)max_players;
    return game->playbill != NULL ? game->playbill->max_bodies : 0;
}

const rp_service rp_cutscene_service = {
    .extra_slots = extra_slots, .system = RP_CUTSCENE_DEED, .perform = perform};
