// One WebSocket, from its upgrade to its close.
#include "base/system.h"
#include "websocket/parts.h"

#include <string.h>
#include <sys/socket.h>

enum { JOIN_SECONDS = 5, PULSE_SECONDS = 2, WRITES_IN_TURN = 64 };

// A proxy or a browser takes in much that the page has not yet seen, which the kernel here cannot
// know of. A pong shows that all before its ping has come through.
static const double ping_seconds = 0.5;
static const double overdue_seconds = 1;

void rp_socket_shut(rp_socket *socket) {
    if (socket->line != NULL) {
        rp_line_cut(socket->line, &(rp_ending){.reason = RP_CLOSE_TIMED_OUT});
    }
    socket->phase = RP_SOCKET_SHUT;
    shutdown(socket->descriptor, SHUT_RDWR);
}

static void begin_closing(rp_socket *socket) {
    if (socket->phase < RP_SOCKET_CLOSING) {
        socket->phase = RP_SOCKET_CLOSING;
        socket->deadline = rp_system_seconds() + RP_LINGER_SECONDS;
    }
}

static void end(rp_socket *socket, const rp_ending *ending) {
    if (socket->line != NULL) {
        rp_line_cut(socket->line, ending);
    } else if (socket->ending.reason == 0) {
        socket->ending = *ending;
    }
    begin_closing(socket);
}

static void blame(rp_socket *socket, rp_close_reason reason, const char *detail) {
    rp_ending ending = rp_ending_of(reason, detail);
    end(socket, &ending);
}

void rp_socket_close(rp_socket *socket, rp_close_reason reason) {
    if (socket->phase == RP_SOCKET_CONNECTED) {
        rp_socket_shut(socket);
    } else if (socket->line != NULL) {
        rp_line_close(socket->line, &(rp_ending){.reason = reason});
    } else {
        blame(socket, reason, "");
    }
}

static void take_join(rp_socket *socket, const rp_web_message *message) {
    rp_pass pass;
    rp_ending ending = rp_join_read(message, &pass);
    if (ending.reason != 0) {
        end(socket, &ending);
        return;
    }
    socket->line = rp_line_create();
    socket->phase = RP_SOCKET_WAITING;
    socket->deadline = rp_system_seconds() + RP_TIMEOUT_SECONDS;
    rp_dock_hand_over(socket->dock, socket->line, socket->client, &pass);
}

static bool can_afford(rp_socket *socket, size_t size) {
    bool is_within = rp_ration_take(&socket->ration, rp_system_seconds(), 1, size);
    if (!is_within) {
        blame(socket, RP_CLOSE_FLOODING, "");
    }
    return is_within;
}

static void take_message(rp_socket *socket, const rp_web_message *message) {
    if (socket->phase == RP_SOCKET_UPGRADED) {
        take_join(socket, message);
    } else if (socket->phase == RP_SOCKET_WAITING) {
        blame(socket, RP_CLOSE_BAD_PACKET, "nothing may be sent before the welcome");
    } else if (message->size < 2 || message->bytes[0] >= RP_LANE_COUNT) {
        blame(socket, RP_CLOSE_BAD_PACKET, "a message must be a lane and a packet");
    } else if (can_afford(socket, message->size)) {
        rp_line_receive(socket->line, message);
    }
}

// The library hands a frame over in as many pieces as it was read in.
static void take_piece(rp_socket *socket, const uint8_t *bytes, size_t size) {
    rp_web_message *message = &socket->partial;
    size_t missing = rp_lws.remaining_packet_payload(socket->handle);
    size_t room = RP_MAX_FRAME_BYTES - message->size;
    if (!rp_lws.frame_is_binary(socket->handle)) {
        blame(socket, RP_CLOSE_BAD_PACKET, "a message must be binary");
    } else if (size > room || missing > room - size) {
        blame(socket, RP_CLOSE_BAD_PACKET, "a message has at most 1141 bytes");
    } else if (missing == 0 && !rp_lws.is_final_fragment(socket->handle)) {
        blame(socket, RP_CLOSE_BAD_PACKET, "a message must be one frame");
    } else {
        if (size > 0) {
            memcpy(message->bytes + message->size, bytes, size);
            message->size += size;
        }
        if (missing == 0) {
            take_message(socket, message);
            message->size = 0;
        }
    }
}

_Static_assert(RP_MAX_FRAME_BYTES == 1141, "as a client is told above");

static void take_pong(rp_socket *socket, size_t size) {
    if (socket->phase == RP_SOCKET_WELCOMED && can_afford(socket, size)) {
        socket->awaits_pong = false;
        socket->deadline = rp_system_seconds() + RP_TIMEOUT_SECONDS;
    }
}

// The library answers it.
static void take_close(rp_socket *socket, const uint8_t *bytes, size_t size) {
    bool has_left = size >= 2 && (bytes[0] << 8 | bytes[1]) == LWS_CLOSE_STATUS_NORMAL;
    blame(socket, has_left ? RP_CLOSE_LEFT : RP_CLOSE_TIMED_OUT, "");
    socket->has_said_goodbye = true;
}

