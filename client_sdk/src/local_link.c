// From a link within the process to a transport.
#include "riposte/local_link.h"

#include "src/client.h"

#include <stdlib.h>

typedef struct {
    rp_local_link link;
    rp_traffic traffic;
} local_end;

static bool poll_link(void *context, double now, rp_arrival *arrival) {
    (void)now;
    local_end *end = context;
    rp_local_message message = end->link.receive(end->link.context);
    if (message.kind == RP_LOCAL_PACKET) {
        end->traffic.bytes_received += message.size;
        *arrival = (rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                .lane = (rp_lane)message.number,
                                .bytes = message.bytes,
                                .size = message.size};
    } else {
        *arrival = (rp_arrival){.kind = message.kind == RP_LOCAL_OPENED ? RP_ARRIVAL_OPENED
                                                                        : RP_ARRIVAL_CLOSED,
                                .reason = (rp_close_reason)message.number};
    }
    return message.kind != RP_LOCAL_NOTHING;
}

static void send_packet(void *context, double now, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    (void)now;
    local_end *end = context;
    end->traffic.bytes_sent += size;
    end->link.send(end->link.context, lane, bytes, size);
}

static void flush_nothing(void *context, double now) {
    (void)context;
    (void)now;
}

static rp_traffic measure(void *context) {
    return ((const local_end *)context)->traffic;
}

static void destroy(void *context) {
    local_end *end = context;
    end->link.close(end->link.context);
    free(end);
}

rp_result rp_client_join_link(rp_client *client, const rp_local_link *link) {
    if (link == NULL || link->size < sizeof *link || link->context == NULL) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, __func__, "the link is not open");
    }
    if (client == NULL) {
        link->close(link->context);
        return RP_ERROR_ARGUMENT;
    }
    local_end *end = rp_allocate(1, sizeof *end);
    end->link = *link;
    return rp_client_connect_through(
        client, (rp_transport){end, poll_link, send_packet, flush_nothing, measure, destroy, NULL});
}
