// The public functions of the lobby and of spectators.
#include "src/client.h"

// Well within the rate at which the server takes messages.
static const double wish_interval_seconds = 0.2;

rp_result rp_client_check_role(const rp_inner_client *client, bool is_spectator) {
    rp_result result = rp_client_check_playing(client, rp_client_check_pointer(client, client));
    if (result != RP_OK || rp_inner_client_is_spectator(client) == is_spectator) {
        return result;
    }
    return rp_client_fail(client, RP_ERROR_ARGUMENT, "the client is %s spectator",
                          is_spectator ? "no" : "a");
}

rp_result rp_inner_client_set_ready(rp_inner_client *client, bool is_ready) {
    rp_result result = rp_client_check_role(client, false);
    if (result == RP_OK) {
        client->play->wishes.is_ready = is_ready;
    }
    return result;
}

bool rp_inner_client_is_spectator(const rp_inner_client *client) {
    return client != NULL && client->play != NULL && client->play->is_spectator;
}

bool rp_inner_client_is_resuming(const rp_inner_client *client) {
    return client != NULL && client->resumption.is_under_way;
}

size_t rp_inner_client_spectators(const rp_inner_client *client, rp_player_info *spectators,
                                  size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, spectators, capacity);
    size_t count = 0;
    for (uint32_t index = 0; play != NULL && index < play->roster.count; index++) {
        rp_player_info info = rp_roster_info(play, &play->roster.items[index]);
        if (info.is_spectator && count++ < capacity) {
            spectators[count - 1] = info;
        }
    }
    return count;
}

static rp_result choose_view(rp_inner_client *client, rp_view view) {
    rp_result result = rp_client_check_role(client, true);
    if (result == RP_OK) {
        rp_wishes *wishes = &client->play->wishes;
        wishes->owes_view |= memcmp(&wishes->view, &view, sizeof view) != 0;
        wishes->view = view;
    }
    return result;
}

rp_result rp_inner_client_follow(rp_inner_client *client, rp_player_id player) {
    if (rp_inner_client_is_spectator(client)) {
        const rp_roster_entry *entry = rp_roster_find(client->play, player);
        if (entry == NULL || (entry->flags & RP_ROSTER_SPECTATOR) != 0) {
            return rp_client_fail(client, RP_ERROR_ARGUMENT, "%u is the id of no player", player);
        }
    }
    return choose_view(client, (rp_view){.kind = RP_VIEW_FOLLOWING, .player = player});
}

static uint32_t number_of(float coordinate) {
    const float limit = RP_MAX_COORDINATE_METRES;
    return (uint32_t)rp_round(rp_clamp(coordinate, -limit, limit) + limit);
}

rp_result rp_inner_client_roam(rp_inner_client *client, rp_vector place) {
    if (isnan(place.x) || isnan(place.y) || isnan(place.z)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "a coordinate is NaN");
    }
    rp_view view = {.kind = RP_VIEW_ROAMING,
                    .place = {number_of(place.x), number_of(place.y), number_of(place.z)}};
    return choose_view(client, view);
}

rp_result rp_inner_client_watch_all(rp_inner_client *client) {
    return choose_view(client, (rp_view){.kind = RP_VIEW_WHOLE});
}

// Readiness is asked for until the roster shows it, since the server may not have heeded it.
void rp_wishes_send(rp_inner_client *client) {
    rp_play *play = client->play;
    rp_wishes *wishes = &play->wishes;
    if (client->resumption.is_under_way || client->now - wishes->sent_at < wish_interval_seconds) {
        return;
    }
    if (wishes->owes_view) {
        rp_client_send_letter(client, &(rp_letter){.kind = RP_LETTER_VIEW, .view = wishes->view});
        wishes->owes_view = false;
        wishes->sent_at = client->now;
    } else if (wishes->is_ready != wishes->is_shown_ready) {
        rp_client_send_letter(
            client, &(rp_letter){.kind = RP_LETTER_READINESS, .is_ready = wishes->is_ready});
        wishes->sent_at = client->now;
    }
}
