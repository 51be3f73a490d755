#include "websocket/dock.h"

#include "udp/door.h"

#include <assert.h>
#include <pthread.h>

// So that no client holds up a tick. The rest waits for the next.
enum { MESSAGES_IN_ROUND = 64, CALLERS_IN_ROUND = 128 };

// For a token whose time has not yet come. A client on UDP asks again as often.
static const double retry_seconds = 0.25;

typedef struct {
    rp_line *line;
    rp_address address;
    rp_pass pass;
    double due_at;
} caller;

typedef struct {
    rp_line *line; // NULL while it is free
    rp_address address;
    rp_ticket ticket;
} berth;

struct rp_dock {
    rp_dock_options options;
    rp_door *door;

    pthread_mutex_t lock; // for the newcomers alone
    RP_LIST(caller) newcomers;

    RP_LIST(caller) callers; // the oldest first
    RP_LIST(berth) berths;
    rp_dock_counts counts;
    uint64_t round;
    bool has_output;

    // How far a round of polling has come.
    uint32_t next_berth;
    uint32_t taken_count; // from that berth
    uint32_t answered_count;
    rp_web_message message;
};

rp_dock *rp_dock_create(const rp_dock_options *options) {
    rp_dock *dock = rp_allocate(1, sizeof *dock);
    dock->options = *options;
    dock->door = rp_listener_door(options->listener);
    pthread_mutex_init(&dock->lock, NULL);
    return dock;
}

void rp_dock_hand_over(rp_dock *dock, rp_line *line, rp_address address, const rp_pass *pass) {
    pthread_mutex_lock(&dock->lock);
    *RP_LIST_PUSH(dock->newcomers) = (caller){.line = line, .address = address, .pass = *pass};
    pthread_mutex_unlock(&dock->lock);
    dock->options.wake(dock->options.context);
}

static void gather_newcomers(rp_dock *dock) {
    pthread_mutex_lock(&dock->lock);
    for (uint32_t index = 0; index < dock->newcomers.count; index++) {
        *RP_LIST_PUSH(dock->callers) = dock->newcomers.items[index];
    }
    dock->newcomers.count = 0;
    pthread_mutex_unlock(&dock->lock);
}

void rp_dock_destroy(rp_dock *dock) {
    if (dock == NULL) {
        return;
    }
    gather_newcomers(dock);
    for (uint32_t index = 0; index < dock->callers.count; index++) {
        rp_line_let_go(dock->callers.items[index].line);
    }
    for (uint32_t index = 0; index < dock->berths.count; index++) {
        if (dock->berths.items[index].line != NULL) {
            rp_line_let_go(dock->berths.items[index].line);
        }
    }
    pthread_mutex_destroy(&dock->lock);
    rp_free(dock->newcomers.items);
    rp_free(dock->callers.items);
    rp_free(dock->berths.items);
    rp_free(dock);
}

static berth *berth_of(const rp_dock *dock, uint32_t connection) {
    assert(connection - dock->options.first_connection < dock->berths.count);
    return &dock->berths.items[connection - dock->options.first_connection];
}

// A frame's own header is 2 bytes, and 2 more for a long message.
static size_t framed_size(const rp_web_message *message) {
    const size_t longest_short_message = 125;
    return message->size + (message->size > longest_short_message ? 4 : 2);
}

static void send_message(rp_dock *dock, rp_line *line, rp_lane lane,
                         const rp_web_message *message) {
    dock->counts.dropped_snapshots += rp_line_send(line, lane, message, dock->round);
    dock->counts.wire.datagrams_sent++;
    dock->counts.wire.bytes_sent += framed_size(message);
    dock->has_output = true;
}

static void part_with(rp_dock *dock, rp_line *line, const rp_ending *ending) {
    rp_line_close(line, ending);
    rp_line_let_go(line);
    dock->has_output = true;
}

static uint32_t open_berth(rp_dock *dock, const caller *guest, const rp_ticket *ticket) {
    uint32_t index = 0;
    while (index < dock->berths.count && dock->berths.items[index].line != NULL) {
        index++;
    }
    berth *place =
        index < dock->berths.count ? &dock->berths.items[index] : RP_LIST_PUSH(dock->berths);
    *place = (berth){guest->line, guest->address, *ticket};
    dock->counts.connection_count++;
    rp_web_message welcome = rp_web_message_of_welcome(ticket);
    send_message(dock, guest->line, RP_LANE_MESSAGES, &welcome);
    return dock->options.first_connection + index;
}

typedef enum { CALLER_WAITS, CALLER_IS_GONE, CALLER_IS_IN } caller_fate;