static bool wants_snapshots(const rp_socket *socket, double now) {
    return !socket->awaits_pong || now - socket->pinged_at < overdue_seconds;
}

static bool owes_pulse(const rp_socket *socket, double now) {
    return socket->phase == RP_SOCKET_WELCOMED && now - socket->pulsed_at >= PULSE_SECONDS;
}

static bool owes_ping(const rp_socket *socket, double now) {
    return socket->phase == RP_SOCKET_WELCOMED && !socket->awaits_pong &&
           now - socket->pinged_at >= ping_seconds;
}

static bool has_output(const rp_socket *socket, double now) {
    if (socket->has_said_goodbye || socket->phase == RP_SOCKET_SHUT) {
        return false;
    }
    if (socket->line == NULL) {
        return socket->ending.reason != 0;
    }
    return rp_line_has_output(socket->line, wants_snapshots(socket, now)) ||
           owes_ping(socket, now) || owes_pulse(socket, now);
}

void rp_socket_attend(rp_socket *socket, double now) {
    if (socket->line != NULL && rp_line_reason(socket->line) != 0) {
        begin_closing(socket);
    }
    if (now >= socket->deadline && socket->phase == RP_SOCKET_UPGRADED) {
        blame(socket, RP_CLOSE_TIMED_OUT, "no join has come");
    } else if (now >= socket->deadline && socket->phase != RP_SOCKET_SHUT) {
        rp_socket_shut(socket);
    }
    if (!socket->is_asking_to_write && has_output(socket, now)) {
        socket->is_asking_to_write = true;
        rp_lws.callback_on_writable(socket->handle);
    }
}

// The library keeps what the kernel does not take, and is not writable again until that has gone.
static bool write_frame(rp_socket *socket, enum lws_write_protocol kind, const uint8_t *bytes,
                        size_t size) {
    uint8_t frame[LWS_PRE + RP_MAX_FRAME_BYTES];
    memcpy(frame + LWS_PRE, bytes, size);
    return rp_lws.write(socket->handle, frame + LWS_PRE, size, kind) >= 0;
}

static bool write_message(rp_socket *socket, const rp_web_message *message, double now) {
    if (socket->phase == RP_SOCKET_WAITING) {
        socket->phase = RP_SOCKET_WELCOMED;
        socket->pinged_at = now;
        socket->pulsed_at = now;
    }
    return write_frame(socket, LWS_WRITE_BINARY, message->bytes, message->size);
}

// False if the library is to close the socket.
static bool write_next(rp_socket *socket, double now) {
    const uint8_t pulse = RP_MESSAGE_PULSE;
    if (owes_ping(socket, now)) {
        socket->awaits_pong = true;
        socket->pinged_at = now;
        // The library does not report a pong that is empty.
        return write_frame(socket, LWS_WRITE_PING, &pulse, 1);
    }
    if (owes_pulse(socket, now)) {
        socket->pulsed_at = now;
        return write_frame(socket, LWS_WRITE_BINARY, &pulse, 1);
    }
    rp_web_message message;
    rp_ending *ending = &socket->ending;
    rp_line_news news = RP_LINE_ENDED;
    if (socket->line != NULL) {
        news = rp_line_take_output(socket->line, wants_snapshots(socket, now), &message, ending);
    }
    if (news == RP_LINE_ENDED) {
        begin_closing(socket);
        socket->has_said_goodbye = true;
        rp_lws.close_reason(socket->handle,
                            (enum lws_close_status)(RP_CLOSE_CODE_BASE + ending->reason),
                            (uint8_t *)ending->detail, strlen(ending->detail));
        return false;
    }
    return news == RP_LINE_NOTHING || write_message(socket, &message, now);
}

static bool write_some(rp_socket *socket) {
    double now = rp_system_seconds();
    socket->is_asking_to_write = false;
    for (int count = 0; count < WRITES_IN_TURN && has_output(socket, now); count++) {
        if (count > 0 && rp_lws.send_pipe_choked(socket->handle)) {
            break;
        }
        if (!write_next(socket, now)) {
            return false;
        }
    }
    return true;
}

int rp_socket_handle(rp_socket *socket, enum lws_callback_reasons event, const void *bytes,
                     size_t size) {
    bool is_heard = socket->phase < RP_SOCKET_CLOSING;
    if (event == LWS_CALLBACK_ESTABLISHED && is_heard) {
        socket->phase = RP_SOCKET_UPGRADED;
        socket->deadline = rp_system_seconds() + JOIN_SECONDS;
    } else if (event == LWS_CALLBACK_RECEIVE && is_heard) {
        take_piece(socket, bytes, size);
    } else if (event == LWS_CALLBACK_RECEIVE_PONG) {
        take_pong(socket, size);
    } else if (event == LWS_CALLBACK_WS_PEER_INITIATED_CLOSE) {
        take_close(socket, bytes, size);
    } else if (event == LWS_CALLBACK_SERVER_WRITEABLE) {
        return write_some(socket) ? 0 : -1;
    }
    return 0;
}
