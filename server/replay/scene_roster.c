// Keeps a scene's roster and match as a client would, for those who join later.
#include "replay/scene.h"

static rp_roster_entry *find(const rp_scene *scene, uint32_t id) {
    rp_roster_entry *entry = scene->roster.items;
    for (uint32_t left = scene->roster.count; left > 0; left--, entry++) {
        if (entry->id == id) {
            return entry;
        }
    }
    return NULL;
}

static bool put_entry(rp_scene *scene, const rp_roster_entry *entry) {
    rp_roster_entry *known = find(scene, entry->id);
    bool has_room = known != NULL || scene->roster.count < RP_MAX_PLAYERS + RP_MAX_SPECTATORS;
    if (!has_room || !rp_is_player_name(entry->name)) {
        return false;
    }
    *(known != NULL ? known : RP_LIST_PUSH(scene->roster)) = *entry;
    return true;
}

static bool remove_entry(rp_scene *scene, uint32_t id) {
    rp_roster_entry *entry = find(scene, id);
    if (entry != NULL) {
        *entry = scene->roster.items[--scene->roster.count];
    }
    return entry != NULL;
}

static bool count_death(rp_scene *scene, const rp_death *death) {
    for (uint32_t index = 0; index < scene->roster.count; index++) {
        rp_roster_entry *entry = &scene->roster.items[index];
        entry->deaths = entry->id == death->victim ? death->victim_deaths : entry->deaths;
        entry->score = entry->id == death->killer ? death->killer_score : entry->score;
    }
    return death->victim == 0 || find(scene, death->victim) != NULL;
}

static bool change_phase(rp_scene *scene, const rp_match_state *match) {
    if (match->phase >= RP_PHASE_COUNT || match->winning_team > RP_MAX_TEAMS ||
        memcmp(match, &scene->match, sizeof *match) == 0) {
        return false;
    }
    bool is_put_off = rp_is_same_phase(match, &scene->match);
    scene->match = *match;
    bool keeps_scores = match->phase == RP_PHASE_ENDED;
    for (uint32_t index = 0; index < scene->roster.count && !is_put_off; index++) {
        rp_roster_entry *entry = &scene->roster.items[index];
        entry->flags &= keeps_scores ? ~(uint32_t)RP_ROSTER_READY : UINT32_MAX;
        entry->score *= keeps_scores;
        entry->deaths *= keeps_scores;
    }
    return true;
}

static bool put_show(rp_scene *scene, const rp_show_news *show) {
    if (!rp_show_news_is_sound(show) || memcmp(show, &scene->show, sizeof *show) == 0) {
        return false;
    }
    if (show->number != scene->show.number || show->status != RP_SHOW_PLAYING) {
        scene->role_count = 0;
    }
    scene->show = *show;
    return true;
}

static bool put_role(rp_scene *scene, const rp_role_news *role) {
    if (scene->show.status != RP_SHOW_PLAYING || role->index > scene->role_count ||
        role->index >= scene->show.role_count) {
        return false;
    }
    bool is_next = role->index == scene->role_count;
    bool is_news = is_next || role->actor != scene->roles[role->index].actor;
    scene->roles[role->index] = *role;
    scene->role_count += is_next;
    return is_news;
}

bool rp_scene_read_letter(rp_scene *scene, const rp_letter *letter) {
    switch (letter->kind) {
    case RP_LETTER_PLAYER:
        return put_entry(scene, &letter->player);
    case RP_LETTER_PLAYER_LEFT:
        return remove_entry(scene, letter->departure.player);
    case RP_LETTER_DEATH:
        return count_death(scene, &letter->death);
    case RP_LETTER_MATCH:
        return change_phase(scene, &letter->match);
    case RP_LETTER_PROGRESS:
        scene->progress = letter->progress;
        return letter->progress.outcome < RP_OUTCOME_COUNT;
    case RP_LETTER_CUTSCENE:
        return put_show(scene, &letter->show);
    case RP_LETTER_ROLE:
        return put_role(scene, &letter->role);
    default:
        return true;
    }
}
