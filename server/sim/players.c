// Who plays, and which body each has.
#include "sim/parts.h"
#include "sim/possession/pilots.h"

static bool can_wait(rp_letter_kind kind) {
    return kind == RP_LETTER_PLAYER || kind == RP_LETTER_PLAYER_LEFT || kind == RP_LETTER_DEATH ||
           kind == RP_LETTER_KILL || kind == RP_LETTER_MESSAGE;
}

// To those on the team, or on any if it is 0, who have all the flags.
static void tell(const rp_session *session, uint32_t team, uint32_t flags,
                 const rp_letter *letter) {
    const rp_outlet *outlet = &session->options.outlet;
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    size_t size = rp_letter_write(letter, buffer);
    if (team == 0) {
        rp_session_tap_letter(session, letter);
    }
    if (session->players.count > RP_MOST_TOLD_AT_ONCE && team == 0 && flags == 0 &&
        can_wait(letter->kind)) {
        rp_mailbag_post(session->mailbag, buffer, size);
        return;
    }
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_player *player = session->players.items[index];
        if ((team == 0 || player->entry.team == team) && (player->entry.flags & flags) == flags &&
            player->connection != RP_NO_SEAT) {
            rp_mailbag_deliver(session->mailbag, player->connection);
            outlet->send(outlet->context, player->connection, RP_LANE_MESSAGES, buffer, size);
        }
    }
}

void rp_players_tell(const rp_session *session, uint32_t team, const rp_letter *letter) {
    tell(session, team, 0, letter);
}

void rp_player_catch_up(const rp_session *session, const rp_player *player) {
    if (player != NULL && player->connection != RP_NO_SEAT) {
        rp_mailbag_deliver(session->mailbag, player->connection);
    }
}

void rp_spectators_tell(const rp_session *session, const rp_letter *letter) {
    tell(session, 0, RP_ROSTER_SPECTATOR, letter);
}

// Only spectators know of spectators.
static void tell_of(const rp_session *session, const rp_player *player, const rp_letter *letter) {
    tell(session, 0, player->entry.flags & RP_ROSTER_SPECTATOR, letter);
}

void rp_player_publish(const rp_session *session, const rp_player *player) {
    tell_of(session, player, &(rp_letter){.kind = RP_LETTER_PLAYER, .player = player->entry});
}

static void add_to_pouch(void *pouch, const rp_letter *letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    rp_pouch_add(pouch, buffer, rp_letter_write(letter, buffer));
}

static void send_roster(const rp_session *session, const rp_player *player) {
    rp_pouch pouch = {.outlet = &session->options.outlet, .connection = player->connection};
    rp_letter letter = {.kind = RP_LETTER_PLAYER};
    rp_player_catch_up(session, player);
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_player *other = session->players.items[index];
        if (rp_player_is(player, RP_ROSTER_SPECTATOR) ||
            !rp_player_is(other, RP_ROSTER_SPECTATOR)) {
            letter.player = other->entry;
            add_to_pouch(&pouch, &letter);
        }
    }
    rp_pouch_send(&pouch);
}

static void send_show(const rp_session *session, const rp_player *player) {
    rp_pouch pouch = {.outlet = &session->options.outlet, .connection = player->connection};
    rp_show_recount(&session->show, add_to_pouch, &pouch);
    rp_pouch_send(&pouch);
}

// The match comes first, since a client takes a new phase to clear the scores.
void rp_player_brief(const rp_session *session, const rp_player *player) {
    const rp_match_state *match = &session->match.state;
    rp_career_tell(session, player);
    if (session->referee.mode != NULL) {
        rp_seat_send(
            session, player->connection,
            &(rp_letter){.kind = RP_LETTER_PROGRESS, .progress = session->referee.progress});
    }
    if (match->number != 0) {
        rp_seat_send(session, player->connection,
                     &(rp_letter){.kind = RP_LETTER_MATCH, .match = *match});
    }
    if (player->connection != RP_NO_SEAT) {
        send_roster(session, player);
        send_show(session, player);
    }
}

static void log_joining(const rp_session *session, const rp_player *player) {
    rp_session_summary summary = rp_session_summarize(session);
    if (rp_player_is(player, RP_ROSTER_SPECTATOR)) {
        rp_session_log(session, "%s watches (%u of %u)", player->entry.name,
                       summary.spectator_count, session->options.max_spectators);
    } else {
        rp_session_log(session, "%s joined (%u of %u)", player->entry.name, summary.player_count,
                       session->options.max_players);
    }
}

