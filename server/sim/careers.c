// Players' points and loadouts. Nobody waits for a profile: a player who is let in before it has
// come begins without one.
#include "sim/careers.h"

#include "game/progression.h"
#include "sim/parts.h"

#include <stdio.h>

enum { POINTS_BYTES = 4 };

static const rp_player_loadout *loadout_of(const rp_session *session, const rp_career *career) {
    return rp_player_loadout_open(session->wire.game, career->loadout, career->points);
}

void rp_career_tell(const rp_session *session, const rp_player *player) {
    const rp_career *career = &player->career;
    // A profile matters even to a game without progression, which a reload may give some.
    if (session->wire.game->progression == NULL && !career->is_loaded) {
        return;
    }
    rp_letter letter = {.kind = RP_LETTER_CAREER,
                        .career = {.points = career->points,
                                   .last_earned = career->last_earned,
                                   .is_kept = career->is_loaded}};
    memcpy(letter.career.loadout, career->loadout, sizeof career->loadout);
    rp_seat_send(session, player->connection, &letter);
}

void rp_career_ask(const rp_session *session, const rp_credentials *credentials) {
    if (credentials->account[0] != '\0' && session->options.profile_wanted != NULL) {
        session->options.profile_wanted(session->options.context, credentials->account);
    }
}

void rp_career_equip(rp_session *session, const rp_player *player, rp_actor *body) {
    const rp_player_loadout *loadout = loadout_of(session, &player->career);
    if (loadout != NULL) {
        rp_player_loadout_apply(loadout, &session->world->stage, body);
    }
}

const char *rp_career_choose(rp_session *session, rp_player *player,
                             const rp_game_message *message) {
    const rp_game *game = session->wire.game;
    rp_career *career = &player->career;
    const rp_player_loadout *loadout = rp_player_loadout_find(game, message->bytes);
    if (message->size > 0 && (loadout == NULL || strlen(message->bytes) != message->size)) {
        return "no loadout has that name";
    }
    if (loadout != NULL && loadout->level > rp_level_of_points(game, career->points)) {
        return "that loadout needs a higher level";
    }
    snprintf(career->loadout, sizeof career->loadout, "%s", loadout != NULL ? loadout->name : "");
    career->has_chosen = true;
    if (player->credentials.account[0] != '\0' && session->options.loadout_chosen != NULL) {
        session->options.loadout_chosen(session->options.context, player->credentials.account,
                                        career->loadout);
    }
    rp_career_tell(session, player);
    return NULL;
}

static uint32_t points_for(const rp_session *session, const rp_player *player,
                           const rp_standing *standing, bool has_finished) {
    const rp_progression *rules = session->wire.game->progression;
    uint64_t ticks =
        rp_session_now(session) - rp_max_u32(player->joined_tick, session->match.state.began_tick);
    uint64_t for_time = ticks * rules->points_per_minute / (60ULL * session->wire.tick_rate);
    uint64_t for_outcome = (has_finished ? rules->points_per_match : 0) +
                           (standing->has_won ? rules->points_per_win : 0);
    return rp_points_sum((uint64_t)standing->score * rules->points_per_score,
                         for_time + for_outcome);
}

void rp_career_reward(const rp_session *session, rp_player *player, rp_standing *standing,
                      bool has_finished) {
    if (session->wire.game->progression != NULL) {
        standing->points = points_for(session, player, standing, has_finished);
        player->career.last_earned = standing->points;
        player->career.points = rp_points_sum(player->career.points, standing->points);
        rp_career_tell(session, player);
    }
}

// The points with the lowest byte first, and then the account and the loadout, each with its NUL.
rp_order rp_profile_order(const rp_profile *profile, bool is_imposed,
                          uint8_t bytes[RP_PROFILE_ORDER_BYTES]) {
    for (uint32_t index = 0; index < POINTS_BYTES; index++) {
        bytes[index] = (uint8_t)(profile->points >> 8 * index);
    }
    int size = snprintf((char *)bytes + POINTS_BYTES, RP_PROFILE_ORDER_BYTES - POINTS_BYTES,
                        "%s%c%s", profile->account, '\0', profile->loadout);
    return (rp_order){.kind = RP_ORDER_PROFILE,
                      .subject = is_imposed,
                      .bytes = bytes,
                      .size = POINTS_BYTES + (size_t)size + 1};
}

// Moves `place` past a text and its NUL.
static bool read_text(const rp_order *order, size_t *place, char *text, size_t room) {
    size_t left = order->size - *place;
    size_t length = strnlen((const char *)order->bytes + *place, left);
    if (length == left || length >= room) {
        return false;
    }
    memcpy(text, order->bytes + *place, length + 1);
    *place += length + 1;
    return true;
}

static bool read_profile(const rp_order *order, rp_profile *profile) {
    size_t place = 0;
    for (; place < POINTS_BYTES && place < order->size; place++) {
        profile->points |= (uint32_t)order->bytes[place] << 8 * place;
    }
    return place == POINTS_BYTES && profile->points <= RP_MAX_POINTS &&
           read_text(order, &place, profile->account, sizeof profile->account) &&
           read_text(order, &place, profile->loadout, sizeof profile->loadout) &&
           profile->account[0] != '\0';
}

// A choice that the player has made here is newer than what the store had. True if it changed.
static bool adopt(rp_career *career, const rp_profile *profile, bool is_imposed) {
    rp_career former = *career;
    career->points = profile->points;
    career->is_loaded = true;
    if (is_imposed || !career->has_chosen) {
        memcpy(career->loadout, profile->loadout, sizeof career->loadout);
    }
    return !former.is_loaded || former.points != career->points ||
           strcmp(former.loadout, career->loadout) != 0;
}

static void update_player(rp_session *session, rp_player *player, const rp_profile *profile,
                          bool is_imposed) {
    bool is_late = !player->career.is_loaded;
    const rp_player_loadout *worn = loadout_of(session, &player->career);
    if (adopt(&player->career, profile, is_imposed)) {
        rp_career_tell(session, player);
    }
    if (is_late && loadout_of(session, &player->career) != worn &&
        rp_player_may_start_over(session, player)) {
        rp_life_begin(session, player);
    }
}

bool rp_careers_obey(rp_session *session, const rp_order *order) {
    rp_profile profile = {0};
    if (!read_profile(order, &profile)) {
        return false;
    }
    bool is_found = false;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        rp_seat *seat = &session->seats[connection];
        if (seat->phase != RP_SEAT_FREE &&
            strcmp(seat->credentials.account, profile.account) == 0) {
            adopt(&seat->career, &profile, order->subject != 0);
            is_found = true;
        }
    }
    for (uint32_t index = 0; index < session->players.count; index++) {
        rp_player *player = session->players.items[index];
        if (strcmp(player->credentials.account, profile.account) == 0) {
            update_player(session, player, &profile, order->subject != 0);
            is_found = true;
        }
    }
    return is_found;
}

bool rp_session_has_account(const rp_session *session, const char *account) {
    bool is_found = false;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        const rp_seat *seat = &session->seats[connection];
        is_found |= seat->phase != RP_SEAT_FREE && strcmp(seat->credentials.account, account) == 0;
    }
    for (uint32_t index = 0; index < session->players.count; index++) {
        is_found |= strcmp(session->players.items[index]->credentials.account, account) == 0;
    }
    return is_found;
}
