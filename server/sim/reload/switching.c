// The switch itself: a new world and press, and the players and the match moved into them.
#include "sim/parts.h"
#include "sim/reload/move.h"

static void renumber_inbox(const rp_renumbering *games, rp_inbox *inbox) {
    for (uint32_t index = 0; index < RP_INBOX_TICKS; index++) {
        rp_controls *controls = &inbox->inputs[index].controls;
        controls->held = rp_renumber_buttons(games, controls->held);
    }
    for (uint32_t count = inbox->run_commands; count != inbox->received_commands; count++) {
        rp_renumber_command(games, &inbox->commands[count % RP_MAX_PENDING_COMMANDS]);
    }
}

// One who had the session's pawn without choosing it follows the new game's.
static uint16_t pawn_after(const rp_session *session, const rp_move *move, const rp_player *player,
                           uint16_t former_default) {
    uint16_t pawn = RP_RENUMBER(&move->games, pawn_names, player->chosen_pawn);
    bool has_chosen = (player->choices_made >> RP_DOES_CHOOSE_PAWN & 1) != 0 ||
                      player->chosen_pawn != former_default;
    return has_chosen && pawn != RP_NONE &&
                   rp_mode_allows_pawn(move->games.to, session->referee.mode, pawn)
               ? pawn
               : session->pawn;
}

static rp_player *move_player(rp_session *session, const rp_move *move, const rp_player *old,
                              uint16_t former_default) {
    rp_player *player = rp_pool_take(&session->world->pool, sizeof *player);
    *player = *old;
    player->entry.team = rp_renumber_team(&move->games, old->entry.team);
    player->chosen_team = rp_renumber_team(&move->games, old->chosen_team);
    player->chosen_pawn = pawn_after(session, move, old, former_default);
    player->baggage = rp_move_baggage(move, &old->baggage);
    if (player->fluency.coming == session->editions.coming.number) {
        player->fluency.present = player->fluency.coming;
    }
    renumber_inbox(&move->games, &player->inbox);
    rp_player_relist(session, player);
    rp_feed_create(&player->feed, &session->press);
    player->feed.position = old->feed.position;
    if (player->body != 0) {
        session->owners[rp_actor_slot(player->body)] = player;
    }
    if (player->connection != RP_NO_SEAT) {
        session->seats[player->connection].player = player;
    }
    return player;
}

static void renumber_match(const rp_renumbering *games, rp_match *match) {
    uint32_t scores[RP_MAX_TEAMS + 1] = {0};
    for (uint32_t team = 0; team <= RP_MAX_TEAMS; team++) {
        scores[rp_renumber_team(games, team)] += match->team_scores[team];
    }
    memcpy(match->team_scores, scores, sizeof scores);
    match->state.winning_team = rp_renumber_team(games, match->state.winning_team);
    for (uint32_t index = 0; index < match->standings.count; index++) {
        rp_standing *standing = &match->standings.items[index];
        standing->team = rp_renumber_team(games, standing->team);
    }
}

static bool reorders_teams(const rp_renumbering *games) {
    bool reorders = false;
    for (uint32_t team = 1; team <= games->from->team_names.list.count; team++) {
        reorders |= rp_renumber_team(games, team) != team;
    }
    return reorders;
}

static void announce(const rp_session *session, const rp_renumbering *games) {
    const rp_staging *coming = &session->editions.coming;
    rp_players_tell(session, 0,
                    &(rp_letter){.kind = RP_LETTER_SWITCHED,
                                 .changeover = {coming->number, coming->switch_tick}});
    bool needs_briefing = reorders_teams(games) ||
                          (games->from->progression == NULL && games->to->progression != NULL);
    for (uint32_t index = 0; needs_briefing && index < session->players.count; index++) {
        rp_player_brief(session, session->players.items[index]);
    }
}

void rp_reload_switch(rp_session *session) {
    const rp_staging *coming = &session->editions.coming;
    const rp_seat *former_seats = session->seats;
    uint16_t former_default = session->pawn;
    rp_show_reload(session, coming->game);
    rp_move move = rp_move_begin(session->world, coming->game);
    move.from->observer.ruin = (rp_ruin_listener){0};
    rp_press_release(&session->press);

    rp_session_stage(session, coming);
    session->world->stage.tick = move.from->stage.tick;
    memcpy(session->seats, former_seats, session->options.max_connections * sizeof(rp_seat));
    for (uint32_t index = 0; index < session->players.count; index++) {
        session->players.items[index] =
            move_player(session, &move, session->players.items[index], former_default);
    }
    renumber_match(&move.games, &session->match);
    announce(session, &move.games);
    rp_move_into(&move, session->world);
    rp_waves_adopt(session);
    rp_world_destroy(move.from);
    rp_move_release(&move);
}
