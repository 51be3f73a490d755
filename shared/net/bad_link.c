#include "net/bad_link.h"

#include "base/hash.h"
#include "net/delay_line.h"

#include <math.h>

// Long enough to be overtaken at the slowest rate of packets.
static const double reordering_seconds = 0.06;
static const double resend_slack_seconds = 0.02;

// After so long without a packet, bursts are drawn afresh rather than caught up with.
static const double longest_unwatched_seconds = 10;

enum { MAX_RESENDS = 8 };

typedef struct {
    rp_delay_line line;
    uint32_t generator;
    double reliable_until[RP_LANE_COUNT];
} direction;

// The one that is under way, or the next.
typedef struct {
    bool is_drawn;
    double begins_at;
    double ends_at;
    uint32_t generator;
} loss_burst;

typedef struct {
    rp_transport inner;
    const rp_link_conditions *conditions;
    direction up;
    direction down;
    loss_burst burst;
} bad_link;

static bool happens(direction *way, double chance) {
    return rp_random_fraction(&way->generator) < chance;
}

static double travel_seconds(direction *way, const rp_link_conditions *conditions) {
    double swing = 2 * (double)rp_random_fraction(&way->generator) - 1;
    return fmax(conditions->round_trip_seconds / 2 + swing * conditions->jitter_seconds, 0);
}

static void carry_unreliably(direction *way, const rp_link_conditions *conditions, double loss,
                             double now, const rp_arrival *packet) {
    int copies = happens(way, loss) ? 0 : 1 + happens(way, conditions->duplication);
    for (; copies > 0; copies--) {
        double due = now + travel_seconds(way, conditions);
        due += happens(way, conditions->reordering) ? reordering_seconds : 0;
        rp_delay_line_put(&way->line, due, packet);
    }
}

static double draw_spell(loss_burst *burst, double mean_seconds) {
    return -mean_seconds * log(1 - (double)rp_random_fraction(&burst->generator));
}

// When the link next carries anything: `now`, unless that is in a burst.
static double clear_at(loss_burst *burst, const rp_link_conditions *conditions, double now) {
    if (conditions->burst_seconds == 0) {
        burst->is_drawn = false;
        return now;
    }
    if (!burst->is_drawn || now > burst->ends_at + longest_unwatched_seconds) {
        burst->is_drawn = true;
        burst->ends_at = now;
    }
    while (burst->ends_at <= now) {
        burst->begins_at = burst->ends_at + draw_spell(burst, conditions->seconds_between_bursts);
        burst->ends_at = burst->begins_at + draw_spell(burst, conditions->burst_seconds);
    }
    return now >= burst->begins_at ? burst->ends_at : now;
}

static void carry(bad_link *link, direction *way, double loss, double now,
                  const rp_arrival *arrival) {
    const rp_link_conditions *conditions = link->conditions;
    double leaves_at = clear_at(&link->burst, conditions, now);
    bool is_packet = arrival->kind == RP_ARRIVAL_PACKET;
    if (is_packet && arrival->lane == RP_LANE_STATE) {
        carry_unreliably(way, conditions, leaves_at > now ? 1 : loss, now, arrival);
        return;
    }
    double due = leaves_at + travel_seconds(way, conditions);
    for (int resends = 0; resends < MAX_RESENDS && happens(way, loss); resends++) {
        due += conditions->round_trip_seconds + resend_slack_seconds;
    }
    // Opening and closing keep their place on every lane.
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        due = !is_packet || lane == arrival->lane ? fmax(due, way->reliable_until[lane]) : due;
    }
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        if (!is_packet || lane == arrival->lane) {
            way->reliable_until[lane] = due;
        }
    }
    rp_delay_line_put(&way->line, due, arrival);
}

// Whether packets may go straight through, without a copy.
static bool is_clear(const bad_link *link, const direction *way) {
    const rp_link_conditions *harm = link->conditions;
    return way->line.first == way->line.waiting.count && harm->round_trip_seconds == 0 &&
           harm->jitter_seconds == 0 && harm->loss_up == 0 && harm->loss_down == 0 &&
           harm->duplication == 0 && harm->reordering == 0 && harm->burst_seconds == 0;
}

static bool poll_link(void *context, double now, rp_arrival *arrival) {
    bad_link *link = context;
    if (is_clear(link, &link->down)) {
        return link->inner.poll(link->inner.context, now, arrival);
    }
    if (rp_delay_line_take(&link->down.line, now, arrival)) {
        return true;
    }
    for (rp_arrival fresh; link->inner.poll(link->inner.context, now, &fresh);) {
        carry(link, &link->down, link->conditions->loss_down, now, &fresh);
    }
    return rp_delay_line_take(&link->down.line, now, arrival);
}

static void send_packet(void *context, double now, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    bad_link *link = context;
    if (is_clear(link, &link->up)) {
        link->inner.send(link->inner.context, now, lane, bytes, size);
        return;
    }
    rp_arrival packet = {.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size};
    carry(link, &link->up, link->conditions->loss_up, now, &packet);
}

static void flush_link(void *context, double now) {
    bad_link *link = context;
    for (rp_arrival packet; rp_delay_line_take(&link->up.line, now, &packet);) {
        link->inner.send(link->inner.context, now, packet.lane, packet.bytes, packet.size);
    }
    link->inner.flush(link->inner.context, now);
}

static rp_traffic measure_link(void *context) {
    bad_link *link = context;
    return link->inner.measure(link->inner.context);
}

static void destroy_link(void *context) {
    bad_link *link = context;
    link->inner.destroy(link->inner.context);
    rp_delay_line_release(&link->up.line);
    rp_delay_line_release(&link->down.line);
    rp_free(link);
}

static void forget_packets(direction *way) {
    rp_delay_line_release(&way->line);
    *way = (direction){.generator = way->generator};
}

static bool redial_link(void *context, double now) {
    bad_link *link = context;
    if (link->inner.redial == NULL || !link->inner.redial(link->inner.context, now)) {
        return false;
    }
    forget_packets(&link->up);
    forget_packets(&link->down);
    return true;
}

rp_transport rp_bad_link(rp_transport inner, const rp_link_conditions *conditions) {
    bad_link *link = rp_allocate(1, sizeof *link);
    link->inner = inner;
    link->conditions = conditions;
    link->up.generator = rp_hash_pair(conditions->seed, 1);
    link->down.generator = rp_hash_pair(conditions->seed, 2);
    link->burst.generator = rp_hash_pair(conditions->seed, 3);
    return (rp_transport){link,
                          poll_link,
                          send_packet,
                          flush_link,
                          measure_link,
                          destroy_link,
                          inner.redial != NULL ? redial_link : NULL};
}
