// Brings each client to the present edition, and then to the coming one. A client is offered one at
// a time, so there is never doubt which a letter or a chunk belongs to.
#include "sim/parts.h"

rp_welcome rp_fetch_begin(rp_session *session, uint32_t connection, const rp_staging *staging) {
    rp_seat *seat = &session->seats[connection];
    const rp_bundle *bundle = staging->bundle;
    seat->fetch = (rp_fetch){.stage = RP_FETCH_UNDER_WAY,
                             .staging = *staging,
                             .began_tick = rp_session_now(session),
                             .earlier_bytes = seat->fetch.earlier_bytes + seat->sent_bytes};
    seat->sent_bytes = 0;
    seat->wanted_bytes = 0;
    return (rp_welcome){.tick_rate = session->wire.tick_rate,
                        .slot_count = staging->slot_count,
                        .level = staging->level,
                        .bundle_size = bundle->size,
                        .bundle_hash = {(uint32_t)bundle->hash, (uint32_t)(bundle->hash >> 32)},
                        .edition = staging->number};
}

// One who resumes has all that it had, but may have missed the word of a switch.
void rp_fetch_seat(rp_session *session, rp_player *player, uint32_t connection) {
    rp_fetch *fetch = &session->seats[connection].fetch;
    const rp_staging *present = &session->editions.present;
    if (fetch->stage == RP_FETCH_UNDER_WAY) {
        player->fluency = (rp_fluency){.present = fetch->staging.number};
        fetch->stage = RP_FETCH_IDLE;
    }
    if (present->number != 0) {
        rp_seat_send(session, connection,
                     &(rp_letter){.kind = RP_LETTER_SWITCHED,
                                  .changeover = {present->number, present->switch_tick}});
    }
}

static void note_agreement(const rp_session *session, rp_seat *seat) {
    uint32_t number = seat->fetch.staging.number;
    seat->fetch.stage = RP_FETCH_IDLE;
    if (number == session->editions.present.number) {
        seat->player->fluency.present = number;
    } else {
        seat->player->fluency.coming = number;
    }
}

bool rp_fetch_obey(rp_session *session, uint32_t connection, const rp_letter *letter) {
    rp_seat *seat = &session->seats[connection];
    if (seat->fetch.stage == RP_FETCH_UNDER_WAY && letter->kind == RP_LETTER_READY) {
        seat->fetch.stage = RP_FETCH_LOADED;
    } else if (seat->fetch.stage == RP_FETCH_TOLD && letter->kind == RP_LETTER_SWITCH &&
               letter->changeover.edition == seat->fetch.staging.number) {
        note_agreement(session, seat);
    } else {
        return false;
    }
    return true;
}

// NULL if the player's client needs none.
static const rp_staging *needed_by(const rp_session *session, const rp_player *player) {
    const rp_succession *editions = &session->editions;
    if (player->fluency.present != editions->present.number) {
        return &editions->present;
    }
    bool needs_coming =
        editions->coming.game != NULL && player->fluency.coming != editions->coming.number;
    return needs_coming ? &editions->coming : NULL;
}

static void offer(rp_session *session, uint32_t connection, const rp_staging *staging) {
    rp_letter letter = {.kind = RP_LETTER_NEW_GAME};
    letter.offer.terms = rp_fetch_begin(session, connection, staging);
    letter.offer.earlier_bytes = session->seats[connection].fetch.earlier_bytes;
    rp_seat_send(session, connection, &letter);
}

// Returns whether the client has the files that it needs.
static bool advance(rp_session *session, uint32_t connection) {
    rp_fetch *fetch = &session->seats[connection].fetch;
    const rp_staging *needed = needed_by(session, session->seats[connection].player);
    if (needed == NULL) {
        return true;
    }
    bool is_needed = fetch->staging.number == needed->number;
    if (fetch->stage == RP_FETCH_IDLE || (fetch->stage == RP_FETCH_LOADED && !is_needed)) {
        offer(session, connection, needed);
    } else if (fetch->stage == RP_FETCH_LOADED && needed->switch_tick != 0) {
        fetch->stage = RP_FETCH_TOLD;
        rp_seat_send(session, connection,
                     &(rp_letter){.kind = RP_LETTER_SWITCH,
                                  .changeover = {needed->number, needed->switch_tick}});
    }
    return is_needed && fetch->stage >= RP_FETCH_LOADED && needed == &session->editions.coming;
}

bool rp_fetches_advance(rp_session *session) {
    bool have_all_loaded = true;
    for (uint32_t index = 0; index < session->players.count; index++) {
        uint32_t connection = session->players.items[index]->connection;
        if (connection != RP_NO_SEAT) {
            have_all_loaded &= advance(session, connection);
        }
    }
    return have_all_loaded;
}
