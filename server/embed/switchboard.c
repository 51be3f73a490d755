#include "embed/switchboard.h"

#include "embed/game.h"

#include <stdlib.h>

enum { JOINS_A_MINUTE = 60, CONNECTIONS_AN_ADDRESS = 32 };

void rp_switchboard_create(rp_switchboard *board, uint32_t line_count, rp_edition *art) {
    *board = (rp_switchboard){.line_count = line_count,
                              .slots = rp_allocate(line_count, sizeof(rp_pipe_slot))};
    rp_courier_stock(&board->courier, art);
}

void rp_switchboard_release(rp_switchboard *board) {
    for (uint32_t line = 0; line < board->line_count; line++) {
        if (board->slots[line].pipe != NULL) {
            rp_pipe_close(board->slots[line].pipe, RP_CLOSE_SERVER_STOPPED);
        }
    }
    rp_listener_destroy(board->listener);
    rp_courier_release(&board->courier);
    free(board->slots);
}

static void send_packet(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    const rp_switchboard *board = context;
    if (connection < board->line_count) {
        rp_outlet udp = rp_listener_outlet(board->listener);
        udp.send(udp.context, connection, lane, bytes, size);
        return;
    }
    const rp_pipe_slot *slot = &board->slots[connection - board->line_count];
    if (slot->pipe != NULL && slot->closing == 0) {
        rp_pipe_send(slot->pipe, lane, bytes, size);
    }
}

// A pipe goes with the next flush, since the session may still be reading one of its packets.
static void close_connection(void *context, uint32_t connection, rp_close_reason reason) {
    rp_switchboard *board = context;
    rp_courier_forget(&board->courier, connection);
    if (connection < board->line_count) {
        rp_outlet udp = rp_listener_outlet(board->listener);
        udp.close(udp.context, connection, reason);
    } else {
        board->slots[connection - board->line_count].closing = reason;
    }
}

rp_outlet rp_switchboard_outlet(rp_switchboard *board) {
    return (rp_outlet){board, send_packet, close_connection};
}

rp_link rp_switchboard_open_link(rp_switchboard *board) {
    rp_link link;
    rp_pipe *pipe = rp_pipe_create(&link);
    for (uint32_t line = 0; line < board->line_count; line++) {
        if (board->slots[line].pipe == NULL) {
            board->slots[line] = (rp_pipe_slot){.pipe = pipe};
            return link;
        }
    }
    rp_pipe_close(pipe, RP_CLOSE_SERVER_FULL);
    return link;
}

bool rp_switchboard_listen(rp_switchboard *board, const rp_server_listen_options *options,
                           rp_server_error *error) {
    rp_address address;
    if (board->listener != NULL) {
        return rp_embed_fail(error, RP_ERROR_ALREADY_CONNECTED, "the server already listens");
    }
    if (!rp_address_parse(options->address, &address)) {
        return rp_embed_fail(error, RP_ERROR_ADDRESS, "\"%s\" is not A.B.C.D:PORT",
                             options->address);
    }
    if (!rp_address_is_loopback(address) && !options->is_open) {
        return rp_embed_fail(error, RP_ERROR_ADDRESS,
                             "other machines can reach %s: set is_open to admit anyone",
                             options->address);
    }
    char cause[sizeof error->text];
    rp_door_policy policy = {.joins_a_minute = JOINS_A_MINUTE,
                             .connections_an_address = CONNECTIONS_AN_ADDRESS};
    rp_address_set_parse("127.0.0.0/8", &policy.exempt, cause, sizeof cause);
    board->listener = rp_listener_create(address, board->line_count, &policy, cause, sizeof cause);
    return board->listener != NULL || rp_embed_fail(error, RP_ERROR_NETWORK, "%s", cause);
}

static void pass_on(rp_switchboard *board, rp_session *session, const rp_arrival *arrival) {
    if (arrival->kind != RP_ARRIVAL_PACKET) {
        rp_courier_forget(&board->courier, arrival->connection);
    }
    if (arrival->kind == RP_ARRIVAL_PACKET && arrival->lane == RP_LANE_ART) {
        rp_courier_hear(&board->courier, arrival);
    } else {
        rp_session_receive(session, arrival);
    }
}

static void receive_udp(rp_switchboard *board, rp_session *session, double now) {
    for (rp_arrival arrival; rp_listener_poll(board->listener, now, &arrival);) {
        if (arrival.kind == RP_ARRIVAL_OPENED && arrival.credentials != NULL) {
            rp_listener_grant_ticket(board->listener, arrival.connection, arrival.credentials);
        }
        pass_on(board, session, &arrival);
    }
}

void rp_switchboard_receive(rp_switchboard *board, rp_session *session, double now) {
    if (board->listener != NULL) {
        receive_udp(board, session, now);
    }
    for (uint32_t line = 0; line < board->line_count; line++) {
        rp_pipe_slot *slot = &board->slots[line];
        for (rp_arrival arrival;
             slot->pipe != NULL && slot->closing == 0 && rp_pipe_poll(slot->pipe, &arrival);) {
            arrival.connection = board->line_count + line;
            pass_on(board, session, &arrival);
            if (arrival.kind == RP_ARRIVAL_CLOSED) {
                slot->closing = arrival.reason;
            }
        }
    }
}

void rp_switchboard_flush(rp_switchboard *board) {
    rp_outlet outlet = rp_switchboard_outlet(board);
    rp_courier_deliver(&board->courier, &outlet);
    if (board->listener != NULL) {
        rp_listener_flush(board->listener);
    }
    for (uint32_t line = 0; line < board->line_count; line++) {
        rp_pipe_slot *slot = &board->slots[line];
        if (slot->pipe != NULL && slot->closing != 0) {
            rp_pipe_close(slot->pipe, slot->closing);
            *slot = (rp_pipe_slot){0};
        }
    }
}