// Where in the directory that id is, or would be.
static uint32_t look_up(const rp_session *session, uint32_t id) {
    uint32_t first = 0;
    uint32_t end = session->directory.count;
    while (first < end) {
        uint32_t middle = (first + end) / 2;
        if (session->directory.items[middle].id < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static void add_to_lists(rp_session *session, rp_player *player) {
    *RP_LIST_PUSH(session->players) = player;
    rp_listing *place = RP_LIST_PUSH(session->directory);
    for (; place != session->directory.items && place[-1].id > player->entry.id; place--) {
        place[0] = place[-1];
    }
    *place = (rp_listing){player->entry.id, player};
}

void rp_player_relist(rp_session *session, rp_player *player) {
    session->directory.items[look_up(session, player->entry.id)].player = player;
}

void rp_player_join(rp_session *session, uint32_t connection) {
    const rp_seat *seat = &session->seats[connection];
    rp_player *player = rp_pool_take_zeroed(&session->world->pool, sizeof *player);
    player->entry = seat->entry;
    player->credentials = seat->credentials;
    player->career = seat->career;
    player->connection = RP_NO_SEAT;
    player->respawn_tick = RP_NEVER;
    player->joined_tick = rp_session_now(session);
    player->chosen_pawn = session->pawn;
    player->chosen_team = rp_team_for_newcomer(session, &seat->credentials);
    player->entry.team = player->chosen_team;
    rp_feed_create(&player->feed, &session->press);
    add_to_lists(session, player);
    rp_player_seat(session, player, connection);
    log_joining(session, player);
    if (!session->is_scripted && !rp_player_is(player, RP_ROSTER_SPECTATOR)) {
        rp_match_admit(session, player);
    }
}

// It keeps its name and team, whatever the new token says.
void rp_player_take_over(rp_session *session, rp_player *player, uint32_t connection) {
    player->credentials.visit = session->seats[connection].credentials.visit;
    player->view = (rp_view){0};
    player->vote = (rp_vote){0};
    memset(&player->inbox, 0, sizeof player->inbox);
    rp_idleness_end(&player->idleness);
    rp_feed_release(&player->feed, &session->press);
    rp_feed_create(&player->feed, &session->press);
    if (rp_stage_find(&session->world->stage, player->body) != NULL) {
        session->world->turns[rp_actor_slot(player->body)] = (rp_turn){.kind = RP_TURN_SILENT};
    }
    rp_player_seat(session, player, connection);
    rp_session_log(session, "%s came back on a new connection", player->entry.name);
}

static void remove_from_lists(rp_session *session, const rp_player *player) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < session->players.count; index++) {
        if (session->players.items[index] != player) {
            session->players.items[kept++] = session->players.items[index];
        }
    }
    session->players.count = kept;
    uint32_t place = look_up(session, player->entry.id);
    rp_listing *listing = &session->directory.items[place];
    memmove(listing, listing + 1, (--session->directory.count - place) * sizeof *listing);
}

void rp_player_leave(rp_session *session, rp_player *player, rp_close_reason reason) {
    remove_from_lists(session, player);
    session->away_count -= rp_player_is(player, RP_ROSTER_AWAY);
    rp_farewell_note(session, player->credentials.visit, reason);
    tell_of(session, player,
            &(rp_letter){.kind = RP_LETTER_PLAYER_LEFT, .departure = {player->entry.id, reason}});
    if (reason == RP_CLOSE_LEFT) {
        rp_session_log(session, "%s left", player->entry.name);
    } else {
        rp_session_log(session, "%s was dropped: %s", player->entry.name,
                       rp_close_reason_text(reason));
    }
    if (session->is_scripted) {
        rp_player_quit(session, player);
    } else if (!rp_player_is(player, RP_ROSTER_SPECTATOR)) {
        rp_match_dismiss(session, player);
    }
    rp_feed_release(&player->feed, &session->press);
    rp_pool_give_back(&session->world->pool, player);
}

void rp_player_expel(rp_session *session, rp_player *player, rp_close_reason reason) {
    rp_player_unseat(session, player, reason);
    rp_player_leave(session, player, reason);
}

rp_player *rp_player_find(const rp_session *session, uint32_t id) {
    uint32_t place = look_up(session, id);
    bool is_listed = place < session->directory.count && session->directory.items[place].id == id;
    return is_listed ? session->directory.items[place].player : NULL;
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
