#include "embed/pipe.h"

#include "net/delay_line.h"

#include <pthread.h>
#include <stdlib.h>

struct rp_pipe {
    pthread_mutex_t lock;
    uint32_t holder_count;
    rp_delay_line up;
    rp_delay_line down;
};

static void put(rp_pipe *pipe, rp_delay_line *line, rp_arrival arrival) {
    pthread_mutex_lock(&pipe->lock);
    if (pipe->holder_count == 2) {
        rp_delay_line_put(line, 0, &arrival);
    }
    pthread_mutex_unlock(&pipe->lock);
}

static bool take(rp_pipe *pipe, rp_delay_line *line, rp_arrival *arrival) {
    pthread_mutex_lock(&pipe->lock);
    bool has_arrived = rp_delay_line_take(line, 0, arrival);
    pthread_mutex_unlock(&pipe->lock);
    return has_arrived;
}

static void let_go(rp_pipe *pipe, rp_delay_line *line, rp_close_reason reason) {
    put(pipe, line, (rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = reason});
    pthread_mutex_lock(&pipe->lock);
    bool is_last = --pipe->holder_count == 0;
    pthread_mutex_unlock(&pipe->lock);
    if (is_last) {
        pthread_mutex_destroy(&pipe->lock);
        rp_delay_line_release(&pipe->up);
        rp_delay_line_release(&pipe->down);
        free(pipe);
    }
}

static rp_arrival packet_of(rp_lane lane, const uint8_t *bytes, size_t size) {
    return (rp_arrival){.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size};
}

static bool client_receives(void *context, rp_link_message *message) {
    static const rp_link_message_kind kinds[] = {[RP_ARRIVAL_OPENED] = RP_LINK_OPENED,
                                                 [RP_ARRIVAL_PACKET] = RP_LINK_PACKET,
                                                 [RP_ARRIVAL_CLOSED] = RP_LINK_CLOSED};
    rp_pipe *pipe = context;
    rp_arrival arrival;
    if (!take(pipe, &pipe->down, &arrival)) {
        return false;
    }
    *message = (rp_link_message){.kind = kinds[arrival.kind],
                                 .lane = arrival.lane,
                                 .bytes = arrival.bytes,
                                 .size = arrival.size,
                                 .reason = arrival.reason};
    return true;
}

static void client_sends(void *context, uint32_t lane, const uint8_t *bytes, size_t size) {
    rp_pipe *pipe = context;
    put(pipe, &pipe->up, packet_of((rp_lane)lane, bytes, size));
}

static void client_closes(void *context) {
    rp_pipe *pipe = context;
    let_go(pipe, &pipe->up, RP_CLOSE_LEFT);
}

rp_pipe *rp_pipe_create(rp_link *link) {
    rp_pipe *pipe = rp_allocate(1, sizeof *pipe);
    pthread_mutex_init(&pipe->lock, NULL);
    pipe->holder_count = 2;
    put(pipe, &pipe->up, (rp_arrival){.kind = RP_ARRIVAL_OPENED});
    put(pipe, &pipe->down, (rp_arrival){.kind = RP_ARRIVAL_OPENED});
    *link = (rp_link){.size = sizeof *link,
                      .context = pipe,
                      .receive = client_receives,
                      .send = client_sends,
                      .close = client_closes};
    return pipe;
}

bool rp_pipe_poll(rp_pipe *pipe, rp_arrival *arrival) {
    return take(pipe, &pipe->up, arrival);
}

void rp_pipe_send(rp_pipe *pipe, rp_lane lane, const uint8_t *bytes, size_t size) {
    put(pipe, &pipe->down, packet_of(lane, bytes, size));
}

void rp_pipe_close(rp_pipe *pipe, rp_close_reason reason) {
    let_go(pipe, &pipe->down, reason);
}
