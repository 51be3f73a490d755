// What a ruin costs: a tower that is blown up among the players, and joining a battered town.
#include "base/hash.h"
#include "cli/bench.h"
#include "cli/town.h"
#include "sim/breaking/breaking.h"
#include "sim/rubble/rubble.h"

#include <stdio.h>

enum {
    SECOND = RP_TOWN_TICK_RATE,
    LONGEST_SECONDS = 60,
    MOST_TICKS = LONGEST_SECONDS * SECOND,
    CHARGES = 3,
    JOINED_BONDS = 10000,
    JOINED_PIECES = 500,
};

static bool complain(const char *what) {
    fprintf(stderr, "riposte bench: %s within %d seconds\n", what, LONGEST_SECONDS);
    return false;
}

// What each client had been sent after each of the last second's ticks.
typedef struct {
    double bytes[SECOND][RP_TOWN_PLAYERS];
    double last_second_bytes; // of the client that got most
} meter;

static double tick_with_meter(rp_town *town, meter *sent) {
    double seconds = rp_town_tick(town);
    double *second_ago = sent->bytes[town->world->stage.tick % SECOND];
    sent->last_second_bytes = 0;
    for (uint32_t index = 0; index < town->client_count; index++) {
        double bytes = rp_town_bytes_sent_to(town->clients[index]);
        sent->last_second_bytes = fmax(sent->last_second_bytes, bytes - second_ago[index]);
        second_ago[index] = bytes;
    }
    return seconds;
}

// Returns the bytes of the third.
static double pass_three_seconds(rp_town *town, meter *sent) {
    for (uint32_t tick = 0; tick < 3 * SECOND; tick++) {
        tick_with_meter(town, sent);
    }
    return sent->last_second_bytes;
}

static void blast(const rp_town *town, rp_vec3 centre, float radius, float amount) {
    rp_breaking_blast(
        town->world,
        &(rp_blast){.centre = centre, .radius = radius, .falloff.share = 1, .cover = 1},
        &(rp_battering){.amount = amount, .element = RP_NONE});
}

// Three take out one side of the first tower's foot. The last only breaks its mortar, without
// which it would fall as a few dozen large pieces.
static void set_off_charges(const rp_town *town) {
    for (uint32_t charge = 0; charge < CHARGES; charge++) {
        rp_vec3 way = rp_vec3_facing((float)charge * RP_PI / 2, 0);
        blast(town, rp_vec3_along((rp_vec3){0, 1, 0}, way, 2.7F), 2.5F, 1000);
    }
    blast(town, (rp_vec3){0, 10, 0}, 12, 20);
}

static bool measure_collapse(rp_town *town, rp_collapse_figures *figures) {
    double times[MOST_TICKS];
    meter sent = {0};
    uint32_t count = 0;
    figures->parts = rp_ruin_structure(town->world->ruin, 0)->part_count;
    figures->bytes_before = pass_three_seconds(town, &sent);
    set_off_charges(town);
    for (; !rp_town_is_at_rest(town); count++) {
        if (count == MOST_TICKS) {
            return complain("the tower did not come to rest");
        }
        times[count] = tick_with_meter(town, &sent);
        figures->tick_seconds += times[count];
        figures->most_bytes = fmax(figures->most_bytes, sent.last_second_bytes);
        figures->most_awake = rp_max_u32(figures->most_awake, rp_rubble_awake_count(town->world));
    }
    figures->pieces = town->world->ruin->piece_count;
    figures->seconds = (double)count / SECOND;
    figures->tick_seconds /= count;
    figures->slow_tick_seconds = rp_bench_99th_percentile(times, count);
    figures->bytes_after = pass_three_seconds(town, &sent);
    return true;
}

bool rp_bench_collapse(rp_collapse_figures *figures) {
    rp_town_plan plan = {.tower_count = RP_TOWN_TOWERS};
    bool is_measured = rp_town_plan_load(&plan);
    if (is_measured) {
        rp_town town = rp_town_open(&plan, RP_TOWN_PLAYERS);
        is_measured = measure_collapse(&town, figures);
        rp_town_close(&town);
    }
    rp_town_plan_release(&plan);
    return is_measured;
}

// Bonds that are scattered at random take the most bits.
static void batter(const rp_town *town, rp_join_figures *figures) {
    rp_ruin *ruin = town->world->ruin;
    uint32_t generator = 1;
    while (figures->bonds < JOINED_BONDS) {
        uint32_t site = rp_random_below(&generator, RP_TOWN_TOWERS);
        uint32_t bond = rp_random_below(&generator, rp_ruin_structure(ruin, site)->bond_count);
        figures->bonds += rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, site, bond});
    }
}

// One in each tick, since no more than RP_MAX_MOVING_HULLS can fall at once. A crate has one bond,
// to the world.
static void drop_crates(rp_town *town) {
    for (uint32_t site = RP_TOWN_TOWERS; site < town->world->ruin->plan->site_count; site++) {
        rp_ruin_break(town->world->ruin, (rp_break){RP_BREAK_BOND, site, 0});
        rp_town_tick(town);
    }
}

static bool has_caught_up(rp_client *client) {
    rp_ruin_info ruin;
    return rp_client_ruin(client, &ruin) == RP_OK && !ruin.is_catching_up;
}

static bool measure_join(rp_town *town, rp_join_figures *figures) {
    batter(town, figures);
    drop_crates(town);
    for (uint32_t tick = 0; !rp_town_is_at_rest(town); tick++) {
        if (tick == MOST_TICKS) {
            return complain("the crates did not come to rest");
        }
        rp_town_tick(town);
    }
    figures->pieces = town->world->ruin->piece_count;
    rp_client *joiner = rp_town_join(town);
    for (uint32_t tick = 0; !has_caught_up(joiner); tick++) {
        if (tick == MOST_TICKS) {
            return complain("a client did not get the ruin");
        }
        rp_town_tick(town);
        figures->seconds += 1.0 / SECOND;
    }
    figures->bytes = rp_town_bytes_sent_to(joiner);
    return true;
}

bool rp_bench_join(rp_join_figures *figures) {
    rp_town_plan plan = {.tower_count = RP_TOWN_TOWERS, .crate_count = JOINED_PIECES};
    bool is_measured = rp_town_plan_load(&plan);
    if (is_measured) {
        rp_town town = rp_town_open(&plan, 1);
        is_measured = measure_join(&town, figures);
        rp_town_close(&town);
    }
    rp_town_plan_release(&plan);
    return is_measured;
}
