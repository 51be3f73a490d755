// Gives players their bodies, and takes them away.
#include "sim/parts.h"
#include "sim/possession/pilots.h"

void rp_life_end(rp_session *session, rp_player *player) {
    rp_player_quit(session, player);
    rp_actor *body = rp_stage_find(&session->world->stage, player->own_body);
    player->own_body = 0;
    if (body != NULL) {
        rp_body_retire(session->world, body);
    }
}

// Where every slot is taken, it tries again in the next tick.
static void spawn(rp_session *session, rp_player *player) {
    rp_world *world = session->world;
    if (player->entry.team != player->chosen_team) {
        player->entry.team = player->chosen_team;
        rp_player_publish(session, player);
    }
    rp_arrangement arrangement = rp_spawn_place(world, player->chosen_pawn);
    arrangement.team = player->entry.team;
    rp_actor *body = rp_world_spawn(world, &arrangement);
    if (body == NULL) {
        player->respawn_tick = rp_session_now(session);
        return;
    }
    player->respawn_tick = RP_NEVER;
    player->own_body = body->id;
    rp_player_possess(session, player, body->id);
    rp_pawn_equip(&world->stage, body, &session->wire.game->pawns[arrangement.pawn]);
    rp_career_equip(session, player, body);
    rp_pilot_move_in(world, body, &player->baggage);
    rp_referee_equip(session, player, body);
}

void rp_life_begin(rp_session *session, rp_player *player) {
    rp_life_end(session, player);
    player->baggage.is_packed = false;
    spawn(session, player);
}

static void respawn(rp_session *session, rp_player *player) {
    const rp_possession_rules *rules = session->wire.game->possession;
    if (player->own_body != 0 && !rp_referee_grant_life(session, player)) {
        return;
    }
    rp_life_end(session, player);
    player->baggage.is_packed &= rules != NULL && rules->keeps_over_respawn;
    spawn(session, player);
}

void rp_lives_tick(rp_session *session) {
    uint32_t now = rp_session_now(session);
    RP_EACH_CONTENDER (player, session) {
        const rp_actor *body = rp_stage_find(&session->world->stage, player->body);
        if (body != NULL && !rp_body_of(body->state)->is_dead) {
            player->respawn_tick = RP_NEVER;
        } else if (player->respawn_tick <= now) {
            respawn(session, player);
        } else if (player->respawn_tick == RP_NEVER) {
            player->respawn_tick =
                now + rp_session_ticks(session, rp_session_match(session)->respawn_seconds);
        }
    }
}
