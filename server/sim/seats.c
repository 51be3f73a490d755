// Connections: the handshake, the download of the game, and what arrives afterwards.
#include "sim/parts.h"

// For each connection. A client asks for a window at a time, so a slow one holds little memory.
enum { FILE_CHUNKS_IN_TICK = 16, FILE_CHUNK_BYTES = 1024 };

void rp_seat_send(const rp_session *session, uint32_t connection, const rp_letter *letter) {
    const rp_outlet *outlet = &session->options.outlet;
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    outlet->send(outlet->context, connection, RP_LANE_MESSAGES, buffer,
                 rp_letter_write(letter, buffer));
}

static void vacate(rp_session *session, uint32_t connection, rp_close_reason reason) {
    rp_seat seat = session->seats[connection];
    session->seats[connection] = (rp_seat){0};
    session->welcomed_count -= seat.phase >= RP_SEAT_WELCOMED;
    if (seat.player != NULL) {
        rp_player_leave(session, seat.player, reason);
    }
}

void rp_seat_close(rp_session *session, uint32_t connection, rp_close_reason reason) {
    session->options.outlet.close(session->options.outlet.context, connection, reason);
    vacate(session, connection, reason);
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

static void welcome(rp_session *session, uint32_t connection, const rp_hello *hello) {
    const rp_bundle *bundle = session->options.bundle;
    rp_seat *seat = &session->seats[connection];
    seat->phase = RP_SEAT_WELCOMED;
    seat->entry.id = ++session->last_player_id;
    memcpy(seat->entry.name, hello->name, sizeof seat->entry.name);
    session->welcomed_count++;
    rp_welcome terms = {.player = seat->entry.id,
                        .tick_rate = session->wire.tick_rate,
                        .slot_count = session->wire.slot_count,
                        .level = session->level,
                        .bundle_size = bundle->size,
                        .bundle_hash = {(uint32_t)bundle->hash, (uint32_t)(bundle->hash >> 32)}};
    rp_seat_send(session, connection, &(rp_letter){.kind = RP_LETTER_WELCOME, .welcome = terms});
}

static void answer_hello(rp_session *session, uint32_t connection, const rp_hello *hello) {
    if (!rp_hello_is_current(hello)) {
        refuse_version(session, connection, hello);
    } else if (session->welcomed_count == session->options.max_players) {
        rp_session_log(session, "refused %s: the server is full", hello->name);
        rp_seat_close(session, connection, RP_CLOSE_SERVER_FULL);
    } else {
        welcome(session, connection, hello);
    }
}

// False if the letter has no place here.
static bool obey_letter(rp_session *session, uint32_t connection, rp_letter *letter) {
    rp_seat *seat = &session->seats[connection];
    if (seat->phase == RP_SEAT_OPEN && letter->kind == RP_LETTER_HELLO) {
        answer_hello(session, connection, &letter->hello);
    } else if (seat->phase == RP_SEAT_WELCOMED && letter->kind == RP_LETTER_WANT_FILES &&
               letter->wanted_bytes > seat->wanted_bytes &&
               letter->wanted_bytes <= session->options.bundle->size) {
        seat->wanted_bytes = letter->wanted_bytes;
    } else if (seat->phase == RP_SEAT_WELCOMED && letter->kind == RP_LETTER_READY) {
        seat->phase = RP_SEAT_PLAYING;
        seat->player = rp_player_join(session, connection, &seat->entry);
    } else if (seat->phase == RP_SEAT_PLAYING && letter->kind == RP_LETTER_MESSAGE &&
               letter->message.message < session->wire.game->message_names.list.count) {
        rp_game_message_receive(session, seat->player, letter);
    } else {
        return false;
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
    if (!rp_inputs_read(&session->wire, &inputs, packet->bytes, packet->size)) {
        return false;
    }
    seat->heard_tick = rp_session_now(session);
    rp_inbox_receive(&seat->player->inbox, &inputs, rp_session_now(session));
    rp_feed_acknowledge(&seat->player->feed, &session->press, inputs.acknowledged,
                        inputs.lacks_basis);
    return true;
}

static bool take_packet(rp_session *session, const rp_arrival *packet) {
    if (packet->size > RP_MAX_PACKET_BYTES || packet->lane == RP_LANE_FILES) {
        return false;
    }
    return packet->lane == RP_LANE_STATE ? take_inputs(session, packet)
                                         : take_letter(session, packet);
}

void rp_session_receive(rp_session *session, const rp_arrival *arrival) {
    uint32_t connection = arrival->connection;
    if (connection >= session->options.max_connections) {
        return;
    }
    if (arrival->kind == RP_ARRIVAL_OPENED) {
        vacate(session, connection, RP_CLOSE_TIMED_OUT);
        session->seats[connection] =
            (rp_seat){.phase = RP_SEAT_OPEN, .heard_tick = rp_session_now(session)};
    } else if (arrival->kind == RP_ARRIVAL_CLOSED) {
        vacate(session, connection, arrival->reason);
    } else if (session->seats[connection].phase != RP_SEAT_FREE && !take_packet(session, arrival)) {
        rp_seat_close(session, connection, RP_CLOSE_BAD_PACKET);
    }
}

static void send_files(rp_session *session, uint32_t connection) {
    const rp_outlet *outlet = &session->options.outlet;
    rp_seat *seat = &session->seats[connection];
    for (int sent = 0; sent < FILE_CHUNKS_IN_TICK && seat->sent_bytes < seat->wanted_bytes;
         sent++) {
        uint32_t size = rp_min_u32(seat->wanted_bytes - seat->sent_bytes, FILE_CHUNK_BYTES);
        outlet->send(outlet->context, connection, RP_LANE_FILES,
                     session->options.bundle->bytes + seat->sent_bytes, size);
        seat->sent_bytes += size;
    }
}

void rp_seats_tick(rp_session *session) {
    uint32_t patience = RP_SILENCE_SECONDS * session->wire.tick_rate;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        const rp_seat *seat = &session->seats[connection];
        if (seat->phase != RP_SEAT_FREE && rp_session_now(session) - seat->heard_tick > patience) {
            rp_seat_close(session, connection, RP_CLOSE_TIMED_OUT);
        } else if (seat->phase == RP_SEAT_WELCOMED) {
            send_files(session, connection);
        }
    }
}
