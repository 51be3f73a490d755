// Connections: the handshake, the download of the game, and what arrives afterwards.
#include "sim/parts.h"

// For each connection. A client asks for a window at a time, so a slow one holds little memory.
enum { FILE_CHUNKS_IN_TICK = 16, FILE_CHUNK_BYTES = 1024 };

// Many downloads at once share so many, but each keeps enough for the slowest rate below.
enum { SHARED_CHUNKS_IN_TICK = 512, LEAST_CHUNKS_IN_TICK = 2 };

// A connection has this long to join, and the time that the game's files take at the slowest rate.
enum { JOINING_SECONDS = 30, SLOWEST_BYTES_IN_SECOND = 32 << 10 };

void rp_outlet_send_letter(const rp_outlet *outlet, uint32_t connection, const rp_letter *letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    outlet->send(outlet->context, connection, RP_LANE_MESSAGES, buffer,
                 rp_letter_write(letter, buffer));
}

void rp_seat_send(const rp_session *session, uint32_t connection, const rp_letter *letter) {
    if (connection != RP_NO_SEAT) {
        rp_mailbag_deliver(session->mailbag, connection);
        rp_outlet_send_letter(&session->options.outlet, connection, letter);
    }
}

static void vacate(rp_session *session, uint32_t connection, rp_close_reason reason) {
    rp_player *player = session->seats[connection].player;
    session->seats[connection] = (rp_seat){0};
    rp_mailbag_unsubscribe(session->mailbag, connection);
    if (player != NULL) {
        rp_absence_begin(session, player, reason);
    }
}

void rp_seat_close(rp_session *session, uint32_t connection, rp_close_reason reason) {
    session->options.outlet.close(session->options.outlet.context, connection, reason);
    vacate(session, connection, reason);
}

static bool obey_message(rp_session *session, rp_player *player, rp_letter *letter) {
    rp_sent_form form = rp_reload_read_message(session, &letter->message);
    if (form == RP_SENT_READABLE) {
        rp_game_message_receive(session, player, letter);
    }
    return form != RP_SENT_MALFORMED;
}

static bool obey_player(rp_session *session, rp_player *player, rp_letter *letter) {
    bool is_spectator = rp_player_is(player, RP_ROSTER_SPECTATOR);
    if (letter->kind == RP_LETTER_MESSAGE) {
        return obey_message(session, player, letter);
    }
    if (letter->kind == RP_LETTER_READINESS && !is_spectator) {
        rp_match_set_ready(session, player, letter->is_ready != 0);
    } else if (letter->kind == RP_LETTER_VOTE && !is_spectator) {
        return rp_show_take_vote(player, letter->vote);
    } else {
        return letter->kind == RP_LETTER_VIEW && is_spectator &&
               rp_spectator_choose_view(player, &letter->view);
    }
    return true;
}

// False if the letter has no place here.
static bool obey_letter(rp_session *session, uint32_t connection, rp_letter *letter) {
    rp_seat *seat = &session->seats[connection];
    if (seat->phase == RP_SEAT_OPEN && letter->kind == RP_LETTER_HELLO) {
        rp_admission_answer(session, connection, &letter->hello);
    } else if (seat->fetch.stage == RP_FETCH_UNDER_WAY && letter->kind == RP_LETTER_WANT_FILES &&
               letter->wanted_bytes > seat->wanted_bytes &&
               letter->wanted_bytes <= seat->fetch.staging.bundle->size) {
        seat->wanted_bytes = letter->wanted_bytes;
    } else if (seat->phase == RP_SEAT_WELCOMED && letter->kind == RP_LETTER_READY) {
        rp_admission_complete(session, connection);
    } else {
        return seat->phase == RP_SEAT_PLAYING && (rp_fetch_obey(session, connection, letter) ||
                                                  obey_player(session, seat->player, letter));
    }
    return true;
}

static bool take_letter(rp_session *session, const rp_arrival *packet) {
    rp_letter letter;
    session->seats[packet->connection].heard_tick = rp_session_now(session);
    return rp_letter_read(&letter, packet->bytes, packet->size) &&
           obey_letter(session, packet->connection, &letter);
}

// These arrive while the packet is being read.
static void prefetch_for_inputs(const rp_session *session, const rp_player *player) {
    const rp_inbox *inbox = &player->inbox;
    uint32_t number = session->press.gallery.number;
    rp_prefetch(player, offsetof(rp_player, inbox.inputs));
    rp_prefetch(&inbox->inputs[(rp_session_now(session) + 1) % RP_INBOX_TICKS],
                4 * sizeof *inbox->inputs);
    rp_prefetch(&player->feed, offsetof(rp_feed, own));
    rp_prefetch(&player->feed.own[number % RP_SNAPSHOT_RING], 1);
    rp_prefetch(&player->feed.receipts[number % RP_RECEIPT_RING], 1);
}

