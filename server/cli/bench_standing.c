// What structures cost while they stand: memory, time in a tick, and the breaking of one bond.
#include "base/hash.h"
#include "cli/bench.h"
#include "cli/town.h"
#include "sim/breaking/breaking.h"

enum {
    SESSIONS = 8,
    COMPARED_STRETCHES = 200,
    STRETCH_TICKS = 30,
    SETTLING_TICKS = 2, // before each stretch, since the other session has had the caches
    FEW_TOWERS = RP_TOWN_TOWERS / 10,
    TIMED_BONDS = 500,
};

static void break_bond(const rp_town *town, uint32_t site, uint32_t bond) {
    rp_breaking_break(town->world, (rp_break){RP_BREAK_BOND, site, bond}, (rp_culprit){0});
}

static void tick_until_rest(rp_town *town) {
    do {
        rp_town_tick(town);
    } while (!rp_town_is_at_rest(town));
}

// The sessions have no clients, whose memory would be counted too.
static void measure_memory(const rp_town_plan *plan, rp_standing_figures *figures) {
    rp_town towns[SESSIONS];
    double before = rp_bench_resident_bytes();
    for (rp_town *town = towns; town < towns + SESSIONS; town++) {
        *town = rp_town_open(plan, 0);
    }
    figures->parts = towns->world->ruin->plan->part_count;
    figures->bytes_for_part = (rp_bench_resident_bytes() - before) / SESSIONS / figures->parts;
    for (rp_town *town = towns; town < towns + SESSIONS; town++) {
        for (uint32_t site = 0; site < plan->tower_count; site++) {
            break_bond(town, site, 0);
        }
        tick_until_rest(town);
    }
    figures->touched_bytes_for_part =
        (rp_bench_resident_bytes() - before) / SESSIONS / figures->parts;
    for (rp_town *town = towns; town < towns + SESSIONS; town++) {
        rp_town_close(town);
    }
}

// Returns the mean tick.
static double pass_stretch(rp_town *town) {
    double seconds = 0;
    for (uint32_t tick = 0; tick < SETTLING_TICKS + STRETCH_TICKS; tick++) {
        double tick_seconds = rp_town_tick(town);
        seconds += tick < SETTLING_TICKS ? 0 : tick_seconds;
    }
    return seconds / STRETCH_TICKS;
}

// They take turns, so that whatever else the machine is doing slows both alike.
static void compare_ticks(const rp_town_plan *bare_plan, const rp_town_plan *full_plan,
                          uint32_t count, rp_standing_figures *figures) {
    rp_town bare = rp_town_open(bare_plan, RP_TOWN_PLAYERS);
    rp_town full = rp_town_open(full_plan, RP_TOWN_PLAYERS);
    for (uint32_t stretch = 0; stretch < count; stretch++) {
        figures->bare_tick_seconds += pass_stretch(&bare) / count;
        figures->tick_seconds += pass_stretch(&full) / count;
    }
    rp_town_close(&bare);
    rp_town_close(&full);
}

// Its search, its test of loads and its snapshot are in the tick.
static double time_bond(rp_town *town, uint32_t turn) {
    uint32_t bond = rp_hash_pair(turn, 0) % rp_ruin_structure(town->world->ruin, 0)->bond_count;
    double start = rp_bench_seconds();
    break_bond(town, turn % FEW_TOWERS, bond);
    double seconds = rp_bench_seconds() - start;
    return seconds + rp_town_tick(town);
}

static void compare_bonds(const rp_town_plan *small_plan, const rp_town_plan *full_plan,
                          uint32_t count, rp_standing_figures *figures) {
    rp_town small = rp_town_open(small_plan, 1);
    rp_town full = rp_town_open(full_plan, 1);
    for (uint32_t turn = 0; turn < count; turn++) {
        figures->bond_seconds += time_bond(&small, turn) / count;
        figures->tenfold_bond_seconds += time_bond(&full, turn) / count;
    }
    rp_town_close(&small);
    rp_town_close(&full);
}

bool rp_bench_standing(uint32_t haste, rp_standing_figures *figures) {
    rp_town_plan bare = {0};
    rp_town_plan small = {.tower_count = FEW_TOWERS};
    rp_town_plan full = {.tower_count = RP_TOWN_TOWERS};
    bool are_loaded =
        rp_town_plan_load(&bare) && rp_town_plan_load(&small) && rp_town_plan_load(&full);
    if (are_loaded) {
        measure_memory(&full, figures);
        compare_ticks(&bare, &full, COMPARED_STRETCHES / haste, figures);
        compare_bonds(&small, &full, TIMED_BONDS / haste, figures);
    }
    rp_town_plan_release(&bare);
    rp_town_plan_release(&small);
    rp_town_plan_release(&full);
    return are_loaded;
}
