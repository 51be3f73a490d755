// Counts a worker's players and samples their links, so that metrics need not ask it.
#include "host/parts.h"

static uint64_t billionths(float number) {
    return (uint64_t)((double)number * 1e9);
}

static void sample_link(rp_figures *figures, const rp_player_summary *player) {
    if (!player->is_away && player->round_trip_seconds > 0) {
        rp_histogram_add_within(&figures->round_trip, rp_round_trip_bounds,
                                billionths(player->round_trip_seconds));
        rp_histogram_add_within(&figures->loss, rp_loss_bounds, billionths(player->loss));
    }
}

void rp_worker_take_census(rp_worker *worker, uint64_t now) {
    if (now < worker->next_census_at) {
        return;
    }
    worker->next_census_at = now + RP_NANOSECONDS_IN_SECOND;
    uint32_t counts[RP_ROLE_COUNT] = {0};
    for (uint32_t room = 0; room < worker->active.count; room++) {
        rp_player_summary player;
        for (uint32_t index = 0; rp_room_player(worker->active.items[room], index, &player);
             index++) {
            counts[player.role]++;
            sample_link(&worker->figures, &player);
        }
    }
    rp_figure_set(&worker->figures.players, counts[RP_ROLE_PLAYER]);
    rp_figure_set(&worker->figures.spectators, counts[RP_ROLE_SPECTATOR]);
}
