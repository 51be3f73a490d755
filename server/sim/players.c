// Who plays, and which body each has.
#include "sim/parts.h"
#include "sim/possession/pilots.h"

void rp_players_tell(const rp_session *session, uint32_t team, const rp_letter *letter) {
    const rp_outlet *outlet = &session->options.outlet;
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    size_t size = rp_letter_write(letter, buffer);
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_player *player = session->players.items[index];
        if (team == 0 || player->entry.team == team) {
            outlet->send(outlet->context, player->connection, RP_LANE_MESSAGES, buffer, size);
        }
    }
}

static uint32_t smallest_team(const rp_session *session) {
    uint32_t team_count = session->wire.game->team_names.list.count;
    uint32_t sizes[RP_MAX_TEAMS + 1] = {0};
    for (uint32_t index = 0; index < session->players.count; index++) {
        sizes[session->players.items[index]->chosen_team]++;
    }
    uint32_t smallest = rp_min_u32(team_count, 1);
    for (uint32_t team = 2; team <= team_count; team++) {
        smallest = sizes[team] < sizes[smallest] ? team : smallest;
    }
    return smallest;
}

rp_player *rp_player_join(rp_session *session, uint32_t connection, const rp_roster_entry *entry) {
    rp_player *player = rp_pool_take_zeroed(&session->world->pool, sizeof *player);
    player->entry = *entry;
    player->connection = connection;
    player->respawn_tick = RP_NEVER;
    player->joined_tick = rp_session_now(session);
    player->chosen_pawn = session->pawn;
    player->chosen_team = session->is_scripted ? 0 : smallest_team(session);
    player->entry.team = player->chosen_team;
    rp_feed_create(&player->feed, &session->press);

    for (uint32_t index = 0; index < session->players.count; index++) {
        rp_letter other = {.kind = RP_LETTER_PLAYER,
                           .player = session->players.items[index]->entry};
        rp_seat_send(session, connection, &other);
    }
    *RP_LIST_PUSH(session->players) = player;
    rp_players_tell(session, 0, &(rp_letter){.kind = RP_LETTER_PLAYER, .player = player->entry});
    rp_session_log(session, "%s joined (%u of %u)", entry->name, session->players.count,
                   session->options.max_players);
    if (!session->is_scripted) {
        rp_match_admit(session, player);
    }
    return player;
}

static void remove_from_list(rp_session *session, const rp_player *player) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < session->players.count; index++) {
        if (session->players.items[index] != player) {
            session->players.items[kept++] = session->players.items[index];
        }
    }
    session->players.count = kept;
}

void rp_player_leave(rp_session *session, rp_player *player, rp_close_reason reason) {
    remove_from_list(session, player);
    rp_players_tell(
        session, 0,
        &(rp_letter){.kind = RP_LETTER_PLAYER_LEFT, .departure = {player->entry.id, reason}});
    if (reason == RP_CLOSE_LEFT) {
        rp_session_log(session, "%s left", player->entry.name);
    } else {
        rp_session_log(session, "%s was dropped: %s", player->entry.name,
                       rp_close_reason_text(reason));
    }
    if (session->is_scripted) {
        rp_player_quit(session, player);
    } else {
        rp_match_dismiss(session, player);
    }
    rp_feed_release(&player->feed, &session->press);
    rp_pool_give_back(&session->world->pool, player);
}

rp_player *rp_player_find(const rp_session *session, uint32_t id) {
    for (uint32_t index = 0; index < session->players.count; index++) {
        if (session->players.items[index]->entry.id == id) {
            return session->players.items[index];
        }
    }
    return NULL;
}

rp_player *rp_player_of(const rp_session *session, rp_actor_id body) {
    rp_player *player = body != 0 ? session->owners[rp_actor_slot(body)] : NULL;
    return player != NULL && player->body == body ? player : NULL;
}

void rp_player_possess(rp_session *session, rp_player *player, rp_actor_id body) {
    uint32_t slot = rp_actor_slot(body);
    rp_player_quit(session, player);
    player->body = body;
    session->owners[slot] = player;
    session->world->pilots[slot] = player->entry.id;
    session->world->turns[slot] = (rp_turn){.kind = RP_TURN_SILENT};
    session->world->stage.actors[slot].has_news = true;
}

void rp_player_quit(rp_session *session, rp_player *player) {
    rp_actor *body = rp_stage_find(&session->world->stage, player->body);
    if (body != NULL) {
        session->owners[rp_actor_slot(body->id)] = NULL;
        player->baggage = rp_pilot_quit(session->world, body);
    }
    player->body = 0;
}

void rp_players_hear_handover(void *context, const rp_handover *handover) {
    rp_session *session = context;
    rp_player *player = rp_player_of(session, handover->from);
    if (player == NULL) {
        return;
    }
    session->owners[rp_actor_slot(handover->from)] = NULL;
    player->body = handover->to;
    if (handover->to != 0) {
        session->owners[rp_actor_slot(handover->to)] = player;
    } else {
        player->baggage = *handover->baggage;
    }
}
