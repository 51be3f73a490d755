// The public functions that read the level, the players and the match.
#include "game/mode.h"
#include "src/client.h"
#include "src/public_geometry.h"

_Static_assert((int)RP_MATCH_PLAYING == (int)RP_PHASE_PLAYING &&
                   (int)RP_MATCH_WARM_UP == (int)RP_PHASE_WARM_UP,
               "the public phases are those on the wire");

size_t rp_inner_client_level(const rp_inner_client *client, rp_triangle *triangles,
                             size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, triangles, capacity);
    const rp_level *level = play != NULL ? play->surroundings.level : NULL;
    size_t count = level != NULL ? level->triangle_count : 0;
    for (size_t index = 0; index < count && index < capacity; index++) {
        triangles[index] = rp_triangle_of(&level->triangles[index]);
    }
    return count;
}

const char *rp_inner_client_level_name(const rp_inner_client *client) {
    const rp_play *play = rp_client_play(client);
    const rp_level *level = play != NULL ? play->surroundings.level : NULL;
    return level != NULL ? play->surroundings.game->level_names.list.items[level->number].text : "";
}

float rp_inner_client_trace(const rp_inner_client *client, rp_vector from, rp_vector to,
                            float radius) {
    const rp_play *play = rp_client_play(client);
    if (play == NULL || rp_client_check_sweep(client, from, to, radius) != RP_OK) {
        return 0;
    }
    return rp_surroundings_trace(&play->surroundings, rp_vec3_of(from), rp_vec3_of(to), radius);
}

rp_player_id rp_inner_client_player(const rp_inner_client *client) {
    return client != NULL && client->play != NULL ? client->play->player : 0;
}

static bool is_ahead(const rp_player_info *first, const rp_player_info *second) {
    if (first->score != second->score) {
        return first->score > second->score;
    }
    return first->deaths != second->deaths ? first->deaths < second->deaths
                                           : first->id < second->id;
}

// `count` are there already, as far as they fit.
static void insert(rp_player_info *players, size_t count, size_t capacity,
                   const rp_player_info *info) {
    size_t place = count < capacity ? count : capacity;
    for (; place > 0 && is_ahead(info, &players[place - 1]); place--) {
        if (place < capacity) {
            players[place] = players[place - 1];
        }
    }
    if (place < capacity) {
        players[place] = *info;
    }
}

size_t rp_inner_client_players(const rp_inner_client *client, rp_player_info *players,
                               size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, players, capacity);
    size_t count = 0;
    for (uint32_t index = 0; play != NULL && index < play->roster.count; index++) {
        rp_player_info info = rp_roster_info(play, &play->roster.items[index]);
        if (!info.is_spectator) {
            insert(players, count++, capacity, &info);
        }
    }
    return count;
}

// By the snapshots' time, since it is a snapshot that brings the change.
float rp_play_seconds_until(const rp_play *play, uint32_t tick) {
    double ticks_left = play->newest != 0 ? (double)tick - rp_play_newest_tick(play) : 0;
    return (float)(fmax(ticks_left, 0) / play->wire.tick_rate);
}

// A new match gives everyone a new body.
static float seconds_until_respawn(const rp_play *play) {
    if (play->death_tick == 0 || rp_play_is_out(play)) {
        return 0;
    }
    float wait_seconds = play->match_rules->respawn_seconds;
    uint32_t tick = play->death_tick + rp_ticks_of(wait_seconds, play->wire.tick_rate);
    bool has_ended = play->match.phase == RP_PHASE_ENDED || play->match.phase == RP_PHASE_WARM_UP;
    return rp_match_seconds_until(play, has_ended ? rp_min_u32(tick, play->match.ends_tick) : tick);
}

rp_result rp_inner_client_pawn(const rp_inner_client *client, rp_id pawn, rp_pawn_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result == RP_OK) {
        result = rp_client_check_id(client, pawn, RP_KIND_PAWN);
    }
    if (result != RP_OK) {
        return result;
    }
    const rp_game *game = client->play->wire.game;
    uint32_t number = rp_id_number(client->play, pawn);
    *info =
        (rp_pawn_info){.is_playable = rp_mode_allows_pawn(game, client->play->mode, number),
                       .is_solid = game->pawns[number].is_solid,
                       .is_spirit = game->possession != NULL && game->possession->spirit == number};
    return RP_OK;
}

static rp_id message_that_does(const rp_play *play, rp_message_action action) {
    const rp_game *game = play->wire.game;
    for (uint32_t number = 0; number < game->message_names.list.count; number++) {
        if (game->messages[number].action == action) {
            return rp_id_of(play, RP_KIND_MESSAGE, number);
        }
    }
    return 0;
}

static rp_id chat_to(const rp_play *play, rp_visibility audience) {
    const rp_game *game = play->wire.game;
    for (uint32_t number = 0; number < game->message_names.list.count; number++) {
        if (game->messages[number].action == RP_DOES_CHAT &&
            game->messages[number].audience == audience) {
            return rp_id_of(play, RP_KIND_MESSAGE, number);
        }
    }
    return 0;
}

rp_result rp_inner_client_match(const rp_inner_client *client, rp_match_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    const rp_play *play = client->play;
    const rp_match_state *match = &play->match;
    *info = (rp_match_info){.game = play->wire.game->name,
                            .phase = (rp_match_phase)match->phase,
                            .number = match->number,
                            .seconds_left = rp_match_seconds_until(play, match->ends_tick),
                            .score_limit = play->match_rules->score_limit,
                            .winner = match->winner,
                            .winning_team = rp_team_id(play, match->winning_team),
                            .respawn_seconds_left = seconds_until_respawn(play),
                            .choose_pawn = message_that_does(play, RP_DOES_CHOOSE_PAWN),
                            .choose_team = message_that_does(play, RP_DOES_CHOOSE_TEAM),
                            .chat_to_all = chat_to(play, RP_SEEN_BY_ALL),
                            .chat_to_team = chat_to(play, RP_SEEN_BY_TEAM),
                            .min_players = play->match_rules->min_players,
                            .needs_ready = play->match_rules->needs_ready};
    return RP_OK;
}