static caller_fate answer(rp_dock *dock, caller *guest, double now, rp_arrival *arrival) {
    if (rp_line_reason(guest->line) != 0) {
        rp_line_let_go(guest->line);
        return CALLER_IS_GONE;
    }
    if (now < guest->due_at || dock->answered_count == CALLERS_IN_ROUND) {
        return CALLER_WAITS;
    }
    dock->answered_count++;
    bool has_room = dock->counts.connection_count < dock->options.connection_count;
    rp_verdict verdict = rp_door_answer(dock->door, guest->address.host, &guest->pass, has_room);
    if (verdict.refusal != 0) {
        rp_ending ending = rp_ending_of(verdict.refusal, verdict.detail);
        part_with(dock, guest->line, &ending);
        return CALLER_IS_GONE;
    }
    if (verdict.is_early) {
        guest->due_at = now + retry_seconds;
        return CALLER_WAITS;
    }
    uint32_t connection = open_berth(dock, guest, &verdict.ticket);
    *arrival = (rp_arrival){.kind = RP_ARRIVAL_OPENED,
                            .connection = connection,
                            .credentials = rp_dock_credentials(dock, connection)};
    return CALLER_IS_IN;
}

// Answers them in turn until one is let in.
static bool poll_callers(rp_dock *dock, double now, rp_arrival *arrival) {
    gather_newcomers(dock);
    bool has_opened = false;
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < dock->callers.count; index++) {
        caller *guest = &dock->callers.items[index];
        caller_fate fate = has_opened ? CALLER_WAITS : answer(dock, guest, now, arrival);
        has_opened |= fate == CALLER_IS_IN;
        if (fate == CALLER_WAITS) {
            dock->callers.items[kept_count++] = *guest;
        }
    }
    dock->callers.count = kept_count;
    return has_opened;
}

static bool poll_berth(rp_dock *dock, uint32_t connection, rp_arrival *arrival) {
    const size_t mask_bytes = 4;
    rp_line *line = berth_of(dock, connection)->line;
    rp_line_news news = line != NULL ? rp_line_take_input(line, &dock->message) : RP_LINE_NOTHING;
    if (news == RP_LINE_MESSAGE) {
        dock->counts.wire.datagrams_received++;
        dock->counts.wire.bytes_received += framed_size(&dock->message) + mask_bytes;
        *arrival = (rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                .connection = connection,
                                .lane = (rp_lane)dock->message.bytes[0],
                                .bytes = dock->message.bytes + 1,
                                .size = dock->message.size - 1};
    } else if (news == RP_LINE_ENDED) {
        *arrival = (rp_arrival){
            .kind = RP_ARRIVAL_CLOSED, .connection = connection, .reason = rp_line_reason(line)};
        rp_dock_close(dock, connection, arrival->reason);
    }
    return news != RP_LINE_NOTHING;
}

bool rp_dock_poll(rp_dock *dock, double now, rp_arrival *arrival) {
    for (; dock->next_berth < dock->berths.count; dock->next_berth++) {
        if (dock->taken_count++ < MESSAGES_IN_ROUND &&
            poll_berth(dock, dock->options.first_connection + dock->next_berth, arrival)) {
            return true;
        }
        dock->taken_count = 0;
    }
    if (poll_callers(dock, now, arrival)) {
        return true;
    }
    dock->next_berth = 0;
    dock->answered_count = 0;
    return false;
}

void rp_dock_send(rp_dock *dock, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                  size_t size) {
    rp_line *line = berth_of(dock, connection)->line;
    if (line != NULL) {
        rp_web_message message = rp_web_message_of_packet(lane, bytes, size);
        send_message(dock, line, lane, &message);
        dock->counts.wire.reliable_bytes_sent[lane] += lane != RP_LANE_STATE ? size : 0;
    }
}

void rp_dock_close(rp_dock *dock, uint32_t connection, rp_close_reason reason) {
    berth *place = berth_of(dock, connection);
    if (place->line != NULL) {
        rp_door_drop_ticket(dock->door, &place->ticket, connection, reason);
        part_with(dock, place->line, &(rp_ending){.reason = reason});
        place->line = NULL;
        dock->counts.connection_count--;
    }
}

void rp_dock_grant_ticket(rp_dock *dock, uint32_t connection, const rp_credentials *credentials) {
    rp_door_grant_ticket(dock->door, &berth_of(dock, connection)->ticket, connection, credentials);
}

const rp_credentials *rp_dock_credentials(const rp_dock *dock, uint32_t connection) {
    return &berth_of(dock, connection)->ticket.credentials;
}

rp_address rp_dock_peer(const rp_dock *dock, uint32_t connection) {
    return berth_of(dock, connection)->address;
}

uint32_t rp_dock_count_connections(const rp_dock *dock, uint32_t host) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < dock->berths.count; index++) {
        const berth *place = &dock->berths.items[index];
        count += place->line != NULL && place->address.host == host;
    }
    return count;
}

bool rp_dock_is_empty(const rp_dock *dock) {
    return dock->counts.connection_count == 0 && dock->callers.count == 0;
}

bool rp_dock_flush(rp_dock *dock) {
    bool had_output = dock->has_output;
    dock->has_output = false;
    dock->round++;
    return had_output;
}

const rp_dock_counts *rp_dock_counts_of(const rp_dock *dock) {
    return &dock->counts;
}
