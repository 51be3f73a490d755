#include "websocket/line.h"

#include "udp/ration.h"
#include "websocket/queue.h"

#include <pthread.h>
#include <stdatomic.h>

// Beyond this, a packet of RP_LANE_STATE is dropped, in either direction.
enum { MAX_STATE_BYTES = 64 << 10 };

struct rp_line {
    atomic_uint holder_count;

    // These mirror what is under the lock, so that neither thread takes it to find nothing.
    atomic_bool has_input;
    atomic_uint waiting_lanes; // a bit for each outbox
    _Atomic rp_close_reason reason;

    pthread_mutex_t lock;
    rp_web_queue inbox;
    rp_web_queue outboxes[RP_LANE_COUNT];
    uint64_t snapshot_round;
    rp_ending ending;
};

rp_line *rp_line_create(void) {
    rp_line *line = rp_allocate(1, sizeof *line);
    atomic_init(&line->holder_count, 2);
    pthread_mutex_init(&line->lock, NULL);
    return line;
}

void rp_line_let_go(rp_line *line) {
    if (atomic_fetch_sub(&line->holder_count, 1) > 1) {
        return;
    }
    rp_web_queue_release(&line->inbox);
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        rp_web_queue_release(&line->outboxes[lane]);
    }
    pthread_mutex_destroy(&line->lock);
    rp_free(line);
}

static void unlock(rp_line *line) {
    unsigned lanes = 0;
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        lanes |= (line->outboxes[lane].count > 0 ? 1U : 0U) << lane;
    }
    atomic_store_explicit(&line->waiting_lanes, lanes, memory_order_release);
    atomic_store_explicit(&line->has_input, line->inbox.count > 0, memory_order_release);
    atomic_store_explicit(&line->reason, line->ending.reason, memory_order_release);
    pthread_mutex_unlock(&line->lock);
}

static void end(rp_line *line, const rp_ending *ending, bool drops_backlog) {
    if (line->ending.reason == 0) {
        line->ending = *ending;
    }
    for (rp_lane lane = 0; drops_backlog && lane < RP_LANE_COUNT; lane++) {
        rp_web_queue_release(&line->outboxes[lane]);
    }
}

void rp_line_close(rp_line *line, const rp_ending *ending) {
    pthread_mutex_lock(&line->lock);
    end(line, ending, false);
    unlock(line);
}

void rp_line_cut(rp_line *line, const rp_ending *ending) {
    pthread_mutex_lock(&line->lock);
    end(line, ending, true);
    unlock(line);
}

static uint32_t put_snapshot(rp_line *line, const rp_web_message *message, uint64_t round) {
    rp_web_queue *outbox = &line->outboxes[RP_LANE_STATE];
    uint32_t dropped_count = 0;
    if (round != line->snapshot_round || rp_web_queue_weight(outbox) > MAX_STATE_BYTES) {
        dropped_count = outbox->count;
        rp_web_queue_clear(outbox);
    }
    line->snapshot_round = round;
    rp_web_queue_put(outbox, message);
    return dropped_count;
}

static void put_reliable(rp_line *line, rp_lane lane, const rp_web_message *message) {
    rp_web_queue_put(&line->outboxes[lane], message);
    size_t backlog = 0;
    for (rp_lane other = RP_LANE_MESSAGES; other < RP_LANE_COUNT; other++) {
        backlog += rp_web_queue_weight(&line->outboxes[other]);
    }
    if (backlog > RP_MAX_BACKLOG_BYTES) {
        end(line, &(rp_ending){.reason = RP_CLOSE_TOO_SLOW}, true);
    }
}

uint32_t rp_line_send(rp_line *line, rp_lane lane, const rp_web_message *message, uint64_t round) {
    uint32_t dropped_count = 0;
    pthread_mutex_lock(&line->lock);
    if (line->ending.reason == 0 && lane == RP_LANE_STATE) {
        dropped_count = put_snapshot(line, message, round);
    } else if (line->ending.reason == 0) {
        put_reliable(line, lane, message);
    }
    unlock(line);
    return dropped_count;
}

// The reason is read first, since nothing is added to the inbox once there is one.
rp_line_news rp_line_take_input(rp_line *line, rp_web_message *message) {
    bool has_ended = line->reason != 0;
    if (!line->has_input) {
        return has_ended ? RP_LINE_ENDED : RP_LINE_NOTHING;
    }
    pthread_mutex_lock(&line->lock);
    rp_web_queue_take(&line->inbox, message);
    unlock(line);
    return RP_LINE_MESSAGE;
}

rp_close_reason rp_line_reason(const rp_line *line) {
    return line->reason;
}

void rp_line_receive(rp_line *line, const rp_web_message *packet) {
    pthread_mutex_lock(&line->lock);
    size_t weight = rp_web_queue_weight(&line->inbox);
    bool is_dropped = packet->bytes[0] == RP_LANE_STATE && weight > MAX_STATE_BYTES;
    if (weight > RP_MAX_BACKLOG_BYTES) {
        end(line, &(rp_ending){.reason = RP_CLOSE_FLOODING}, true);
    } else if (line->ending.reason == 0 && !is_dropped) {
        rp_web_queue_put(&line->inbox, packet);
    }
    unlock(line);
}

bool rp_line_has_output(const rp_line *line, bool wants_snapshots) {
    unsigned unwanted = wants_snapshots ? 0 : 1U << RP_LANE_STATE;
    return (line->waiting_lanes & ~unwanted) != 0 || line->reason != 0;
}

rp_line_news rp_line_take_output(rp_line *line, bool wants_snapshots, rp_web_message *message,
                                 rp_ending *ending) {
    // A snapshot must not overtake a letter, and a download must hold up neither.
    static const rp_lane order[] = {RP_LANE_MESSAGES, RP_LANE_STATE, RP_LANE_FILES, RP_LANE_ART};
    pthread_mutex_lock(&line->lock);
    bool has_message = false;
    for (size_t index = 0; index < RP_COUNT_OF(order) && !has_message; index++) {
        has_message = (wants_snapshots || order[index] != RP_LANE_STATE) &&
                      rp_web_queue_take(&line->outboxes[order[index]], message);
    }
    *ending = line->ending;
    unlock(line);
    if (has_message) {
        return RP_LINE_MESSAGE;
    }
    return ending->reason != 0 ? RP_LINE_ENDED : RP_LINE_NOTHING;
}
