// The public functions that read strikes.
#include "src/client.h"

size_t rp_inner_client_projectiles(const rp_inner_client *client, rp_projectile_info *projectiles,
                                   size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, projectiles, capacity);
    size_t count = play != NULL ? play->shots.projectiles.count : 0;
    for (size_t index = 0; index < count && index < capacity; index++) {
        projectiles[index] = rp_flight_info(play, &play->shots.projectiles.items[index]);
    }
    return count;
}

// Those that last come first, so that they are the ones that fit.
static const rp_strike_info *strike_at(const rp_shots *shots, size_t index) {
    if (index < shots->zones.count) {
        return &shots->zones.items[index].info;
    }
    index -= shots->zones.count;
    return index < shots->beams.count ? &shots->beams.items[index].info
                                      : &shots->flashes.items[index - shots->beams.count];
}

size_t rp_inner_client_strikes(const rp_inner_client *client, rp_strike_info *strikes,
                               size_t capacity) {
    rp_play *play = rp_client_play_for_list(client, strikes, capacity);
    if (play == NULL) {
        return 0;
    }
    if (capacity > 0) {
        rp_shown_beams_trace(play);
    }
    const rp_shots *shots = &play->shots;
    size_t count = (size_t)shots->zones.count + shots->beams.count + shots->flashes.count;
    for (size_t index = 0; index < count && index < capacity; index++) {
        strikes[index] = *strike_at(shots, index);
    }
    return count;
}
