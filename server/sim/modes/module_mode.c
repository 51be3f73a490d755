// Calls the rules that a module adds to a mode, and gives them the functions of rp_module_referee.
#include "base/hash.h"
#include "module/call.h"
#include "sim/boxes/history.h"
#include "sim/damage/fates.h"
#include "sim/parts.h"
#include "sim/possession/pilots.h"

static bool describe_player(rp_call *call, uint32_t index, rp_module_player *facts) {
    uint32_t count = 0;
    RP_EACH_CONTENDER (player, call->session) {
        if (count++ == index) {
            rp_module_player ours = {.id = player->entry.id,
                                     .team = player->entry.team,
                                     .body = player->body,
                                     .score = player->entry.score};
            return rp_call_fill(facts, &ours, sizeof ours);
        }
    }
    return false;
}

static void award(rp_call *call, uint32_t player, uint32_t points) {
    rp_mode_award(call->session, player, points);
}

static void finish(rp_call *call, uint32_t player, uint32_t team) {
    bool is_known = team <= call->session->wire.game->team_names.list.count;
    rp_mode_finish(call->session, player, is_known ? team : 0);
}

static void show_progress(rp_call *call, uint32_t done, uint32_t goal) {
    call->session->referee.progress.done = done;
    call->session->referee.progress.goal = goal;
}

static float draw(rp_call *call) {
    return rp_random_fraction(&call->stage->generator);
}

static uint32_t spawn(rp_call *call, uint32_t id, rp_module_vector position, float yaw) {
    uint16_t pawn = rp_call_number_of(call, RP_KEY_PAWN, id);
    if (!call->may_rearrange || pawn == RP_NONE) {
        return 0;
    }
    rp_arrangement arrangement = {.pawn = pawn,
                                  .position =
                                      rp_module_vector_within(position, RP_MAX_COORDINATE_METRES),
                                  .yaw = fmodf(rp_finite(yaw), 360 * RP_RADIANS_PER_DEGREE)};
    rp_actor *body = rp_world_spawn(call->session->world, &arrangement);
    if (body == NULL) {
        return 0;
    }
    rp_pawn_equip(call->stage, body, &call->session->wire.game->pawns[pawn]);
    return body->id;
}

static rp_actor *find_unplayed(const rp_call *call, uint32_t id) {
    rp_actor *body = call->may_rearrange ? rp_call_changeable(call, id) : NULL;
    return body != NULL && call->session->world->pilots[rp_actor_slot(id)] == 0 ? body : NULL;
}

static bool move_body(rp_call *call, uint32_t id, rp_module_vector position) {
    rp_actor *body = find_unplayed(call, id);
    if (body != NULL) {
        rp_body_of(body->state)->motion =
            (rp_motion){.position = rp_module_vector_within(position, RP_MAX_COORDINATE_METRES)};
        rp_history_restart(call->session->world, body);
    }
    return body != NULL;
}

static bool remove_body(rp_call *call, uint32_t id) {
    rp_actor *body = find_unplayed(call, id);
    if (body != NULL) {
        rp_body_retire(call->session->world, body);
    }
    return body != NULL;
}

static const rp_module_referee referee = {
    .size = sizeof(rp_module_referee),
    .player = describe_player,
    .award = award,
    .finish = finish,
    .show_progress = show_progress,
    .random = draw,
    .spawn = spawn,
    .move = move_body,
    .remove = remove_body,
};

static const rp_module_mode *rules_of(const rp_session *session) {
    static const rp_module_mode none;
    const rp_module_use *use = session->referee.mode->module;
    return use != NULL && use->part.table != NULL ? use->part.table : &none;
}

static rp_call call_in(rp_session *session, bool may_change, bool may_rearrange) {
    return (rp_call){.use = session->referee.mode->module,
                     .stage = &session->world->stage,
                     .session = session,
                     .may_change = may_change,
                     .may_rearrange = may_rearrange};
}

void rp_module_mode_begin(rp_session *session) {
    rp_call call = call_in(session, true, true);
    if (rules_of(session)->begin != NULL) {
        rules_of(session)->begin(&rp_module_engine, &referee, &call);
    }
}

void rp_module_mode_tick(rp_session *session) {
    rp_call call = call_in(session, true, true);
    if (rules_of(session)->tick != NULL) {
        rules_of(session)->tick(&rp_module_engine, &referee, &call);
    }
}

void rp_module_mode_hear_spawn(rp_session *session, uint32_t player, rp_actor_id body) {
    rp_call call = call_in(session, true, false);
    if (rules_of(session)->spawned != NULL) {
        rules_of(session)->spawned(&rp_module_engine, &referee, &call, player, body);
    }
}

void rp_module_mode_hear_death(rp_session *session, const rp_demise *demise) {
    rp_call call = call_in(session, false, false);
    rp_module_death death = {.size = sizeof death,
                             .body = demise->victim,
                             .player = demise->pilot,
                             .killer = demise->credit.killer.pilot};
    if (rules_of(session)->died != NULL) {
        rules_of(session)->died(&rp_module_engine, &referee, &call, &death);
    }
}