static bool take_inputs(rp_session *session, const rp_arrival *packet) {
    rp_seat *seat = &session->seats[packet->connection];
    rp_input_packet inputs;
    if (seat->player == NULL) {
        return true;
    }
    prefetch_for_inputs(session, seat->player);
    rp_sent_form form = rp_reload_read_inputs(session, packet, &inputs);
    seat->heard_tick = rp_session_now(session);
    if (form != RP_SENT_READABLE) {
        return form == RP_SENT_OUTDATED;
    }
    rp_news_queue_prefetch(&seat->player->feed.news[RP_STREAM_OWN]);
    rp_news_queue_prefetch(&seat->player->feed.news[RP_STREAM_OTHERS]);
    rp_inbox_receive(&seat->player->inbox, &inputs, rp_session_now(session));
    seat->player->feed.meter.latest_lost_count = inputs.lost_count;
    rp_feed_note_forecast(&seat->player->feed, &session->wire, &inputs);
    rp_feed_acknowledge(&seat->player->feed, &session->press, inputs.acknowledged,
                        inputs.lacks_basis);
    return true;
}

static bool take_packet(rp_session *session, const rp_arrival *packet) {
    if (packet->size > RP_MAX_PACKET_BYTES || packet->lane == RP_LANE_FILES) {
        return false;
    }
    if (packet->lane == RP_LANE_ART) {
        return true;
    }
    return packet->lane == RP_LANE_STATE ? take_inputs(session, packet)
                                         : take_letter(session, packet);
}

static void open_seat(rp_session *session, uint32_t connection, const rp_credentials *credentials) {
    uint32_t now = rp_session_now(session);
    rp_seat *seat = &session->seats[connection];
    *seat = (rp_seat){.phase = RP_SEAT_OPEN, .heard_tick = now, .opened_tick = now};
    if (credentials != NULL) {
        seat->credentials = *credentials;
    }
    if (seat->credentials.is_resuming) {
        rp_absence_resume(session, connection);
    }
}

void rp_session_receive(rp_session *session, const rp_arrival *arrival) {
    uint32_t connection = arrival->connection;
    if (connection >= session->options.max_connections) {
        return;
    }
    if (arrival->kind == RP_ARRIVAL_OPENED) {
        vacate(session, connection, RP_CLOSE_TIMED_OUT);
        open_seat(session, connection, arrival->credentials);
        rp_career_ask(session, &session->seats[connection].credentials);
    } else if (arrival->kind == RP_ARRIVAL_CLOSED) {
        vacate(session, connection, arrival->reason);
    } else if (session->seats[connection].phase != RP_SEAT_FREE && !take_packet(session, arrival)) {
        rp_seat_close(session, connection, RP_CLOSE_BAD_PACKET);
    }
}

static void send_chunks(rp_seat *seat, const rp_outlet *outlet, uint32_t connection,
                        const rp_bundle *bundle, uint32_t most) {
    for (uint32_t sent = 0; sent < most && seat->sent_bytes < seat->wanted_bytes; sent++) {
        uint32_t size = rp_min_u32(seat->wanted_bytes - seat->sent_bytes, FILE_CHUNK_BYTES);
        outlet->send(outlet->context, connection, RP_LANE_FILES, bundle->bytes + seat->sent_bytes,
                     size);
        seat->sent_bytes += size;
    }
}

void rp_seat_send_files(rp_seat *seat, const rp_outlet *outlet, uint32_t connection,
                        const rp_bundle *bundle) {
    send_chunks(seat, outlet, connection, bundle, FILE_CHUNKS_IN_TICK);
}

static uint32_t chunks_for_each(const rp_session *session) {
    uint32_t count = 0;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        count += session->seats[connection].sent_bytes < session->seats[connection].wanted_bytes;
    }
    uint32_t share = SHARED_CHUNKS_IN_TICK / rp_max_u32(count, 1);
    return rp_min_u32(rp_max_u32(share, LEAST_CHUNKS_IN_TICK), FILE_CHUNKS_IN_TICK);
}

static bool has_dawdled(const rp_session *session, const rp_seat *seat) {
    uint32_t seconds = JOINING_SECONDS + seat->fetch.staging.bundle->size / SLOWEST_BYTES_IN_SECOND;
    uint32_t began = seat->phase == RP_SEAT_PLAYING ? seat->fetch.began_tick : seat->opened_tick;
    return rp_session_now(session) - began > seconds * session->wire.tick_rate;
}

void rp_seats_tick(rp_session *session) {
    uint32_t chunks = 0; // worked out when it is first needed
    uint32_t patience = RP_SILENCE_SECONDS * session->wire.tick_rate;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        const rp_seat *seat = &session->seats[connection];
        bool is_fetching = seat->phase != RP_SEAT_FREE && seat->fetch.stage == RP_FETCH_UNDER_WAY;
        if (seat->phase != RP_SEAT_FREE && rp_session_now(session) - seat->heard_tick > patience) {
            rp_seat_close(session, connection, RP_CLOSE_TIMED_OUT);
        } else if (is_fetching && has_dawdled(session, seat)) {
            rp_seat_close(session, connection, RP_CLOSE_TOO_SLOW);
        } else if (is_fetching) {
            chunks = chunks != 0 ? chunks : chunks_for_each(session);
            send_chunks(&session->seats[connection], &session->options.outlet, connection,
                        seat->fetch.staging.bundle, chunks);
        }
    }
}
