// Who is let in, and as whom.
#include "sim/parts.h"

static bool is_same_account(const rp_credentials *first, const rp_credentials *second) {
    return first->account[0] != '\0' && strcmp(first->account, second->account) == 0;
}

static rp_player *player_with_account(const rp_session *session,
                                      const rp_credentials *credentials) {
    for (uint32_t index = 0; index < session->players.count; index++) {
        if (is_same_account(credentials, &session->players.items[index]->credentials)) {
            return session->players.items[index];
        }
    }
    return NULL;
}

// One who is about to take over a player shares that player's place.
static uint32_t places_taken(const rp_session *session, rp_visitor_role role,
                             rp_seat_phase least_phase) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < session->players.count; index++) {
        count += session->players.items[index]->credentials.role == role;
    }
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        const rp_seat *seat = &session->seats[connection];
        count += seat->phase >= least_phase && seat->player == NULL &&
                 seat->credentials.role == role && rp_player_find(session, seat->entry.id) == NULL;
    }
    return count;
}

static uint32_t places_left(const rp_session *session, rp_visitor_role role,
                            rp_seat_phase least_phase) {
    const rp_session_options *options = &session->options;
    uint32_t most = role == RP_ROLE_PLAYER ? options->max_players : options->max_spectators;
    return most - rp_min_u32(places_taken(session, role, least_phase), most);
}

static bool is_closed_to(const rp_session *session, rp_visitor_role role) {
    return role == RP_ROLE_PLAYER && rp_session_is_in_match(session) &&
           !rp_session_match(session)->allows_join_in_progress;
}

// Why a newcomer is refused, or 0.
static rp_close_reason obstacle_to(const rp_session *session, rp_visitor_role role) {
    if (places_left(session, role, RP_SEAT_WELCOMED) == 0) {
        return RP_CLOSE_SERVER_FULL;
    }
    return is_closed_to(session, role) ? RP_CLOSE_MATCH_IN_PROGRESS : 0;
}

uint32_t rp_session_free_places(const rp_session *session, rp_visitor_role role) {
    return is_closed_to(session, role) ? 0 : places_left(session, role, RP_SEAT_OPEN);
}

bool rp_session_knows(const rp_session *session, const rp_credentials *credentials) {
    return credentials->is_resuming ? rp_absence_knows(session, credentials->visit)
                                    : player_with_account(session, credentials) != NULL;
}

static void refuse_version(rp_session *session, uint32_t connection, const rp_hello *hello) {
    rp_session_log(session,
                   "refused a client with protocol %u and rules %u: this server has %d and %d",
                   hello->protocol, hello->rules, RP_PROTOCOL_VERSION, RP_RULES_VERSION);
    rp_seat_send(
        session, connection,
        &(rp_letter){.kind = RP_LETTER_WRONG_VERSION,
                     .hello = {.protocol = RP_PROTOCOL_VERSION, .rules = RP_RULES_VERSION}});
    rp_seat_close(session, connection, RP_CLOSE_WRONG_VERSION);
}

// What a token says stands above what the client does.
static void settle_identity(rp_seat *seat, const rp_hello *hello) {
    const rp_credentials *credentials = &seat->credentials;
    const char *name = rp_is_player_name(credentials->name) ? credentials->name : hello->name;
    memcpy(seat->entry.name, name, sizeof seat->entry.name);
    seat->entry.flags = credentials->role == RP_ROLE_SPECTATOR ? RP_ROSTER_SPECTATOR : 0;
}

static void close_earlier_attempts(rp_session *session, const rp_credentials *credentials) {
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        const rp_seat *seat = &session->seats[connection];
        if (seat->phase == RP_SEAT_WELCOMED && is_same_account(credentials, &seat->credentials)) {
            rp_seat_close(session, connection, RP_CLOSE_REPLACED);
        }
    }
}

static void welcome(rp_session *session, uint32_t connection, uint32_t id) {
    rp_seat *seat = &session->seats[connection];
    seat->phase = RP_SEAT_WELCOMED;
    seat->entry.id = id;
    rp_welcome terms = rp_fetch_begin(session, connection, &session->editions.present);
    terms.player = id;
    terms.role = seat->credentials.role;
    terms.grace_seconds = seat->credentials.visit != 0 ? session->options.grace_seconds : 0;
    rp_seat_send(session, connection, &(rp_letter){.kind = RP_LETTER_WELCOME, .welcome = terms});
}

void rp_admission_answer(rp_session *session, uint32_t connection, const rp_hello *hello) {
    if (!rp_hello_is_current(hello)) {
        refuse_version(session, connection, hello);
        return;
    }
    rp_seat *seat = &session->seats[connection];
    settle_identity(seat, hello);
    close_earlier_attempts(session, &seat->credentials);
    const rp_player *former = player_with_account(session, &seat->credentials);
    if (former != NULL && former->credentials.role == seat->credentials.role) {
        welcome(session, connection, former->entry.id);
        return;
    }
    rp_close_reason obstacle = obstacle_to(session, seat->credentials.role);
    if (obstacle != 0) {
        rp_session_log(session, "refused %s: %s", seat->entry.name, rp_close_reason_text(obstacle));
        rp_seat_close(session, connection, obstacle);
    } else {
        welcome(session, connection, ++session->last_player_id);
    }
}

// An account's first connection plays on until its second is ready to.
void rp_admission_complete(rp_session *session, uint32_t connection) {
    const rp_seat *seat = &session->seats[connection];
    rp_player *former = player_with_account(session, &seat->credentials);
    if (former != NULL && former->entry.id == seat->entry.id) {
        rp_farewell_note(session, former->credentials.visit, RP_CLOSE_REPLACED);
        rp_player_unseat(session, former, RP_CLOSE_REPLACED);
        rp_player_take_over(session, former, connection);
        return;
    }
    if (former != NULL) {
        rp_player_expel(session, former, RP_CLOSE_REPLACED);
    }
    rp_player_join(session, connection);
}
