#include "casting.h"

#include "dice.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const rp_load_plan *plan;
    RP_LIST(rp_bot_seat) places; // only where each leads is set
    double group_shares[RP_PLAN_MAX_SHARES];
    double link_shares[RP_PLAN_MAX_SHARES];
    uint32_t in_group[RP_PLAN_MAX_SHARES];
    uint32_t on_link[RP_PLAN_MAX_SHARES];
    uint32_t in_group_on_link[RP_PLAN_MAX_SHARES][RP_PLAN_MAX_SHARES];
} dealer;

// A server deals its first sessions out to its workers in turn.
static void list_places(dealer *deal) {
    const rp_load_plan *plan = deal->plan;
    for (uint32_t turn = 0, count_before = UINT32_MAX; count_before != deal->places.count; turn++) {
        count_before = deal->places.count;
        for (uint32_t index = 0; index < plan->servers.count; index++) {
            const rp_load_plan_server *server = &plan->servers.items[index];
            bool has_sessions = server->sessions.count > 0;
            if (turn < (has_sessions ? server->sessions.count : server->port_count)) {
                *RP_LIST_PUSH(deal->places) =
                    (rp_bot_seat){.server = server,
                                  .port_offset = turn % server->port_count,
                                  .session = has_sessions ? server->sessions.items[turn] : NULL};
            }
        }
    }
}

// As Sainte-Laguë gives out seats in a parliament.
static uint32_t deal_by_share(const double *shares, uint32_t *dealt, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t index = 1; index < count; index++) {
        if (shares[index] * (2.0 * dealt[best] + 1) > shares[best] * (2.0 * dealt[index] + 1)) {
            best = index;
        }
    }
    dealt[best]++;
    return best;
}

// Each round gives one to each of `count`. In a mix it begins anywhere, or else two groups and two
// sessions would fall into step, and each session would get one group.
static uint32_t deal_in_turn(const rp_load_plan *plan, uint32_t number, uint32_t count,
                             uint32_t salt) {
    bool is_mix = plan->groups.count * plan->links.count * plan->shard_count > 1;
    rp_dice dice = {(uint64_t)salt << 32 | number / count};
    return (number % count + (is_mix ? rp_dice_roll(&dice) % count : 0)) % count;
}

// The ends first, and then ever finer halves, so that any number of bots covers the range.
static double place_in_range(uint32_t number) {
    if (number < 2) {
        return number;
    }
    double place = 0;
    double weight = 0.5;
    for (uint32_t rest = number - 1; rest != 0; rest >>= 1) {
        place += weight * (rest & 1);
        weight /= 2;
    }
    return place;
}

static rp_bot_seat deal_seat(dealer *deal, uint32_t number) {
    const rp_load_plan *plan = deal->plan;
    rp_bot_seat seat = deal->places.items[deal_in_turn(plan, number, deal->places.count, 1)];
    uint32_t group = deal_by_share(deal->group_shares, deal->in_group, plan->groups.count);
    uint32_t link =
        deal_by_share(deal->link_shares, deal->in_group_on_link[group], plan->links.count);
    seat.number = number;
    seat.group = &plan->groups.items[group];
    seat.turn = deal->in_group[group] - 1;
    seat.link = &plan->links.items[link];
    seat.place_in_range = place_in_range(deal->on_link[link]++);
    return seat;
}

rp_bot_seats rp_cast_seats(const rp_load_plan *plan, uint32_t players) {
    dealer *deal = rp_allocate(1, sizeof *deal);
    deal->plan = plan;
    list_places(deal);
    for (uint32_t index = 0; index < plan->groups.count; index++) {
        deal->group_shares[index] = plan->groups.items[index].share;
    }
    for (uint32_t index = 0; index < plan->links.count; index++) {
        deal->link_shares[index] = plan->links.items[index].share;
    }
    rp_bot_seats seats = {0};
    for (uint32_t number = 0; number < players && deal->places.count > 0; number++) {
        rp_bot_seat seat = deal_seat(deal, number);
        seat.place_in_range = players == 1 ? 0.5 : seat.place_in_range;
        if (deal_in_turn(plan, number, plan->shard_count, 2) == plan->shard) {
            *RP_LIST_PUSH(seats) = seat;
        }
    }
    free(deal->places.items);
    free(deal);
    return seats;
}

uint32_t rp_seats_within(const rp_bot_seats *seats, uint32_t players) {
    uint32_t least = 0;
    uint32_t most = seats->count;
    while (least < most) {
        uint32_t middle = (least + most) / 2;
        if (seats->items[middle].number < players) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return least;
}

bool rp_seat_is_delayed(const rp_bot_seat *seat) {
    return seat->link->most_round_trip_ms > 0 || seat->link->jitter_ms > 0;
}

bool rp_seat_is_impaired(const rp_bot_seat *seat) {
    const rp_load_plan_link *link = seat->link;
    return rp_seat_is_delayed(seat) || link->loss_percent > 0 || link->duplicate_percent > 0 ||
           link->reorder_percent > 0 || link->burst_ms > 0;
}

rp_impairment rp_seat_impairment(const rp_bot_seat *seat, uint32_t seed) {
    const rp_load_plan_link *link = seat->link;
    double spread_ms = link->most_round_trip_ms - link->least_round_trip_ms;
    return (rp_impairment){
        .size = sizeof(rp_impairment),
        .round_trip_seconds = (link->least_round_trip_ms + seat->place_in_range * spread_ms) / 1000,
        .jitter_seconds = link->jitter_ms / 1000,
        .loss_up = link->loss_percent / 100,
        .loss_down = link->loss_percent / 100,
        .duplication = link->duplicate_percent / 100,
        .reordering = link->reorder_percent / 100,
        .seed = seed,
        .burst_seconds = link->burst_ms / 1000,
        .seconds_between_bursts = link->seconds_between_bursts,
    };
}

// The first round of seats has the first of each pair, and the second its foe.
const char *rp_seat_duellist(const rp_bot_seat *seat, const rp_load_plan *plan) {
    uint32_t later_pawns = plan->duellists.count - 1;
    uint32_t pair_count = seat->server->sessions.count;
    uint32_t pair = seat->number % pair_count;
    uint32_t first = 0;
    for (; pair >= later_pawns; later_pawns--) {
        pair -= later_pawns;
        first++;
    }
    return plan->duellists.items[seat->number < pair_count ? first : first + 1 + pair];
}
