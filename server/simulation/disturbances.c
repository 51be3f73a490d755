// What goes wrong in a run, and how often.
#include "simulation/ordeal.h"

static bool once_in(rp_ordeal *run, float seconds) {
    return rp_once_in(&run->generator, run->rate, seconds);
}

static bool one_in(rp_ordeal *run, uint32_t count) {
    return rp_random_below(&run->generator, count) == 0;
}

static double up_to(rp_ordeal *run, double most) {
    return most * rp_random_fraction(&run->generator);
}

static double maybe_up_to(rp_ordeal *run, double most) {
    return one_in(run, 2) ? up_to(run, most) : 0;
}

// Ticks themselves never wrap, but their low bits go over the wire, and floats and signed numbers
// end early.
void rp_ordeal_age(rp_ordeal *run, uint32_t ticks_to_run) {
    // A snapshot's number has 31 bits, which limits a server's age at low rates.
    uint32_t highest = run->session->wire.interval > 1 ? 1U << 31 : 1U << 30;
    const uint32_t edges[] = {1U << 16, 1U << 24, highest, highest / 2 * 3};
    rp_world *world = run->session->world;
    uint32_t edge = edges[rp_random_below(&run->generator, RP_COUNT_OF(edges))];
    world->stage.tick = edge - rp_random_below(&run->generator, rp_min_u32(ticks_to_run, edge));
    world->stage.server_events = UINT32_MAX - rp_random_below(&run->generator, 100);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        world->generations[slot] = (uint16_t)(UINT16_MAX - rp_random_below(&run->generator, 3));
    }
    run->session->last_player_id = UINT16_MAX - run->options.players;
    run->result.tallies[RP_TALLY_AGED_RUNS]++;
}

static void change_link(rp_ordeal *run, rp_chair *chair) {
    rp_impairment *link = &chair->link;
    link->round_trip_seconds = up_to(run, 0.4);
    link->jitter_seconds = maybe_up_to(run, link->round_trip_seconds / 4);
    link->loss_up = maybe_up_to(run, 0.2);
    link->loss_down = maybe_up_to(run, 0.2);
    link->duplication = maybe_up_to(run, 0.2);
    link->reordering = maybe_up_to(run, 0.2);
    link->burst_seconds = one_in(run, 4) ? up_to(run, 0.4) : 0;
    link->seconds_between_bursts = 3;
    rp_client_impair(chair->client, link);
    run->result.tallies[RP_TALLY_LINKS]++;
}

// A few outages are longer than the server waits.
static void begin_outage(rp_ordeal *run, rp_chair *chair) {
    rp_impairment link = chair->link;
    uint32_t kind = rp_random_below(&run->generator, 5);
    chair->is_out = true;
    chair->upset_tick = rp_ordeal_now(run);
    chair->out_until =
        rp_ordeal_now(run) + (uint32_t)up_to(run, (one_in(run, 8) ? 24 : 4) * run->rate);
    link.loss_up = kind == 0 ? 1 : link.loss_up;
    link.loss_down = kind == 1 ? 1 : link.loss_down;
    rp_client_impair(chair->client, &link);
    rp_rehearsal_cut(run->rehearsal, chair->client, kind == 2);
    rp_rehearsal_stall(run->rehearsal, chair->client, kind > 2);
    run->result.tallies[kind > 2 ? RP_TALLY_STALLS : RP_TALLY_PARTITIONS]++;
}

static void end_outage(rp_ordeal *run, rp_chair *chair) {
    chair->is_out = false;
    rp_client_impair(chair->client, &chair->link);
    rp_rehearsal_cut(run->rehearsal, chair->client, false);
    rp_rehearsal_stall(run->rehearsal, chair->client, false);
}

static void disturb_chair(rp_ordeal *run, rp_chair *chair) {
    if (chair->is_out || chair->link.burst_seconds > 0) {
        chair->upset_tick = rp_ordeal_now(run);
    }
    if (chair->is_out) {
        if (rp_ordeal_now(run) >= chair->out_until) {
            end_outage(run, chair);
        }
    } else if (once_in(run, 10)) {
        change_link(run, chair);
    } else if (once_in(run, 25)) {
        begin_outage(run, chair);
    } else if (once_in(run, 30)) {
        rp_rehearsal_drift(run->rehearsal, chair->client, 0.995 + up_to(run, 0.01));
        run->result.tallies[RP_TALLY_DRIFTS]++;
    } else if (once_in(run, 90)) {
        rp_chair_vacate(run, chair);
    }
}

// It then runs the ticks that it has missed at once, or gives them up.
static void stall_server(rp_ordeal *run) {
    uint32_t ticks = (uint32_t)up_to(run, 1.5 * run->rate);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        rp_rehearsal_tick_clients(run->rehearsal, 1);
        RP_EACH_TAKEN_CHAIR(chair, run) {
            chair->upset_tick = rp_ordeal_now(run);
            rp_chair_review(run, chair);
        }
    }
    for (uint32_t left = one_in(run, 2) ? ticks : 0; left > 0; left--) {
        rp_ordeal_tick_server(run);
    }
    run->result.tallies[RP_TALLY_SERVER_STALLS]++;
}

void rp_ordeal_disturb(rp_ordeal *run) {
    for (rp_chair *chair = run->chairs; chair < run->chairs + run->chair_count; chair++) {
        if (chair->client != NULL) {
            disturb_chair(run, chair);
        } else if (once_in(run, 3)) {
            rp_chair_fill(run, chair);
        }
    }
    if (once_in(run, 60)) {
        stall_server(run);
    }
    if (once_in(run, rp_ordeal_is_invented(run) ? 30 : 90)) {
        rp_ordeal_reload(run);
    }
    if (once_in(run, 120)) {
        rp_ordeal_order(run, (rp_order){.kind = RP_ORDER_END_MATCH});
    }
}

void rp_ordeal_relent(rp_ordeal *run) {
    RP_EACH_TAKEN_CHAIR(chair, run) {
        chair->link = (rp_impairment){.size = sizeof chair->link,
                                      .round_trip_seconds = chair->link.round_trip_seconds,
                                      .seed = chair->link.seed};
        end_outage(run, chair);
    }
}
