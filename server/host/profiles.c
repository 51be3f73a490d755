#include "host/profiles.h"

#include "game/progression.h"
#include "host/parts.h"
#include "sim/careers.h"
#include "sim/summary.h"

#include <stdlib.h>

// It names its room, which may be gone before the store has answered.
typedef struct {
    rp_errand errand;
    rp_worker *worker;
    char session[RP_MAX_SESSION_NAME_BYTES + 1];
    bool is_imposed;
    rp_profile profile;
} profile_errand;

static void hand_over(rp_errand *errand, rp_worker *worker) {
    profile_errand *fetched = (profile_errand *)errand;
    rp_room *room = rp_room_find(worker, fetched->session);
    if (room != NULL && room->session != NULL &&
        rp_session_has_account(room->session, fetched->profile.account)) {
        uint8_t bytes[RP_PROFILE_ORDER_BYTES];
        rp_order order = rp_profile_order(&fetched->profile, fetched->is_imposed, bytes);
        rp_room_order(room, &order);
    }
    free(fetched);
}

static void post_to_worker(void *context, const rp_profile *profile) {
    profile_errand *fetched = context;
    if (profile != NULL) {
        fetched->profile = *profile;
    }
    if (profile == NULL || !rp_errands_post(&fetched->worker->errands, &fetched->errand)) {
        free(fetched);
    }
}

static void fetch(const rp_room *room, const char *account, bool is_imposed) {
    profile_errand *fetched = rp_allocate(1, sizeof *fetched);
    *fetched =
        (profile_errand){.errand.run = hand_over, .worker = room->worker, .is_imposed = is_imposed};
    snprintf(fetched->session, sizeof fetched->session, "%s", room->terms.name);
    rp_store_fetch(room->worker->host->store, account, post_to_worker, fetched);
}

void rp_room_fetch_profile(void *context, const char *account) {
    fetch(context, account, false);
}

void rp_room_keep_loadout(void *context, const char *account, const char *loadout) {
    const rp_room *room = context;
    rp_store_keep_loadout(room->worker->host->store, account, loadout);
}

// 0 without a player.
static uint32_t points_in(const rp_store_answer *player) {
    const cJSON *points = cJSON_GetObjectItemCaseSensitive(player->json, "points");
    return cJSON_IsNumber(points) && points->valueint > 0 ? (uint32_t)points->valueint : 0;
}

static rp_store_answer with_level(rp_host *host, rp_store_answer player) {
    if (player.outcome == RP_STORE_DONE) {
        rp_edition *edition = rp_host_edition(host);
        cJSON_AddNumberToObject(player.json, "level",
                                rp_level_of_points(edition->game, points_in(&player)));
        rp_edition_let_go(edition);
    }
    return player;
}

rp_store_answer rp_host_read_player(rp_host *host, const char *account) {
    return with_level(host, rp_store_read_player(host->store, account));
}

static rp_store_answer check_loadout(const rp_game *game, const char *name, uint32_t points) {
    const rp_player_loadout *loadout = rp_player_loadout_find(game, name);
    uint32_t level = rp_level_of_points(game, points);
    if (loadout == NULL) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST, "the game has no loadout of that name");
    }
    if (loadout->level > level) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST,
                                "the loadout \"%s\" needs level %u, and the player has %u", name,
                                loadout->level, level);
    }
    return (rp_store_answer){0};
}

static rp_store_answer check_amendment(rp_host *host, const char *account,
                                       const rp_amendment *amendment) {
    if (amendment->loadout == NULL || amendment->loadout[0] == '\0') {
        return (rp_store_answer){0};
    }
    rp_store_answer player = rp_store_read_player(host->store, account);
    if (player.outcome == RP_STORE_UNAVAILABLE) {
        return player;
    }
    uint32_t points = amendment->sets_points ? amendment->points : points_in(&player);
    cJSON_Delete(player.json);
    rp_edition *edition = rp_host_edition(host);
    rp_store_answer objection = check_loadout(edition->game, amendment->loadout, points);
    rp_edition_let_go(edition);
    return objection;
}

typedef struct {
    const char *account;
    bool is_imposed;
} player_news;

static void refresh(void *context, rp_room *room) {
    const player_news *news = context;
    if (room->session != NULL && rp_session_has_account(room->session, news->account)) {
        fetch(room, news->account, news->is_imposed);
    }
}

rp_store_answer rp_host_amend_player(rp_host *host, const char *actor, const char *account,
                                     const rp_amendment *amendment) {
    rp_store_answer answer = check_amendment(host, account, amendment);
    if (answer.outcome == RP_STORE_DONE) {
        answer = rp_store_amend_player(host->store, actor, account, amendment);
    }
    if (answer.outcome == RP_STORE_DONE) {
        rp_host_try_visit(host, NULL, refresh, &(player_news){account, amendment->loadout != NULL});
    }
    return with_level(host, answer);
}

static void kick(void *context, rp_room *room) {
    const player_news *news = context;
    rp_player_summary player;
    for (uint32_t index = 0;
         room->session != NULL && rp_session_player(room->session, index, &player); index++) {
        if (strcmp(player.account, news->account) == 0) {
            rp_room_order(room, &(rp_order){.kind = RP_ORDER_KICK,
                                            .subject = player.id,
                                            .reason = RP_CLOSE_KICKED});
            return;
        }
    }
}

rp_store_answer rp_host_erase_player(rp_host *host, const char *actor, const char *account) {
    if (account[0] != '\0' &&
        rp_host_try_visit(host, NULL, kick, &(player_news){.account = account}).has_missed_worker) {
        return rp_store_refusal(RP_STORE_UNAVAILABLE, RP_STUCK_TEXT);
    }
    return rp_store_erase_player(host->store, actor, account);
}
