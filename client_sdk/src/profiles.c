// The public functions of points and loadouts.
#include "game/progression.h"
#include "src/client.h"

// 0 for the first level, and beyond the last.
static uint32_t threshold_of(const rp_progression *progression, uint32_t level) {
    bool has_one = progression != NULL && level > 1 && level - 2 < progression->threshold_count;
    return has_one ? progression->thresholds[level - 2] : 0;
}

rp_result rp_inner_client_profile(const rp_inner_client *client, rp_profile_info *profile) {
    rp_result result = rp_client_check_pointer(client, profile);
    if (result != RP_OK) {
        return result;
    }
    const rp_game *game = client->play->wire.game;
    const rp_career_news *career = &client->play->career;
    const rp_player_loadout *loadout =
        rp_player_loadout_open(game, career->loadout, career->points);
    uint32_t level = rp_level_of_points(game, career->points);
    *profile = (rp_profile_info){.points = career->points,
                                 .last_earned = career->last_earned,
                                 .level = level,
                                 .level_points = threshold_of(game->progression, level),
                                 .next_level_points = threshold_of(game->progression, level + 1),
                                 .is_kept = career->is_kept != 0,
                                 .loadout = loadout != NULL ? loadout->name : ""};
    return RP_OK;
}

size_t rp_inner_client_loadouts(const rp_inner_client *client, rp_id pawn,
                                rp_loadout_info *loadouts, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, loadouts, capacity);
    if (play == NULL || play->wire.game->progression == NULL ||
        (pawn != 0 && rp_client_check_id(client, pawn, RP_KIND_PAWN) != RP_OK)) {
        return 0;
    }
    const rp_progression *progression = play->wire.game->progression;
    uint32_t level = rp_level_of_points(play->wire.game, play->career.points);
    size_t count = 0;
    for (uint32_t index = 0; index < progression->loadout_names.list.count; index++) {
        const rp_player_loadout *loadout = &progression->loadouts[index];
        bool is_wanted = pawn == 0 || rp_player_loadout_fits(loadout, rp_id_number(play, pawn));
        if (is_wanted && count++ < capacity) {
            loadouts[count - 1] = (rp_loadout_info){.name = loadout->name,
                                                    .level = loadout->level,
                                                    .is_unlocked = loadout->level <= level};
        }
    }
    return count;
}

rp_result rp_inner_client_choose_loadout(rp_inner_client *client, const char *name) {
    rp_result result = rp_client_check_pointer(client, name);
    if (result != RP_OK) {
        return result;
    }
    const rp_game *game = client->play->wire.game;
    for (uint32_t message = 0; message < game->message_names.list.count; message++) {
        if (game->messages[message].action == RP_DOES_CHOOSE_LOADOUT) {
            return rp_inner_client_send(client, rp_id_of(client->play, RP_KIND_MESSAGE, message),
                                        name, strlen(name));
        }
    }
    return rp_client_fail(client, RP_ERROR_ARGUMENT,
                          "the game has no message that does choose_loadout");
}
