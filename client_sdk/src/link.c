// From a frontend's link to a transport.
#include "src/client.h"

_Static_assert((int)RP_LINK_MAX_PACKET_BYTES == (int)RP_MAX_PACKET_BYTES &&
                   (int)RP_LINK_LANE_STATE == (int)RP_LANE_STATE &&
                   (int)RP_LINK_LANE_ART == (int)RP_LANE_COUNT - 1,
               "a link carries what any transport does");

typedef struct {
    rp_link link;
    rp_traffic traffic;
} link_end;

static rp_arrival closing(uint32_t reason, const char *detail) {
    bool is_known = reason != 0 && reason < RP_CLOSE_REASON_END;
    return (rp_arrival){.kind = RP_ARRIVAL_CLOSED,
                        .reason = is_known ? (rp_close_reason)reason : RP_CLOSE_WRONG_VERSION,
                        .detail = detail};
}

static bool is_packet(const rp_link_message *message) {
    return message->kind == RP_LINK_PACKET && message->lane < RP_LANE_COUNT &&
           message->bytes != NULL && message->size > 0 && message->size <= RP_MAX_PACKET_BYTES;
}

static bool poll_link(void *context, double now, rp_arrival *arrival) {
    (void)now;
    link_end *end = context;
    rp_link_message message = {0};
    rp_guard *guard = rp_guard_suspend();
    bool has_message = end->link.receive(end->link.context, &message);
    rp_guard_resume(guard);
    if (!has_message) {
        return false;
    }
    if (is_packet(&message)) {
        end->traffic.bytes_received += message.size;
        *arrival = (rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                .lane = (rp_lane)message.lane,
                                .bytes = message.bytes,
                                .size = message.size};
    } else if (message.kind == RP_LINK_OPENED) {
        *arrival = (rp_arrival){.kind = RP_ARRIVAL_OPENED};
    } else if (message.kind == RP_LINK_CLOSED) {
        *arrival = closing(message.reason, message.detail);
    } else {
        *arrival = closing(RP_CLOSE_BAD_PACKET, "the link gave a wrong kind, lane or size");
    }
    return true;
}

static void send_packet(void *context, double now, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    (void)now;
    link_end *end = context;
    end->traffic.bytes_sent += size;
    rp_guard *guard = rp_guard_suspend();
    end->link.send(end->link.context, lane, bytes, size);
    rp_guard_resume(guard);
}

static void flush(void *context, double now) {
    (void)now;
    const link_end *end = context;
    if (end->link.flush != NULL) {
        rp_guard *guard = rp_guard_suspend();
        end->link.flush(end->link.context);
        rp_guard_resume(guard);
    }
}

static rp_traffic measure(void *context) {
    return ((const link_end *)context)->traffic;
}

static bool redial(void *context, double now) {
    (void)now;
    const link_end *end = context;
    rp_guard *guard = rp_guard_suspend();
    bool is_dialing = end->link.redial(end->link.context);
    rp_guard_resume(guard);
    return is_dialing;
}

static void close_link(void *subject) {
    const rp_link *link = subject;
    rp_guard *guard = rp_guard_suspend();
    link->close(link->context);
    rp_guard_resume(guard);
}

static void destroy(void *context) {
    link_end *end = context;
    close_link(&end->link);
    rp_free(end);
}

rp_result rp_inner_client_join_link(rp_inner_client *client, const rp_link *link) {
    if (link == NULL || link->size < sizeof *link || link->receive == NULL || link->send == NULL ||
        link->close == NULL) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the link is NULL, or lacks its size or a function");
    }
    rp_link taken = *link;
    if (client == NULL) {
        close_link(&taken);
        return RP_ERROR_HANDLE;
    }
    rp_undo undo;
    rp_undo_begin(&undo, close_link, &taken);
    link_end *end = rp_allocate(1, sizeof *end);
    rp_undo_end(&undo);
    end->link = taken;
    return rp_inner_client_connect_through(
        client, (rp_transport){.context = end,
                               .poll = poll_link,
                               .send = send_packet,
                               .flush = flush,
                               .measure = measure,
                               .destroy = destroy,
                               .redial = link->redial != NULL ? redial : NULL});
}
