// Gives players their bodies, and takes them away.
#include "sim/parts.h"

void rp_life_end(rp_session *session, rp_player *player) {
    rp_actor *body = rp_stage_find(&session->world->stage, player->body);
    rp_player_possess(session, player, 0);
    if (body != NULL) {
        rp_world_remove(session->world, body);
    }
}

void rp_life_begin(rp_session *session, rp_player *player) {
    rp_world *world = session->world;
    rp_life_end(session, player);
    if (player->entry.team != player->chosen_team) {
        player->entry.team = player->chosen_team;
        rp_players_tell(session, 0,
                        &(rp_letter){.kind = RP_LETTER_PLAYER, .player = player->entry});
    }
    rp_arrangement arrangement = rp_spawn_place(world);
    arrangement.pawn = player->chosen_pawn;
    arrangement.team = player->entry.team;
    rp_actor *body = rp_world_spawn(world, &arrangement);
    player->respawn_tick = RP_NEVER;
    player->attacker = 0;
    rp_player_possess(session, player, body->id);
    rp_pawn_equip(&world->stage, body, &session->wire.game->pawns[arrangement.pawn]);
}

void rp_lives_tick(rp_session *session) {
    uint32_t now = rp_session_now(session);
    for (uint32_t index = 0; index < session->players.count; index++) {
        rp_player *player = session->players.items[index];
        const rp_actor *body = rp_stage_find(&session->world->stage, player->body);
        if (player->respawn_tick <= now) {
            rp_life_begin(session, player);
        } else if (player->respawn_tick == RP_NEVER && rp_body_of(body->state)->is_dead) {
            player->respawn_tick =
                now + rp_session_ticks(session, session->wire.game->match.respawn_seconds);
        }
    }
}
